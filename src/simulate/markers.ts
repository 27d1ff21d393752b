import type { Random } from '../numerics/statistics/random';
import { times, type SimulatedFeature, type Simulation } from './simulation';

/** About the mouse's. */
const BASES_IN_A_CENTIMORGAN = 2_000_000;

export interface Marker {
  chromosome: number;
  centimorgans: number;
}

/** Markers shared evenly among chromosomes, `spacing` cM apart. */
export function markerMap(count: number, chromosomes: number, spacing: () => number): Marker[] {
  let last: Marker = { chromosome: 0, centimorgans: 0 };
  return times(count, (marker) => {
    const chromosome = 1 + Math.floor((marker * chromosomes) / count);
    return (last = { chromosome, centimorgans: (chromosome === last.chromosome ? last.centimorgans : 0) + spacing() });
  });
}

/** One gamete's parent of origin, 0 or 1, at each marker. `switchRate` is a function of Haldane's recombination fraction. */
export function gamete(
  map: Marker[],
  random: Random,
  switchRate: (fraction: number) => number = (fraction) => fraction,
): number[] {
  let parent = 0;
  return map.map(({ chromosome, centimorgans }, marker) => {
    const before = map[marker - 1];
    const distance = before?.chromosome === chromosome ? centimorgans - before.centimorgans : Infinity;
    if (random() < switchRate((1 - Math.exp(-distance / 50)) / 2)) parent = 1 - parent;
    return parent;
  });
}

export function placeAt({ chromosome, centimorgans }: Marker, length = 0): SimulatedFeature['place'] {
  const start = 1 + Math.round(centimorgans * BASES_IN_A_CENTIMORGAN);
  return { chromosome: String(chromosome), start, end: start + length };
}

/** For each marker: the F2 individuals' copies of one parent's allele. */
export function intercrossCalls(map: Marker[], samples: number, random: Random): number[][] {
  const gametes = times(samples, () => [gamete(map, random), gamete(map, random)]);
  return map.map((_, marker) => gametes.map(([first, second]) => first[marker] + second[marker]));
}

/** Genes of 30 kb, each at its own marker. */
export function genesAlong(
  map: Marker[],
  genes: number,
  markerOf: (gene: number) => number,
  valuesOf: (gene: number) => number[],
): Simulation['genes'] {
  return times(genes, (gene) => ({
    id: `SIM${gene + 1}`,
    values: valuesOf(gene),
    place: placeAt(map[markerOf(gene)], 30_000),
  }));
}
