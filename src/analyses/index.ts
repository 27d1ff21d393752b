import type { AnyTask } from '../base/work';
import type { Analysis } from '../engine/analysis';
import { scanTask } from '../engine/association/task';
import { compare } from './compare/definition';
import { enrichment } from './enrich/definition';
import { lasso } from './lasso/definition';
import { lassoTask } from './lasso/task';
import { mrmr } from './mrmr/definition';
import { ifsTask } from './mrmr/ifs';
import { rankingTask } from './mrmr/ranking';
import { statesTask } from './mrmr/states';
import { scan } from './scan/definition';
import { sets } from './sets/definition';
import { setsTask } from './sets/task';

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

export const TASKS: AnyTask[] = [lassoTask, scanTask, statesTask, rankingTask, ifsTask, setsTask];
