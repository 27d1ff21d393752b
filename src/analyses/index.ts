import type { Analysis } from '../engine/analysis';
import { compare } from './compare/definition';
import { enrichment } from './enrich/definition';
import { lasso } from './lasso/definition';
import { mrmr } from './mrmr/definition';
import { scan } from './scan/definition';
import { sets } from './sets/definition';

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
