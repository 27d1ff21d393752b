import { joinColumns, type Columns } from '../../numerics/columns';
import { chunks, indices } from '../../numerics/indices';
import { sampleCount, sliceCohort } from '../../study/cohort';
import type { Study } from '../../study/load/prepare';
import { gather, type Runner } from '../runner';
import { scanTask, TEST_FIELDS, type TestField } from './task';

const CALLS_IN_A_UNIT = 1 << 22;

/** One gene against every one of these variants, in their order. */
export async function geneProfile(
  { cohort }: Study,
  gene: number,
  variants: Int32Array,
  byClass: boolean,
  run: Runner,
): Promise<Columns<TestField>> {
  const blocks = chunks(variants, Math.ceil(CALLS_IN_A_UNIT / sampleCount(cohort)));
  const parts = await gather(run, scanTask, {
    stage: 'Testing one gene',
    shared: { byClass, leastLogP: 0, leastLod: Infinity, wantsBest: false },
    count: blocks.length,
    unit: (index) => ({
      genes: indices(1, gene),
      variants: blocks[index].slice(),
      cohort: sliceCohort(cohort, blocks[index], [gene]),
      scopes: null,
      asked: new Map(),
    }),
  });
  return joinColumns(
    TEST_FIELDS,
    parts.map(({ tests }) => tests),
  );
}
