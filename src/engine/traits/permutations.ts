// A trait's threshold comes from its own values (Churchill and Doerge, 1994), so it holds for ties, skew and rare cases.
import { once } from '../../base/once';
import type { Task } from '../../base/work';
import { LeastSquares } from '../association/null-model';
import { scanParts, testsIn } from '../association/scan-parts';
import { lodOf } from '../association/tests';
import { rotatingModelOf } from '../mixed/choose-model';
import { gather, type Runner } from '../running/runner';
import { chunks, indices } from '../../numerics/arrays/indices';
import { sortByValue } from '../../numerics/arrays/order';
import { packRows, type PackedRows } from '../../numerics/matrices/packed-rows';
import { stackRows } from '../../numerics/matrices/row-operations';
import { permutation, randomStream } from '../../numerics/statistics/random';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import { buffersOf, readBlock, type Block } from '../../study/block';
import { sampleCount, type Cohort } from '../../study/cohort';
import { readTransformed } from '../../study/expression/read';
import { WHOLE_GENOME, withWholeKinship, type MixedModel } from '../../study/relatedness/relatedness';

type Permuting = Record<'seed' | 'permutations', number>;

/** Of the permuted values that are held at once. */
const MOST_VALUES = 2 ** 23;

/**
 * Permutes what the covariates leave of a trait. Among relatives, the values are dealt out in the order of a random phenotype
 * with the trait's heritability, which keeps both their distribution and the relatives' likeness.
 */
export const permuteTask: Task<Permuting & { mixed?: MixedModel }, Block, PackedRows> = {
  name: 'permute-trait',
  unitBuffers: buffersOf,
  partBuffers: ({ bytes }) => [bytes.buffer],
  open({ seed, permutations, mixed }, borrow) {
    const [workspace, rotation] = [borrow(WORKSPACES), mixed && rotatingModelOf(mixed, borrow(WORKSPACES))];
    let orders: Int32Array[] | undefined;
    return (block) => {
      const values = readTransformed(block, 0);
      const { residuals } = new LeastSquares(block.adjustment.basis, workspace).fit(values);
      const [fitted, sorted] = [rotation?.fit(values), once(() => residuals.toSorted())];
      const random = randomStream([seed, 'traits']);
      orders ??= Array.from({ length: permutations }, () => permutation(rotation?.dimension ?? values.length, random));
      function permuted(order: Int32Array): Float64Array {
        const shuffled = (fitted?.residuals ?? residuals).map((_, i, all) => all[order[i]]);
        if (!rotation || !fitted) return shuffled;
        const [ranking, dealt] = [indices(values.length), new Float64Array(values.length)];
        sortByValue(rotation.rotateBack(rotation.colour(shuffled, fitted.heritability)), ranking);
        ranking.forEach((sample, rank) => (dealt[sample] = sorted()[rank]));
        return dealt;
      }
      return packRows(values.length, orders.map(permuted));
    };
  },
};

/** For each of the cohort's traits: the strongest test in each permutation, with the LODs ascending. No trait may have a gap. */
export async function permutedMaxima(
  cohort: Cohort,
  { seed, permutations, byClass }: Permuting & { byClass: boolean },
  run: Runner,
): Promise<Record<'logPs' | 'lods', Float64Array>[]> {
  const { relatedness } = cohort;
  const atOnce = Math.ceil(MOST_VALUES / permutations / sampleCount(cohort));
  const found: Record<'logPs' | 'lods', Float64Array>[] = [];
  for (const traits of chunks(indices(cohort.expression.rows.length), atOnce)) {
    const parts = await gather(run, permuteTask, {
      stage: 'Permuting the traits',
      shared: { seed, permutations, mixed: relatedness?.models?.[WHOLE_GENOME] },
      count: traits.length,
      unit: (index) => readBlock(cohort, [], [traits[index]]),
    });
    const rows = indices(traits.length * permutations);
    const permuted: Cohort = {
      ...cohort,
      expression: { values: stackRows(parts), rows, columns: indices(sampleCount(cohort)) },
      transform: 'none',
      relatedness: relatedness && withWholeKinship(relatedness),
    };
    const request = { stage: 'Scanning permuted traits', byClass, leastLogP: Infinity, wantsBest: true };
    const best = testsIn(await scanParts(permuted, rows, indices(cohort.genotypes.variants), request, run), 'best');
    const [logPs, lods] = [new Float64Array(rows.length), new Float64Array(rows.length)];
    best.gene.forEach((row, i) => {
      if (best.logP[i] > logPs[row]) [logPs[row], lods[row]] = [best.logP[i], lodOf(best.rSquared[i], best.samples[i])];
    });
    for (let first = 0; first < rows.length; first += permutations) {
      found.push({
        logPs: logPs.slice(first, first + permutations),
        lods: lods.slice(first, first + permutations).sort(),
      });
    }
  }
  return found;
}
