import { randomStream, type Random } from '../numerics/statistics/random';
import { genesAlong, markerMap, placeAt, type Marker } from './markers';
import { founderAt, inbred, nextGeneration, type Genome } from './meiosis';
import type { Sizes } from './pairs';
import { normal, times, withNoise, type Simulation } from './simulation';

const FOUNDERS = 'ABCDEFGH'.split('');
const CHROMOSOME_CENTIMORGANS = 75;
/** The generations of outbreeding, and those that it took to mix the founders before them. */
const GENERATIONS = { outbred: 8, earlier: 6 };
const LAST_LITTER = 4;
const CALLS = { missing: 0.01, wrong: 0.001, wrongInABadSample: 0.3 };
const HOTSPOT_GENES = 25;

/** An allele for each founder, of which at least one has each. */
function founderAlleles(random: Random): number[] {
  const alleles = FOUNDERS.map(() => Number(random() < 0.4));
  return new Set(alleles).size > 1 ? alleles : founderAlleles(random);
}

export function copiesAt(mice: Genome[], { chromosome, centimorgans }: Marker, alleles: number[]): number[] {
  return mice.map((genome) => {
    const [first, second] = genome[chromosome - 1];
    return alleles[founderAt(first, centimorgans)] + alleles[founderAt(second, centimorgans)];
  });
}

type OutbredSizes = Sizes & { chromosomes: number };

export interface Population extends Pick<Simulation, 'variants' | 'cross'> {
  map: Marker[];
  /** Each individual's copies of a new, untyped allele. */
  alleleAt: (place: Marker) => number[];
}

/** Diversity Outbred mice, in litters of four. The last one's DNA is bad. */
export function outbredMice(
  { samples, variants, chromosomes }: Omit<OutbredSizes, 'genes'>,
  random: Random,
): Population {
  let mice = times(samples, (i) => inbred(i % FOUNDERS.length, chromosomes));
  for (let left = GENERATIONS.earlier + GENERATIONS.outbred; left > 0; left--) {
    mice = nextGeneration(mice, left === 1 ? LAST_LITTER : 2, CHROMOSOME_CENTIMORGANS, random);
  }
  const map = markerMap(
    variants,
    chromosomes,
    () => (chromosomes * CHROMOSOME_CENTIMORGANS) / (variants + chromosomes),
  );
  const founders = map.map(() => founderAlleles(random));
  function called(copies: number, mouse: number): number {
    const isWrong = random() < (mouse === samples - 1 ? CALLS.wrongInABadSample : CALLS.wrong);
    return random() < CALLS.missing ? NaN : isWrong ? (copies + 1 + Number(random() < 0.5)) % 3 : copies;
  }
  return {
    map,
    alleleAt: (place) => copiesAt(mice, place, founderAlleles(random)),
    variants: map.map((marker, i) => ({
      id: `m${i + 1}`,
      values: copiesAt(mice, marker, founders[i]).map(called),
      place: placeAt(marker),
    })),
    cross: {
      type: 'do',
      generations: GENERATIONS.outbred,
      centimorgans: map.map(({ centimorgans }) => centimorgans),
      founders: FOUNDERS.map((name, founder) => ({ name, calls: founders.map((alleles) => 2 * alleles[founder]) })),
    },
  };
}

/** No cause is typed. One gene in five has a cis eQTL, and one of those drives 25 genes in trans, and a trait. */
export function simulateOutbred(sizes: OutbredSizes, seed: number): Simulation {
  const [{ samples, variants, genes }, random] = [sizes, randomStream([seed, 'outbred'])];
  const { map, alleleAt, ...genotypes } = outbredMice(sizes, random);
  const markerOf = (gene: number): number => Math.floor((gene * variants) / genes);
  const withCis = (gene: number, share: number): number[] => withNoise(alleleAt(map[markerOf(gene)]), share, random);
  const regulator = 5 * Math.floor(0.07 * genes);
  const ofRegulator = withCis(regulator, 0.6);
  const truth: Simulation['truth'] = [];
  function valuesOf(gene: number): number[] {
    const isTarget = gene % (5 * Math.ceil(genes / HOTSPOT_GENES / 5)) === 2;
    if (gene % 5 > 0 && !isTarget) return times(samples, () => normal(random));
    truth.push({ variant: `m${markerOf(isTarget ? regulator : gene) + 1}`, gene: `SIM${gene + 1}` });
    if (isTarget) return withNoise(ofRegulator, 0.3 + 0.3 * random(), random);
    return gene === regulator ? ofRegulator : withCis(gene, 0.1 + 0.6 * random());
  }
  return {
    ...genotypes,
    genes: genesAlong(map, genes, markerOf, valuesOf),
    truth,
    traits: [
      { name: 'glucose', cells: withNoise(ofRegulator, 0.5, random).map((value) => (150 + 20 * value).toFixed(1)) },
    ],
  };
}
