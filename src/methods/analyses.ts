import type { Analysis } from './analysis';
import { compare } from './compare/analysis';
import { enrichment } from './enrichment/analysis';
import { lasso } from './lasso/analysis';
import { mrmr } from './mrmr/analysis';
import { scan } from './scan/analysis';
import { sets } from './sets/analysis';

/** The analyses that make a result of their own. Enrichment reads mRMR's. */
export const METHODS = { lasso, sets, mrmr, scan, compare };
export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
export type ResultOf<Name extends MethodName> = ReturnType<(typeof METHODS)[Name]['finish']>;

/** By the name of the command. */
export const ANALYSES = { ...METHODS, enrich: enrichment };
export type AnalysisName = keyof typeof ANALYSES;

/** For code that treats every analysis alike. */
export function analysisNamed(name: AnalysisName): Analysis {
  return ANALYSES[name] as unknown as Analysis;
}
