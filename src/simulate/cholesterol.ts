import { randomStream } from '../numerics/statistics/random';
import { genesAlong, intercrossCalls, markerMap, placeAt } from './markers';
import type { Sizes } from './pairs';
import { normal, times, withNoise, type Simulation } from './simulation';

const CHROMOSOMES = 10;
const CHROMOSOME_CENTIMORGANS = 80;
const NEIGHBOURS = 3;
const RESPONDING_EVERY = 40;

/**
 * An F2 with traits. One gene's cis eQTL raises cholesterol. Its neighbours have cis eQTLs there too, and one gene in 40
 * responds to the cholesterol. Weight has two loci that no gene carries, and differs by sex. A fifth of the mice have a tumour.
 */
export function simulateCholesterol({ samples, variants, genes }: Sizes, seed: number): Simulation {
  const random = randomStream([seed, 'cholesterol']);
  const map = markerMap(variants, CHROMOSOMES, () => (CHROMOSOMES * CHROMOSOME_CENTIMORGANS) / variants);
  const calls = intercrossCalls(map, samples, random);
  const [markerOf, at] = [
    (gene: number): number => Math.floor((gene * variants) / genes),
    (share: number): number[] => calls[Math.floor(share * variants)],
  ];
  const mediator = Math.floor(0.25 * genes);
  const ofMediator = withNoise(calls[markerOf(mediator)], 0.45, random);
  const cholesterol = withNoise(ofMediator, 0.55, random);
  const isMale = times(samples, (sample) => sample % 2);
  const weight = withNoise(
    at(0.55).map((call, i) => call - 0.8 * at(0.85)[i]),
    0.25,
    random,
  );
  const liability = withNoise(at(0.05), 0.25, random);

  const truth: Simulation['truth'] = [];
  function valuesOf(gene: number): number[] {
    const isCis = Math.abs(gene - mediator) <= NEIGHBOURS || gene % 10 === 0;
    if (isCis) truth.push({ variant: `m${markerOf(gene) + 1}`, gene: `SIM${gene + 1}` });
    if (gene === mediator) return ofMediator;
    if (isCis) return withNoise(calls[markerOf(gene)], 0.2 + 0.5 * random(), random);
    return gene % RESPONDING_EVERY === 7
      ? withNoise(cholesterol, 0.3 + 0.4 * random(), random)
      : times(samples, () => normal(random));
  }
  return {
    variants: map.map((marker, i) => ({ id: `m${i + 1}`, values: calls[i], place: placeAt(marker) })),
    genes: genesAlong(map, genes, markerOf, valuesOf),
    truth,
    traits: [
      { name: 'sex', cells: isMale.map((male) => (male ? 'male' : 'female')) },
      { name: 'born', cells: times(samples, (i) => `2024-03-${10 + (i % 19)}`) },
      { name: 'cholesterol', cells: cholesterol.map((value) => (120 * Math.exp(0.2 * value)).toFixed(1)) },
      {
        name: 'weight',
        cells: weight.map((value, i) => (i % 25 === 3 ? 'NA' : (26 + 6 * isMale[i] + 3 * value).toFixed(1))),
      },
      { name: 'tumour', cells: liability.map((value) => (value > 0.84 ? 'yes' : 'no')) },
    ],
  };
}
