import { randomStream } from '../numerics/statistics/random';
import { intercrossCalls, markerMap, placeAt } from './markers';
import type { Sizes } from './pairs';
import { normal, times, type Simulation } from './simulation';

const CHROMOSOMES = 10;
const CHROMOSOME_CENTIMORGANS = 80;
/** Genes take these parts in turn, and the rest of each cycle are noise. A gene's name starts with its part. */
const PARTS = ['additive', 'dominant', 'overdominant', 'variance', 'mixture', 'skewed'] as const;
const CYCLE = 40;

/**
 * An F2 intercross whose eQTLs have every shape. A `variance` gene has three times the SD in one homozygote, and a `mixture`
 * gene is high or low there at random; neither changes its mean. A `skewed` gene is log-normal, and has no eQTL.
 */
export function simulateShapes({ samples, variants, genes }: Sizes, seed: number): Simulation {
  const random = randomStream([seed, 'shapes']);
  const map = markerMap(variants, CHROMOSOMES, () => (CHROMOSOMES * CHROMOSOME_CENTIMORGANS) / variants);
  const calls = intercrossCalls(map, samples, random);
  const responses = {
    additive: (call: number) => 1.2 * call + normal(random),
    dominant: (call: number) => 2 * Number(call > 0) + normal(random),
    overdominant: (call: number) => 1.5 * Number(call === 1) + normal(random),
    variance: (call: number) => (call === 2 ? 3 : 1) * normal(random),
    mixture: (call: number) => (call === 2 ? (random() < 0.5 ? -3 : 3) : 0) + normal(random),
    skewed: () => Math.exp(normal(random)),
    noise: () => normal(random),
  };
  const truth: Simulation['truth'] = [];
  const expression = times(genes, (gene) => {
    const part = PARTS[gene % CYCLE] ?? 'noise';
    const [id, own] = [`${part}${gene + 1}`, Math.floor((gene * variants) / genes)];
    if (!['skewed', 'noise'].includes(part)) truth.push({ variant: `m${own + 1}`, gene: id });
    return { id, values: calls[own].map(responses[part]), place: placeAt(map[own], 2000) };
  });
  return {
    variants: map.map((marker, i) => ({ id: `m${i + 1}`, values: calls[i], place: placeAt(marker) })),
    genes: expression,
    truth,
  };
}
