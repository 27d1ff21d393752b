import { joinColumns, type Columns } from '../../numerics/columns';
import { chunks, indices } from '../../numerics/indices';
import { readBlock } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { gather, type Runner } from '../runner';
import { scanTask, TEST_FIELDS, type TestField } from './task';

const CALLS_IN_A_UNIT = 1 << 22;

/** How a result tested its genes. */
export interface Profile {
  scope: Scope;
  byClass?: boolean;
  /** The tests that it kept, which stand in where the samples are not at hand. */
  kept?: Columns<TestField>;
}

/** One gene against every one of these variants, in their order. */
export async function geneProfile(
  { cohort }: Subject,
  gene: number,
  variants: Int32Array,
  byClass: boolean,
  run: Runner,
): Promise<Columns<TestField>> {
  const runs = chunks(variants, Math.ceil(CALLS_IN_A_UNIT / sampleCount(cohort)));
  const parts = await gather(run, scanTask, {
    stage: 'Testing one gene',
    shared: { byClass, leastLogP: 0, leastLod: Infinity, wantsBest: false },
    count: runs.length,
    unit: async (index) => ({
      genes: indices(1, gene),
      variants: runs[index].slice(),
      block: await readBlock(cohort, runs[index], [gene]),
      scopes: null,
      asked: new Map(),
    }),
  });
  return joinColumns(
    TEST_FIELDS,
    parts.map(({ tests }) => tests),
  );
}
