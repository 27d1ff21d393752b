// A cross's genotype probabilities, as a dataset holds them and as a block of genotypes carries them.
import { centre, correlation, dot, toUnitLength } from '../../numerics/algebra/vectors';
import { indices } from '../../numerics/arrays/indices';
import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';
import type { PackedRows } from '../../numerics/matrices/packed-rows';
import { selectRows } from '../../numerics/matrices/row-operations';

/**
 * Each position has `width` rows. With `ofFounders`, they are each founder's expected copies, from 0 to 2. Otherwise they are
 * the expected genotype, on the scale of the calls, and then, in an intercross, the probability of the heterozygote.
 */
export interface Probabilities {
  values: PackedRows;
  width: number;
  ofFounders: boolean;
}

/** Calls, and in a cross the probabilities at the same places. A position between markers has the nearest one's calls. */
export interface Genotypes extends MatrixView {
  probabilities?: Probabilities;
}

/** What a catalog says of a cross. */
export interface CrossSummary {
  /** R/qtl2's name for it. Absent where the probabilities were given. */
  type?: string;
  /** Set where the tests are on founders' haplotypes. */
  founders?: string[];
  /** Set for the study that the methods which need genotypes take: the markers, with their missing calls filled. */
  isOnMarkers?: boolean;
}

export interface CrossData extends Probabilities {
  /** For each of the dataset's variants: its number among the positions that have probabilities, or −1. */
  positions: Int32Array;
  isMarker: Uint8Array;
  /** For each column of the genotypes, where the probabilities were computed: what its calls on the map amount to. */
  checks?: Record<'calls' | 'crossovers' | 'errors', Int32Array>;
}

function rowsAt({ positions, width }: CrossData, variants: ArrayLike<number>): Int32Array {
  return indices(variants.length * width).map(
    (at) => positions[variants[Math.floor(at / width)]] * width + (at % width),
  );
}

/** A copy, for these of the dataset's variants. */
export function probabilitiesAt(cross: CrossData, variants: ArrayLike<number>): Probabilities {
  return {
    values: selectRows(cross.values, rowsAt(cross, variants)),
    width: cross.width,
    ofFounders: cross.ofFounders,
  };
}

/** Each founder's dosage at each of these variants, as if it were a variant of its own. */
export function founderRows(cross: CrossData, variants: Int32Array, columns: Int32Array): MatrixView {
  return { values: cross.values, rows: rowsAt(cross, variants), columns };
}

/** One of a position's rows. */
export function readProbability(
  { rows, columns }: MatrixView,
  { values, width }: Probabilities,
  row: number,
  which: number,
  out?: Float64Array,
): Float64Array {
  return readRow({ values, rows: Int32Array.of(rows[row] * width + which), columns }, 0, out);
}

/** The calls, or between two founders the expected genotype. */
export function readDosage(view: Genotypes, row: number, out?: Float64Array): Float64Array {
  const { probabilities } = view;
  return probabilities && !probabilities.ofFounders
    ? readProbability(view, probabilities, row, 0, out)
    : readRow(view, row, out);
}

export function readFounders(view: Genotypes, row: number): Float64Array[] | undefined {
  const { probabilities } = view;
  if (!probabilities?.ofFounders) return undefined;
  return Array.from({ length: probabilities.width }, (_, founder) =>
    readProbability(view, probabilities, row, founder),
  );
}

/**
 * The founders' dosages, each centred, end to end. The correlation of two positions' is their LD: what the dosages of an
 * allele would have, on average over the ways in which the founders could carry it.
 */
export function endToEnd(founders: Float64Array[]): Float64Array {
  const all = new Float64Array(founders.length * founders[0].length);
  founders.forEach((dosages, founder) => {
    all.set(dosages, founder * dosages.length);
    centre(all.subarray(founder * dosages.length, (founder + 1) * dosages.length));
  });
  return all;
}

/** The values whose correlation between two rows is their LD. */
export function readForLd(view: Genotypes, row: number, out?: Float64Array): Float64Array {
  const founders = readFounders(view, row);
  return founders ? endToEnd(founders) : readDosage(view, row, out);
}

/** Makes a function that gives the correlation of two rows. */
export function ldWithin(view: Genotypes): (a: number, b: number) => number {
  if (view.probabilities) {
    const known: Float64Array[] = [];
    const unitAt = (row: number): Float64Array => {
      const values = readForLd(view, row);
      centre(values);
      return toUnitLength(values);
    };
    return (a, b) => dot((known[a] ??= unitAt(a)), (known[b] ??= unitAt(b)));
  }
  const [first, second] = [0, 1].map(() => new Float64Array(view.columns.length));
  return (a, b) => correlation(readRow(view, a, first), readRow(view, b, second));
}
