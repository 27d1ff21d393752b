import { joinColumns, sortRows, type Columns } from '../../numerics/columns';
import { readBlock } from '../../study/block';
import { modelFor } from '../../study/relatedness/relatedness';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { ready } from '../mixed/ready';
import { gather, type Runner } from '../runner';
import { variantUnits } from '../variant-units';
import { TEST_FIELDS, type TestField } from './task';
import { scanTaskFor } from './task-for';

/** How a result tested its genes. */
export interface Profile {
  scope: Scope;
  byClass?: boolean;
  /** The covariate whose interaction with genotype was tested. */
  interact?: string;
  /** The tests that it kept, which stand in where the samples are not at hand. */
  kept?: Columns<TestField>;
}

/** Every test of these genes with these variants. Both ascend, and the subject must be `ready`. */
export async function everyTest(
  { cohort }: Subject,
  genes: Int32Array,
  variants: Int32Array,
  byClass: boolean,
  stage: string,
  run: Runner,
): Promise<Columns<TestField>> {
  const units = variantUnits(cohort, variants);
  const parts = await gather(run, scanTaskFor(cohort), {
    stage,
    shared: { byClass, leastLogP: 0, leastLod: Infinity, wantsBest: false },
    count: units.length,
    unit: async (index) => ({
      genes,
      variants: units[index].slice(),
      block: await readBlock(cohort, units[index], genes),
      scopes: null,
      asked: new Map(),
      mixed: modelFor(cohort.relatedness, units[index]),
    }),
  });
  return joinColumns(
    TEST_FIELDS,
    parts.map(({ tests }) => tests),
  );
}

/** One gene against every one of these variants, in their order. */
export async function geneProfile(
  subject: Subject,
  gene: number,
  variants: Int32Array,
  byClass: boolean,
  run: Runner,
): Promise<Columns<TestField>> {
  const tests = await everyTest(
    await ready(subject, run),
    Int32Array.of(gene),
    variants,
    byClass,
    'Testing one gene',
    run,
  );
  return sortRows(tests, tests.variant);
}
