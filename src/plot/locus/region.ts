// What a locus figure shows, and the stretch of chromosome that it opens on.
import type { FoundPair, TraitTrack } from '../../engine/reporting/gene-findings';
import { correlation } from '../../numerics/algebra/vectors';
import { indicesWhere } from '../../numerics/arrays/indices';
import { firstLocus, lociOf, type Catalog, type Locus } from '../../study/genome/catalog';
import type { DotSeries } from '../kit/dots';
import type { Colour } from '../kit/palette';

const LD_BINS: [minimum: number, label: string, colour: Colour][] = [
  [0.8, 'r² ≥ 0.8', 'orange'],
  [0.5, '0.5 to 0.8', 'gold'],
  [0.2, '0.2 to 0.5', 'blue'],
  [0, 'under 0.2', 'faint'],
];
const SET_COLOURS: Colour[] = ['purple', 'green', 'ink', 'blue'];
/** A region opens wide enough to hold this many variants on each side of its lead. */
const NEIGHBOURS_SHOWN = 8;
const SHORTEST_REACH = 250_000;

/** `set` is the variant's credible set, from 1, or 0 if it is in none. */
export type Pip = Record<'variant' | 'pip' | 'set', number>;

export interface Region {
  catalog: Catalog;
  gene: number;
  /** The gene's tests. Only a linear scan has effects. */
  tests: Record<'variant' | 'logP', Float64Array> & Partial<Record<'beta' | 'se', Float64Array>>;
  /** The kind of scan, unless it is the linear one. */
  testName?: string;
  /** A row of `tests`, whose variant has a position. */
  lead: number;
  /** The genotypes of a row of `tests` on the lead's chromosome. */
  genotypesOf?: (row: number) => Float64Array;
  /** The −log10 p that makes the gene an eGene here. */
  threshold?: { logP: number; label: string };
  trait?: TraitTrack;
  /** Written over the trait's track. */
  colocalisation?: string;
  pips: Pip[];
  pairs: { a: number; b: number; kind: FoundPair['kind'] }[];
}

export function setColour(set: number): Colour {
  return set > 0 ? SET_COLOURS[(set - 1) % SET_COLOURS.length] : 'faint';
}

/** Sorts rows by their LD with the lead, in the colours that every figure uses. */
export function ldSeries(rows: Int32Array, lead: number, genotypesOf?: Region['genotypesOf']): DotSeries[] {
  if (!genotypesOf) return [{ label: 'Variant', colour: 'blue', rows }];
  const leading = genotypesOf(lead);
  const bins = rows.map((row) => {
    const rSquared = correlation(leading, genotypesOf(row)) ** 2 || 0;
    return LD_BINS.findIndex(([minimum]) => rSquared >= minimum);
  });
  return LD_BINS.map(([, label, colour], bin) => ({ label, colour, rows: rows.filter((_, i) => bins[i] === bin) }));
}

/** NaN outside the span. */
export function positionWithin({ variants: { loci } }: Catalog, span: Locus, variant: number): number {
  const locus = loci.first[variant];
  const isInside =
    locus < loci.first[variant + 1] &&
    loci.chromosome[locus] === span.chromosome &&
    loci.start[locus] >= span.start &&
    loci.start[locus] <= span.end;
  return isInside ? loci.start[locus] : NaN;
}

/** The rows of the tests that lie in the span. */
export function rowsWithin({ catalog, tests: { variant } }: Region, span: Locus): Int32Array {
  return indicesWhere(variant.length, (row) => !Number.isNaN(positionWithin(catalog, span, variant[row])));
}

/** It holds the lead, its neighbours, and the gene's credible sets if they are near. */
export function firstSpan({ catalog, tests, lead, pips }: Region): Locus {
  const own = lociOf(catalog.variants, tests.variant[lead])[0];
  const offsets = (variants: Iterable<number>): Float64Array =>
    Float64Array.from(variants, (variant) => {
      const locus = firstLocus(catalog.variants, variant);
      return locus?.chromosome === own.chromosome ? locus.start - own.start : NaN;
    }).filter((offset) => !Number.isNaN(offset));
  const all = offsets(tests.variant).sort();
  const usual = Math.max(
    catalog.unit === 'bp' ? SHORTEST_REACH : 1,
    all.map(Math.abs).sort()[Math.min(all.length - 1, 2 * NEIGHBOURS_SHOWN)],
  );
  const reach = offsets(pips.filter(({ set }) => set > 0).map(({ variant }) => variant))
    .map(Math.abs)
    .reduce((widest, distance) => (distance < 8 * usual ? Math.max(widest, distance) : widest), usual);
  const [before, after] = [-all[0], all[all.length - 1]].map((furthest) => Math.min(reach, furthest) + 0.04 * reach);
  return { chromosome: own.chromosome, start: own.start - before, end: own.start + after };
}
