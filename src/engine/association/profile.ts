import { chunks, indices, pick } from '../../numerics/arrays/indices';
import type { Cohort } from '../../study/cohort';
import { joinColumns, sortRows } from '../../numerics/matrices/columns';
import { runsOf, type Runs } from '../../numerics/arrays/runs';
import type { ContrastScale } from '../../study/expression/pseudocount';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { EGenes } from '../egenes/egenes';
import { gather, type Runner } from '../running/runner';
import type { MeanLeads } from '../variance/deviations';
import { scanTask, type ScanPart, type ScanShared } from './scan-task';
import { NO_FLOOR } from './strongest';
import { beats, TEST_FIELDS, type SingleTests } from './tests';
import { cutVariants, UNIT_SIZE, unitReader } from './units';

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
  /** The tests that it kept, which stand in where the samples are not at hand. */
  kept?: SingleTests;
}

/** Scans these genes with these variants, or with those in each one's scope. Both ascend, and the cohort must be `ready`. */
export function scanParts(
  cohort: Cohort,
  genes: Int32Array,
  variants: Int32Array,
  { stage, scopes, given, ...shared }: ScanShared & { stage: string; scopes?: Runs[]; given?: Float64Array[] },
  run: Runner,
): Promise<ScanPart[]> {
  const groups = chunks(indices(genes.length), UNIT_SIZE.genes);
  const units = cutVariants(cohort, variants).flatMap((piece) => groups.map((rows) => ({ piece, rows })));
  const read = unitReader(cohort);
  return gather(run, scanTask, {
    stage,
    shared,
    count: units.length,
    async unit(index) {
      const { piece, rows } = units[index];
      return {
        ...(await read(piece, pick(genes, rows))),
        scopes: scopes ? pick(scopes, rows) : Array(rows.length).fill(runsOf(piece)),
        asked: new Map(),
        floor: NO_FLOOR,
        given,
      };
    },
  });
}

export function testsIn(parts: ScanPart[], which: 'tests' | 'best'): SingleTests {
  return joinColumns(
    TEST_FIELDS,
    parts.map((part) => part[which]),
  );
}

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

/** The row of the strongest of these tests. */
export function strongestAmong({ logP, variant }: SingleTests, rows: Iterable<number>): number | undefined {
  let best: number | undefined;
  for (const row of rows) {
    if (best === undefined || beats(logP[row], variant[row], logP[best], variant[best])) best = row;
  }
  return best;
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
