import type { Runs } from '../../numerics/arrays/runs';
import { sortRows } from '../../numerics/matrices/columns';
import type { ContrastScale } from '../../study/expression/pseudocount';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { EGenes } from '../egenes/egenes';
import type { Runner } from '../running/runner';
import type { MeanLeads } from '../variance/deviations';
import type { FounderEffects } from './founder-effects';
import { scanParts, testsIn } from './scan-parts';
import type { SingleTests } from './tests';

/** How a result tested its genes. */
export interface Profile {
  /** The kind of scan, unless it is the linear one. */
  name?: string;
  scope: Scope;
  /** For each gene's thresholds. */
  eGenes?: EGenes | null;
  fdr?: number;
  byClass?: boolean;
  /** The covariate whose interaction with genotype was tested. */
  interact?: string;
  /** The scale of that test. */
  contrastScale?: ContrastScale;
  /** For a variance scan: the leads of each gene's mean. */
  meanLeads?: MeanLeads;
  /** Among founders: their effects, where this variant leads one of the gene's loci. */
  foundersAt?: (gene: number, variant: number) => FounderEffects | undefined;
  /** The tests that it kept, which stand in where the samples are not at hand. */
  kept?: SingleTests;
}

/** Every test of these genes with these variants, or with those in each one's scope. The subject must be `ready`. */
export async function everyTest(
  { cohort }: Subject,
  genes: Int32Array,
  variants: Int32Array,
  byClass: boolean,
  stage: string,
  run: Runner,
  scopes?: Runs[],
): Promise<SingleTests> {
  const request = { stage, scopes, byClass, leastLogP: 0, wantsBest: false };
  return testsIn(await scanParts(cohort, genes, variants, request, run), 'tests');
}

/** One gene against every one of these variants, in their order. The subject must be `ready`. */
export async function geneProfile(
  subject: Subject,
  gene: number,
  variants: Int32Array,
  byClass: boolean,
  run: Runner,
): Promise<SingleTests> {
  const tests = await everyTest(subject, Int32Array.of(gene), variants, byClass, 'Testing one gene', run);
  return sortRows(tests, tests.variant);
}
