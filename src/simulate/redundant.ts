import { randomStream } from '../numerics/statistics/random';
import type { Sizes } from './pairs';
import { normal, times, type Simulation } from './simulation';

const CHROMOSOMES = 10;
const BASES_BETWEEN_VARIANTS = 10_000_000;
/** Genes take these parts in turn, and the rest of each cycle are noise. A gene's name starts with its part. */
const PARTS = ['either', 'triple', 'partial', 'additive', 'proxy'] as const;
const CYCLE = 10;
const CARRIERS = 0.25;
/** The share of a proxy's calls that is drawn afresh, which leaves r² near 0.8. */
const REDRAWN = 0.1;

/**
 * Haploids in which a quarter carry each variant. Every tenth variant is followed by a proxy, and the rest are unlinked. For an
 * `either` gene one of two variants is enough, and for a `triple` gene one of three. A `partial` gene gets 40% of the joint effect
 * from one variant, and all of it from the other. A `proxy` gene has one cause.
 */
export function simulateRedundant({ samples, variants, genes }: Sizes, seed: number): Simulation {
  const random = randomStream([seed, 'redundant']);
  const draw = (): number => Number(random() < CARRIERS);
  const calls = times(variants, () => times(samples, draw));
  const isProxy = (variant: number): boolean => variant % 10 === 1;
  for (let variant = 1; variant < variants; variant += 10) {
    calls[variant] = calls[variant - 1].map((call) => (random() < REDRAWN ? draw() : call));
  }
  const perChromosome = Math.ceil(variants / CHROMOSOMES);
  function placeOf(variant: number, length = 0): { chromosome: string; start: number; end: number } {
    const start = BASES_BETWEEN_VARIANTS * (1 + (variant % perChromosome) - (isProxy(variant) ? 0.99 : 0)) + length;
    return {
      chromosome: String(1 + Math.floor(variant / perChromosome)),
      start: Math.round(start),
      end: Math.round(start) + length,
    };
  }

  const truth: Simulation['truth'] = [];
  const expression = times(genes, (gene) => {
    const part = PARTS[gene % CYCLE] ?? 'noise';
    // Each cause is in another third of the genome, and none has a proxy unless the gene is to have one.
    const [first, tens] = [Math.floor(gene / CYCLE), Math.floor(variants / 10)];
    const [a, b, c] = times(
      3,
      (k) => 10 * ((first + Math.ceil((k * tens) / 3)) % tens) + (part === 'proxy' ? 0 : 2 + k + (gene % CYCLE)),
    );
    const effects: Record<string, [causes: number[], signal: (i: number) => number]> = {
      either: [[a, b], (i) => 3 * Math.max(calls[a][i], calls[b][i])],
      triple: [[a, b, c], (i) => 3 * Math.max(calls[a][i], calls[b][i], calls[c][i])],
      partial: [[a, b], (i) => 5 * Math.max(calls[a][i], 0.4 * calls[b][i])],
      additive: [[a, b], (i) => 1.8 * (calls[a][i] + calls[b][i])],
      proxy: [[a], (i) => 2.5 * calls[a][i]],
      noise: [[], () => 0],
    };
    const [id, [causes, signal]] = [`${part}${gene + 1}`, effects[part]];
    for (const cause of causes) truth.push({ variant: `v${cause + 1}`, gene: id });
    return {
      id,
      values: times(samples, (i) => signal(i) + normal(random)),
      place: placeOf(causes[0] ?? gene % variants, 20_000),
    };
  });
  return {
    variants: calls.map((values, i) => ({ id: `v${i + 1}`, values, place: placeOf(i) })),
    genes: expression,
    truth,
  };
}
