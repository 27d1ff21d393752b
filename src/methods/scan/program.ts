import type { VariantModel } from './variant-model';

/** A tile has one row of this many doubles, one for each gene, for every sample. */
export const TILE_GENES = 16;
const ROW_BYTES = 8 * TILE_GENES;
const HEADER_BYTES = 24;
const ENTRY_BYTES = 12;

/** The value that more than half of the entries have, if one does (Boyer and Moore's vote). */
function likelyCommonest(values: Float64Array): number {
  let leader = 0;
  let lead = 0;
  for (let i = 0; i < values.length; i++) {
    if (lead === 0) leader = values[i];
    lead += 2 * +(values[i] === leader) - 1;
  }
  return leader;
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
  private view = new DataView(new ArrayBuffer(1 << 16));
  private end = 0;
  private previous: Float64Array[] = [];

  get bytes(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.end);
  }

  /** Makes the next variant start afresh, which bounds the rounding error that a chain can gather. */
  breakChain(): void {
    this.previous = [];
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
  }

  private term(values: Float64Array, slot: number): void {
    const commonest = likelyCommonest(values);
    const previous = this.previous[slot] ?? values;
    let fresh = 0;
    let changed = 0;
    // These loops add truth values rather than branch on them, since genotypes cannot be foreseen.
    for (let i = 0; i < values.length; i++) {
      fresh += +(values[i] !== commonest);
      changed += +(values[i] !== previous[i]);
    }
    const continues = previous !== values && changed < fresh;
    this.int(continues ? changed : fresh);
    this.int(Number(continues));
    const { view } = this;
    let { end } = this;
    for (let i = 0; i < values.length; i++) {
      const weight = values[i] - (continues ? previous[i] : commonest);
      view.setInt32(end, i * ROW_BYTES, true);
      view.setFloat64(end + 4, weight, true);
      end += ENTRY_BYTES * +(weight !== 0);
    }
    this.end = end;
    this.previous[slot] = values;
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
    larger.set(this.bytes);
    this.view = new DataView(larger.buffer);
  }
}
