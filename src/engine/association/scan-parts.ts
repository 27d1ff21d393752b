import { chunks, indices, pick } from '../../numerics/arrays/indices';
import { runsOf, type Runs } from '../../numerics/arrays/runs';
import { joinColumns } from '../../numerics/matrices/columns';
import type { Site } from '../../study/block';
import type { Cohort } from '../../study/cohort';
import { gather, type Runner } from '../running/runner';
import { scanTask, type ScanPart, type ScanShared } from './scan-task';
import { NO_FLOOR } from './strongest';
import { beats, TEST_FIELDS, type SingleTests } from './tests';
import { cutVariants, UNIT_SIZE, unitReader } from './units';

/** Scans these genes with these variants, or with those in each one's scope. Both ascend, and the cohort must be `ready`. */
export function scanParts(
  cohort: Cohort,
  genes: Int32Array,
  variants: Int32Array,
  { stage, scopes, given, ...shared }: ScanShared & { stage: string; scopes?: Runs[]; given?: Site[] },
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

/** The row of the strongest of these tests. */
export function strongestAmong({ logP, variant }: SingleTests, rows: Iterable<number>): number | undefined {
  let best: number | undefined;
  for (const row of rows) {
    if (best === undefined || beats(logP[row], variant[row], logP[best], variant[best])) best = row;
  }
  return best;
}
