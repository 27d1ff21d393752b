import { type Columns, takeRows } from '../../numerics/columns';
import { toLog } from '../../numerics/false-discovery';
import { firstIndex, indices } from '../../numerics/indices';
import { type CensusBin, censusBins, qBounds, testsIn } from './census';
import type { Collection } from './collect';
import type { TestField } from './task';

export interface SettledTests {
  /** Strongest first. */
  tests: Columns<TestField | 'logQ'>;
  /** Of all the tests made, kept or not. */
  bins: CensusBin[];
}

/** Gives each kept test its Benjamini–Hochberg q among all the tests made. */
export function settle({ tests, census, keptUpTo }: Collection): SettledTests {
  const { logP, gene, variant } = tests;
  const order = indices(logP.length).sort((a, b) => logP[b] - logP[a] || gene[a] - gene[b] || variant[a] - variant[b]);
  const sorted = takeRows(tests, order);
  const bins = censusBins(census);
  const total = testsIn(bins);
  const bounds = qBounds(bins);
  const ranked = firstIndex(order.length, (row) => sorted.logP[row] < toLog(keptUpTo));

  // q is the least of p·m/rank over this test and all weaker ones. Past the tests whose rank is
  // known, the census bounds it.
  const logQ = new Float64Array(order.length);
  for (let row = order.length - 1, step = bounds.length, best = 0; row >= 0; row--) {
    while (step > 0 && bounds[step - 1].logP <= sorted.logP[row]) best = Math.max(best, bounds[--step].logQ);
    if (row < ranked) best = Math.max(best, sorted.logP[row] + Math.log10((row + 1) / total));
    logQ[row] = best;
  }
  return { tests: { ...sorted, logQ }, bins };
}

/** Looks up −log10 q for the tests that were asked for. One that could not be made has q = 1. */
export function askedLogQ({ tests }: SettledTests, variantCount: number): (variant: number, gene: number) => number {
  const found = new Map<number, number>();
  tests.asked.forEach((asked, row) => {
    if (asked) found.set(tests.gene[row] * variantCount + tests.variant[row], tests.logQ[row]);
  });
  return (variant, gene) => found.get(gene * variantCount + variant) ?? 0;
}

/** The `asked` of a request, from columns of genes and variants. */
export function askFor(genes: Float64Array, ...variantColumns: Float64Array[]): Map<number, number[]> {
  const asked = new Map<number, Set<number>>();
  genes.forEach((gene, row) => {
    const variants = asked.get(gene) ?? new Set();
    for (const column of variantColumns) variants.add(column[row]);
    asked.set(gene, variants);
  });
  return new Map([...asked].map(([gene, variants]) => [gene, [...variants]]));
}
