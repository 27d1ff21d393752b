// Lays a grid of positions between a cross's markers, as R/qtl2's insert_pseudomarkers does.
import { group } from 'd3';
import { firstIndex, indices, indicesWhere } from '../../numerics/arrays/indices';
import { asStrings, textAt } from '../../numerics/arrays/texts';
import { buildLoci, chromosomeOf, firstLocus, lociOf, type Variants } from '../genome/catalog';
import type { Dataset } from '../load/dataset';

/** A point of the grid that is this near to a marker, in centimorgans, is left to the marker. */
const SAME_PLACE = 0.01;

/** One chromosome's markers that are on the genetic map, in its order. */
export interface Linkage {
  chromosome: number;
  markers: Int32Array;
  centimorgans: Float64Array;
}

export interface Position {
  centimorgans: number;
  /** Its own number along the chromosome's markers or, on the grid, that of the nearest. */
  marker: number;
  /** Set on the grid: its name, and its place in the catalog's unit. */
  between?: { id: string; place: number };
}

/** Without a map of its own, a study in bases gets one from `cmPerMb`. Empty if there is none. */
export function linkagesOf({ variants, unit }: Dataset['catalog'], cmPerMb: number | null): Linkage[] {
  const fromBases = (variant: number): number =>
    unit === 'bp' && cmPerMb !== null ? (cmPerMb * (firstLocus(variants, variant)?.start ?? NaN)) / 1e6 : NaN;
  const map = variants.centimorgans ?? new Float64Array(variants.ids.length).map((_, variant) => fromBases(variant));
  const mapped = indicesWhere(
    map.length,
    (variant) => Number.isFinite(map[variant]) && chromosomeOf(variants, variant) >= 0,
  );
  return Array.from(
    group(mapped, (variant) => chromosomeOf(variants, variant)),
    ([chromosome, own]) => {
      const markers = Int32Array.from(own).sort((a, b) => map[a] - map[b] || a - b);
      return { chromosome, markers, centimorgans: Float64Array.from(markers, (marker) => map[marker]) };
    },
  ).sort((a, b) => a.chromosome - b.chromosome);
}

export function lengthOf({ centimorgans }: Linkage): number {
  return centimorgans[centimorgans.length - 1] - centimorgans[0];
}

/** The markers, and a point every `step` centimorgans from the first, in order. A point's place in bases is interpolated. */
export function positionsOn(
  linkage: Linkage,
  { variants, chromosomes, unit }: Dataset['catalog'],
  step: number,
): Position[] {
  const { chromosome, markers, centimorgans: map } = linkage;
  const positions: Position[] = Array.from(map, (centimorgans, marker) => ({ centimorgans, marker }));
  const decimals = Math.max(0, Math.ceil(-Math.log10(step || 1)));
  for (let point = 1; step > 0 && point * step < lengthOf(linkage); point++) {
    const centimorgans = map[0] + point * step;
    const after = Math.min(
      map.length - 1,
      firstIndex(map.length, (marker) => map[marker] >= centimorgans),
    );
    const [toBefore, toAfter] = [centimorgans - map[after - 1], map[after] - centimorgans];
    if (Math.min(toBefore, toAfter) <= SAME_PLACE) continue;
    const [from, to] = [after - 1, after].map((marker) => firstLocus(variants, markers[marker])?.start ?? NaN);
    const place = unit === 'cM' ? centimorgans : Math.round(from + ((to - from) * toBefore) / (toBefore + toAfter));
    const id = `c${chromosomes[chromosome]}.loc${Number(centimorgans.toFixed(decimals))}`;
    positions.push({ centimorgans, marker: toBefore <= toAfter ? after - 1 : after, between: { id, place } });
  }
  return positions.sort((a, b) => a.centimorgans - b.centimorgans);
}

/** Of a marker, or of the grid beside it. `variant` is the marker's number in the files. */
export interface Entry extends Pick<Position, 'between'> {
  variant: number;
  centimorgans: number;
}

/** The positions of each chromosome in turn, and then the markers that are on no map. */
export function entriesOf(linkages: Linkage[], positions: Position[][], variants: number): Entry[] {
  const mapped = linkages.flatMap(({ markers }, i) =>
    positions[i].map((own) => ({ ...own, variant: markers[own.marker] })),
  );
  const isMapped = new Set(mapped.map(({ variant }) => variant));
  const others = indices(variants).filter((variant) => !isMapped.has(variant));
  return [...mapped, ...Array.from(others, (variant) => ({ variant, centimorgans: NaN }))];
}

export function variantsAt(entries: Entry[], variants: Variants): Variants {
  const taken = new Set(asStrings(variants.ids));
  const ofMarkers = (texts: Variants['ids']): string[] => entries.map(({ variant }) => textAt(texts, variant));
  return {
    ids: entries.map(({ variant, between }) =>
      between ? (taken.has(between.id) ? `${between.id}.grid` : between.id) : textAt(variants.ids, variant),
    ),
    symbols: ofMarkers(variants.symbols).map((symbol, i) => (entries[i].between ? '' : symbol)),
    alleles: ofMarkers(variants.alleles),
    ...(variants.otherAlleles && { otherAlleles: ofMarkers(variants.otherAlleles) }),
    centimorgans: Float64Array.from(entries, ({ centimorgans }) => centimorgans),
    loci: buildLoci(entries.length, (i) => {
      const { variant, between } = entries[i];
      if (!between) return lociOf(variants, variant);
      return [{ chromosome: chromosomeOf(variants, variant), start: between.place, end: between.place }];
    }),
  };
}
