import { max, sum } from 'd3';
import { rowsOfGene } from '../../numerics/matrices/columns';
import { supportedSets } from '../sets/run';
import type { ColocResult } from './run';

const SMALLEST_DRAWN = 0.01;

/**
 * For each of a gene's significant credible sets, each variant's probability of being its effect: its share of the effect's
 * Bayes factors. The likeliest are the set's members, and the others have the set 0.
 */
export function pipsOf(result: ColocResult, fdr: number, gene: number): Record<'variant' | 'pip' | 'set', number>[] {
  const { sets, factors } = result;
  return Array.from(supportedSets(result, fdr))
    .filter((row) => sets.gene[row] === gene)
    .flatMap((row) => {
      const own = Array.from(rowsOfGene(factors, gene))
        .filter((i) => factors.set[i] === sets.set[row])
        .sort((a, b) => factors.logFactor[b] - factors.logFactor[a]);
      const largest = max(own, (i) => factors.logFactor[i]) ?? 0;
      const weights = own.map((i) => Math.exp(factors.logFactor[i] - largest));
      const total = sum(weights);
      return own
        .map((i, rank) => ({
          variant: factors.variant[i],
          pip: weights[rank] / total,
          set: rank < sets.size[row] ? sets.set[row] : 0,
        }))
        .filter(({ pip, set }) => set > 0 || pip >= SMALLEST_DRAWN);
    });
}
