import type { Arrays, Workspace } from '../../numerics/workspace';
import type { VariantModel } from './variant-model';

/** A tile has one row of this many doubles, one for each gene, for every sample. */
export const TILE_GENES = 16;
const ROW_BYTES = 8 * TILE_GENES;
const HEADER_BYTES = 24;
const ENTRY_BYTES = 12;

type Layout = Record<'values' | 'before', [typeof Float64Array, number]> &
  Record<'written', [typeof Uint8Array, number]>;

/** What a writer needs of a workspace. */
export function writerLayout(samples: number): Layout {
  return {
    values: [Float64Array, samples],
    before: [Float64Array, samples],
    written: [Uint8Array, 8 + ENTRY_BYTES * (samples + 1)],
  };
}

/**
 * Writes variants' models as the bytes that kernels/scan.ts runs. For each variant:
 *
 *   i32 terms, i32 nuisance terms, i32 missing, i32 group offset, f64 least R² to report
 *   each term:    i32 entries, i32 continues, then entries of (i32 row offset, f64 weight)
 *   each missing: i32 row offset
 *   each row of the whitening: its entries, whose rows are the terms' sums
 *
 * A term lists only the samples where it differs from its commonest value or, if it continues,
 * from the same term of the variant before. Neighbouring markers differ in few samples.
 */
export class ProgramWriter {
  mostTerms = 1;
  private readonly kernels: Workspace['kernels'];
  private readonly arrays: Arrays<Layout>;
  private bytes: Uint8Array;
  private view: DataView;
  private end = 0;
  /** The last term written in each slot. The first `chained` can be continued from. */
  private readonly previous: Float64Array[] = [];
  private chained = 0;

  /** `spare` is memory to write into, as far as it goes. */
  constructor({ kernels }: Workspace, arrays: Arrays<Layout>, spare: ArrayBufferLike = new ArrayBuffer(1 << 16)) {
    this.bytes = new Uint8Array(spare);
    this.view = new DataView(spare);
    this.kernels = kernels;
    this.arrays = arrays;
  }

  finish(): Uint8Array {
    return this.bytes.subarray(0, this.end);
  }

  /** Makes the next variant start afresh, which bounds the rounding error that a chain can gather. */
  breakChain(): void {
    this.chained = 0;
  }

  skip(): void {
    this.reserve(HEADER_BYTES);
    this.view.setInt32(this.end, 0);
    this.end += HEADER_BYTES;
  }

  add({ terms, nuisanceTerms, missing, whitening }: VariantModel, groupOffset: number, leastRSquared: number): void {
    this.reserve(
      HEADER_BYTES + 4 * missing.length + terms.length * (8 + ENTRY_BYTES * (terms[0].length + terms.length)),
    );
    for (const value of [terms.length, nuisanceTerms, missing.length, groupOffset]) this.int(value);
    this.view.setFloat64(this.end, leastRSquared, true);
    this.end += 8;
    terms.forEach((term, slot) => this.term(term, slot));
    for (const sample of missing) this.int(sample * ROW_BYTES);
    for (const row of whitening) row.forEach((weight, term) => this.entry(term, weight));
    this.mostTerms = Math.max(this.mostTerms, terms.length);
    this.chained = Math.max(this.chained, terms.length);
  }

  private term(term: Float64Array, slot: number): void {
    const { values, before, written } = this.arrays;
    const previous = (this.previous[slot] ??= new Float64Array(term.length));
    values.set(term);
    before.set(previous);
    previous.set(term);
    const from = slot < this.chained ? before.byteOffset : 0;
    const size = this.kernels.writeTerm(values.byteOffset, from, term.length, written.byteOffset);
    this.bytes.set(written.subarray(0, size), this.end);
    this.end += size;
  }

  private entry(row: number, weight: number): void {
    this.view.setInt32(this.end, row * ROW_BYTES, true);
    this.view.setFloat64(this.end + 4, weight, true);
    this.end += ENTRY_BYTES;
  }

  private int(value: number): void {
    this.view.setInt32(this.end, value, true);
    this.end += 4;
  }

  private reserve(bytes: number): void {
    if (this.end + bytes <= this.view.byteLength) return;
    const larger = new Uint8Array(2 * (this.end + bytes));
    larger.set(this.finish());
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
