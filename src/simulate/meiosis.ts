// Chromosomes as mosaics of their founders', bred with crossovers that do not interfere.
import { permutation, type Random } from '../numerics/statistics/random';
import { times } from './simulation';

/** Each stretch runs from its `start`, in centimorgans, to the next one's. */
export type Haplotype = { start: number; founder: number }[];
/** A pair of haplotypes for each chromosome. */
export type Genome = [Haplotype, Haplotype][];

export function inbred(founder: number, chromosomes: number): Genome {
  return times(chromosomes, () => [[{ start: 0, founder }], [{ start: 0, founder }]]);
}

export function founderAt(haplotype: Haplotype, centimorgans: number): number {
  return (haplotype.findLast(({ start }) => start <= centimorgans) ?? haplotype[0]).founder;
}

function recombined(pair: Genome[number], length: number, random: Random): Haplotype {
  const haplotype: Haplotype = [];
  for (let from = 0, side = Number(random() < 0.5); from < length; side = 1 - side) {
    const to = from - 100 * Math.log(1 - random());
    const within = pair[side].filter(({ start }) => start > from && start < to);
    for (const stretch of [{ start: from, founder: founderAt(pair[side], from) }, ...within]) {
      if (stretch.founder !== haplotype.at(-1)?.founder) haplotype.push(stretch);
    }
    from = to;
  }
  return haplotype;
}

/** `length` is each chromosome's, in centimorgans. */
export function offspring(mother: Genome, father: Genome, length: number, random: Random): Genome {
  return mother.map((pair, i) => [recombined(pair, length, random), recombined(father[i], length, random)]);
}

/** The next generation, as large as this one, from random pairs that each have a litter of the same size. */
export function nextGeneration(parents: Genome[], litter: number, length: number, random: Random): Genome[] {
  const order = permutation(parents.length, random);
  return times(parents.length, (child) => {
    const pair = 2 * Math.floor(child / litter);
    return offspring(parents[order[pair]], parents[order[(pair + 1) % parents.length]], length, random);
  });
}
