// How far cis reaches, where the user has not said.
import { basesText } from '../../base/words';
import { byName, type Columns } from '../../numerics/matrices/columns';
import { firstIndex, positionIn, union } from '../../numerics/arrays/indices';
import { ldWithin } from '../cross/probabilities';
import type { GenotypeSource } from '../genotypes/source';
import type { Dataset } from '../load/dataset';
import { distanceBetween, lociOf, type Catalog, type Loci, type Locus } from './catalog';
import { LocusIndex } from './locus-index';

const USUAL_DISTANCE = 5_000_000;
/** A genome of at least three chromosomes, none longer than this, is small. Cis is then a thirtieth of the longest. */
const SMALL = { chromosomes: 3, longest: 20_000_000, share: 1 / 30 };
/**
 * In an assembled genome, so many sequences hold this share of the bases. Where they are named as scaffolds, the longest
 * must also be as long as a small chromosome.
 */
const ASSEMBLED = { mostChromosomes: 50, share: 0.9, leastScaffold: 1_000_000 };
/** As assemblers, RefSeq and GenBank name a piece that is no chromosome. */
const SCAFFOLD = /scaf|contig|^(ctg|scf|u?tig|utg|ptg|node|un)[_.\d]|^N[TW]_\d|^[A-Z]{4,6}\d{8}/i;
export const LD_R_SQUARED = 0.3;
/** The walk away from a gene ends after this many variants in a row that are not linked. */
const UNLINKED_IN_A_ROW = 5;
/** A variant further from the gene than this many cis distances says nothing of what is linked to it. */
const FURTHEST_ANCHOR = 5;
/** Among dense variants it steps at least this share of the cis distance. */
const LEAST_STEP = 1 / 25;
const WALKS_AT_ONCE = 2000;

/** Each chromosome or scaffold that anything lies on, as long as its last known position. The longest comes first. */
function sequencesOf({
  variants,
  genes,
  landmarks,
  chromosomes,
  unit,
}: Dataset['catalog']): { name: string; length: number }[] {
  const lengths = new Float64Array(chromosomes.length).fill(-1);
  for (const { loci } of unit === 'bp' ? [variants, genes, landmarks] : []) {
    const { chromosome, end } = loci;
    for (let i = 0; i < end.length; i++) if (end[i] > lengths[chromosome[i]]) lengths[chromosome[i]] = end[i];
  }
  return chromosomes
    .map((name, i) => ({ name, length: lengths[i] }))
    .filter(({ length }) => length >= 0)
    .sort((a, b) => b.length - a.length);
}

/** Whether the genome is in pieces, whose lengths say nothing of its size. Unplaced contigs beside chromosomes do not make it so. */
export function isFragmentedAssembly(catalog: Dataset['catalog']): boolean {
  const sequences = sequencesOf(catalog);
  const basesIn = (some: typeof sequences): number => some.reduce((total, { length }) => total + length, 0);
  const total = basesIn(sequences);
  return (
    basesIn(sequences.slice(0, ASSEMBLED.mostChromosomes)) < ASSEMBLED.share * total ||
    (2 * basesIn(sequences.filter(({ name }) => SCAFFOLD.test(name))) > total &&
      sequences[0].length < ASSEMBLED.leastScaffold)
  );
}

export function cisDistanceOf(catalog: Dataset['catalog'], chosen: number | null, isFragmented = false): number {
  if (chosen !== null) return chosen;
  const sequences = isFragmented ? [] : sequencesOf(catalog);
  const isSmall = sequences.length >= SMALL.chromosomes && sequences[0].length <= SMALL.longest;
  return isSmall ? Number((SMALL.share * sequences[0].length).toPrecision(2)) : USUAL_DISTANCE;
}

/** A gene's places as one, if they lie together. */
function bodyOf(genes: Loci, gene: number, distance: number): Locus | undefined {
  const loci = lociOf({ loci: genes }, gene);
  if (loci.length === 0 || loci.some((locus) => distanceBetween(locus, loci[0]) > distance)) return undefined;
  return {
    ...loci[0],
    start: Math.min(...loci.map(({ start }) => start)),
    end: Math.max(...loci.map(({ end }) => end)),
  };
}

/** A chromosome's variants that have one place, in order. */
interface Line {
  variants: Int32Array;
  places: Float64Array;
}

/** A walk away from a gene, from one edge of its cis distance. Neighbouring genes often share one. */
interface Walk {
  direction: 1 | -1;
  /** The variant nearest to the gene. */
  anchor: number;
  /** Along the line, the next variant to try. */
  at: number;
  /** The place of the last variant that was in LD with the anchor. */
  furthest?: number;
  misses: number;
}

const SIDES = [
  ['start', -1],
  ['end', 1],
] as const;

function beyond({ places }: Line, place: number, direction: 1 | -1): number {
  return direction > 0
    ? firstIndex(places.length, (i) => places[i] >= place + 1)
    : firstIndex(places.length, (i) => places[i] >= place) - 1;
}

/** The variant nearest to a gene, if it is near enough. */
function anchorOf(line: Line, body: Locus, distance: number): number | undefined {
  const { variants, places } = line;
  const next = beyond(line, body.start, -1) + 1;
  const nearest = next > 0 && !(places[next] - body.end < body.start - places[next - 1]) ? next - 1 : next;
  const isAnchored = Math.max(places[nearest] - body.end, body.start - places[nearest]) <= FURTHEST_ANCHOR * distance;
  return isAnchored ? variants[nearest] : undefined;
}

/** Moves a walk past the variants that it will try even if none is in LD, and gives those. */
function advance(line: Line, walk: Walk, distance: number): { walk: Walk; at: number }[] {
  const steps: { walk: Walk; at: number }[] = [];
  while (walk.at >= 0 && walk.at < line.places.length && walk.misses + steps.length < UNLINKED_IN_A_ROW) {
    steps.push({ walk, at: walk.at });
    walk.at = beyond(line, line.places[walk.at] + walk.direction * LEAST_STEP * distance, walk.direction);
  }
  return steps;
}

/** Takes the walks to their ends. They go in rounds, so that genotypes on disk are read for many at once. */
async function walkAll(line: Line, walks: Walk[], genotypes: GenotypeSource, distance: number): Promise<void> {
  const { variants, places } = line;
  const linkage = new Map<number, boolean>();
  for (;;) {
    const tries = walks.flatMap((walk) => advance(line, walk, distance));
    if (tries.length === 0) return;
    const needed = union([
      new Int32Array(tries.map(({ walk }) => walk.anchor)),
      new Int32Array(tries.map(({ at }) => variants[at])),
    ]);
    const correlationOf = ldWithin(await genotypes.read(needed));
    for (const { walk, at } of tries) {
      const key = walk.anchor * places.length + at;
      const isLinked =
        linkage.get(key) ??
        correlationOf(positionIn(needed, walk.anchor), positionIn(needed, variants[at])) ** 2 >= LD_R_SQUARED;
      linkage.set(key, isLinked);
      if (isLinked) walk.furthest = places[at];
      walk.misses = isLinked ? 0 : walk.misses + 1;
    }
  }
}

/** A gene's span is its cis distance, and beyond that the variants in linkage with the one nearest to it, as in a cross. */
export async function cisSpansFrom(
  variants: Loci,
  genes: Loci,
  genotypes: GenotypeSource,
  distance: number,
): Promise<Columns<'start' | 'end'>> {
  const count = genes.first.length - 1;
  const spans = byName(['start', 'end'], () => new Float64Array(count).fill(NaN));
  const index = new LocusIndex({ loci: variants });
  const { first, start } = variants;
  const genesOn = new Map<number, { gene: number; body: Locus }[]>();
  for (let gene = 0; gene < count; gene++) {
    const body = bodyOf(genes, gene, distance);
    if (!body) continue;
    if (!genesOn.has(body.chromosome)) genesOn.set(body.chromosome, []);
    genesOn.get(body.chromosome)?.push({ gene, body });
  }
  for (const [chromosome, bodies] of genesOn) {
    const placed = index
      .near({ chromosome, start: 0, end: 0 }, Infinity)
      .filter((variant) => first[variant + 1] - first[variant] === 1);
    const line = { variants: placed, places: new Float64Array(placed).map((variant) => start[first[variant]]) };
    const distinct = new Map<number, Walk>();
    const edges: { gene: number; side: 'start' | 'end'; walk: Walk }[] = [];
    for (const { gene, body } of bodies) {
      const anchor = anchorOf(line, body, distance);
      for (const [side, direction] of SIDES) {
        const at = beyond(line, (spans[side][gene] = body[side] + direction * distance), direction);
        if (anchor === undefined) continue;
        const key = direction * (anchor * (placed.length + 2) + at + 2);
        const walk = distinct.get(key) ?? { direction, anchor, at, misses: 0 };
        distinct.set(key, walk);
        edges.push({ gene, side, walk });
      }
    }
    const walks = [...distinct.values()].sort((a, b) => a.at - b.at);
    for (let at = 0; at < walks.length; at += WALKS_AT_ONCE) {
      await walkAll(line, walks.slice(at, at + WALKS_AT_ONCE), genotypes, distance);
    }
    for (const { gene, side, walk } of edges) spans[side][gene] = walk.furthest ?? spans[side][gene];
  }
  return spans;
}

export function describeCis({ cisDistance, cisSpans }: Pick<Catalog, 'cisDistance' | 'cisSpans'>): string {
  const linked = cisSpans ? `, or as far as LD (r² ≥ ${LD_R_SQUARED}) reaches from the variant nearest to it` : '';
  return `within ${basesText(cisDistance)} of the gene${linked}`;
}
