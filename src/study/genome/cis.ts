// How far cis reaches, where the user has not said.
import { basesText } from '../../base/words';
import { byName, type Columns } from '../../numerics/columns';
import { firstIndex } from '../../numerics/indices';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { correlation } from '../../numerics/vectors';
import type { Dataset } from '../load/dataset';
import { distanceBetween, lociOf, type Catalog, type Features, type Locus } from './catalog';
import { LocusIndex } from './locus-index';

const USUAL_DISTANCE = 5_000_000;
/** A genome of at least three chromosomes, none longer than this, is small. Cis is then a thirtieth of the longest. */
const SMALL = { chromosomes: 3, longest: 20_000_000, share: 1 / 30 };
const LINKED_R_SQUARED = 0.3;
/** The walk away from a gene ends after this many variants in a row that are not linked. */
const UNLINKED_IN_A_ROW = 5;
/** A variant further from the gene than this many cis distances says nothing of what is linked to it. */
const FURTHEST_ANCHOR = 5;
/** Among dense variants it steps at least this share of the cis distance. */
const LEAST_STEP = 1 / 25;

export function cisDistanceOf({ variants, genes, landmarks, unit }: Dataset['catalog'], chosen: number | null): number {
  if (chosen !== null) return chosen;
  const chromosomes = new Set<number>();
  let longest = 0;
  for (const { loci } of unit === 'bp' ? [variants, genes, landmarks] : []) {
    loci.chromosome.forEach((chromosome, i) => {
      chromosomes.add(chromosome);
      longest = Math.max(longest, loci.end[i]);
    });
  }
  const isSmall = chromosomes.size >= SMALL.chromosomes && longest <= SMALL.longest;
  return isSmall ? Number((SMALL.share * longest).toPrecision(2)) : USUAL_DISTANCE;
}

/** A gene's places as one, if they lie together. */
function bodyOf(genes: Features, gene: number, distance: number): Locus | undefined {
  const loci = lociOf(genes, gene);
  if (loci.length === 0 || loci.some((locus) => distanceBetween(locus, loci[0]) > distance)) return undefined;
  return {
    ...loci[0],
    start: Math.min(...loci.map(({ start }) => start)),
    end: Math.max(...loci.map(({ end }) => end)),
  };
}

/** A gene's span is its cis distance, and beyond that the variants in linkage with the one nearest to it, as in a cross. */
export function cisSpansFrom(
  variants: Features,
  genes: Features,
  genotypes: MatrixView,
  distance: number,
): Columns<'start' | 'end'> {
  const spans = byName(['start', 'end'], () => new Float64Array(genes.ids.length).fill(NaN));
  const index = new LocusIndex(variants);
  const lines = new Map<number, { variants: Int32Array; places: Float64Array }>();
  function lineOf(locus: Locus): { variants: Int32Array; places: Float64Array } {
    const known = lines.get(locus.chromosome);
    if (known) return known;
    const { first, start } = variants.loci;
    const placed = index.near(locus, Infinity).filter((variant) => first[variant + 1] - first[variant] === 1);
    const line = { variants: placed, places: Float64Array.from(placed, (variant) => start[first[variant]]) };
    lines.set(locus.chromosome, line);
    return line;
  }

  const [own, other] = [0, 1].map(() => new Float64Array(genotypes.columns.length));
  const linkage = new Map<number, boolean>();
  function isLinked(anchor: number, variant: number): boolean {
    const key = anchor * variants.ids.length + variant;
    const known =
      linkage.get(key) ??
      correlation(readRow(genotypes, anchor, own), readRow(genotypes, variant, other)) ** 2 >= LINKED_R_SQUARED;
    linkage.set(key, known);
    return known;
  }

  for (let gene = 0; gene < genes.ids.length; gene++) {
    const body = bodyOf(genes, gene, distance);
    if (!body) continue;
    const { variants: along, places } = lineOf(body);
    const firstFrom = (place: number): number => firstIndex(places.length, (i) => places[i] >= place);
    const next = firstFrom(body.start);
    const anchor = next > 0 && !(places[next] - body.end < body.start - places[next - 1]) ? next - 1 : next;
    const nearest = along[anchor];
    const isAnchored = Math.max(places[anchor] - body.end, body.start - places[anchor]) <= FURTHEST_ANCHOR * distance;
    const reach = (edge: number, direction: 1 | -1): number => {
      const beyond = (place: number): number => (direction > 0 ? firstFrom(place + 1) : firstFrom(place) - 1);
      let furthest = edge;
      for (
        let at = beyond(edge), misses = 0;
        isAnchored && at >= 0 && at < places.length && misses < UNLINKED_IN_A_ROW;
        at = beyond(places[at] + direction * LEAST_STEP * distance)
      ) {
        if (isLinked(nearest, along[at])) [furthest, misses] = [places[at], 0];
        else misses++;
      }
      return furthest;
    };
    spans.start[gene] = reach(body.start - distance, -1);
    spans.end[gene] = reach(body.end + distance, 1);
  }
  return spans;
}

export function describeCis({ cisDistance, cisSpans }: Pick<Catalog, 'cisDistance' | 'cisSpans'>): string {
  const linked = cisSpans
    ? `, or as far as linkage (r² ≥ ${LINKED_R_SQUARED}) reaches from the variant nearest to it`
    : '';
  return `within ${basesText(cisDistance)} of the gene${linked}`;
}
