import {
  ENTRY_BYTES,
  HEADER_BYTES,
  HeaderAt,
  ROW_BYTES,
  ROW_OFFSET_BYTES,
  TERM_HEADER_BYTES,
} from '../../numerics/layouts/scan';
import type { Arrays, Workspace } from '../../numerics/workspace';
import type { VariantModel } from './variant-model';

type Layout = Record<'values' | 'before', [typeof Float64Array, number]> &
  Record<'written', [typeof Uint8Array, number]>;

/** What a writer needs of a workspace. */
export function writerLayout(samples: number): Layout {
  return {
    values: [Float64Array, samples],
    before: [Float64Array, samples],
    written: [Uint8Array, TERM_HEADER_BYTES + ENTRY_BYTES * (samples + 1)],
  };
}

/** Writes variants' models as the program that numerics/layouts/scan.ts describes. */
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
    this.view.setInt32(this.end + HeaderAt.terms, 0);
    this.end += HEADER_BYTES;
  }

  add({ terms, nuisanceTerms, missing, whitening }: VariantModel, groupOffset: number, leastRSquared: number): void {
    this.reserve(
      HEADER_BYTES +
        ROW_OFFSET_BYTES * missing.length +
        terms.length * (TERM_HEADER_BYTES + ENTRY_BYTES * (terms[0].length + terms.length)),
    );
    const { view, end } = this;
    view.setInt32(end + HeaderAt.terms, terms.length, true);
    view.setInt32(end + HeaderAt.nuisanceTerms, nuisanceTerms, true);
    view.setInt32(end + HeaderAt.missing, missing.length, true);
    view.setInt32(end + HeaderAt.group, groupOffset, true);
    view.setFloat64(end + HeaderAt.leastRSquared, leastRSquared, true);
    this.end += HEADER_BYTES;
    terms.forEach((term, slot) => this.term(term, slot));
    for (const sample of missing) this.rowOffset(sample);
    for (const row of whitening) row.forEach((weight, term) => this.entry(term, weight));
    this.mostTerms = Math.max(this.mostTerms, terms.length);
    this.chained = Math.max(this.chained, terms.length);
  }

  private term(term: Float64Array, slot: number): void {
    const { values, before, written } = this.arrays;
    const previous = (this.previous[slot] ??= new Float64Array(term.length));
    values.set(term);
    const from = slot < this.chained ? before.byteOffset : 0;
    if (from) before.set(previous);
    previous.set(term);
    const size = this.kernels.writeTerm(values.byteOffset, from, term.length, written.byteOffset);
    this.bytes.set(written.subarray(0, size), this.end);
    this.end += size;
  }

  private entry(row: number, weight: number): void {
    this.view.setInt32(this.end, row * ROW_BYTES, true);
    this.view.setFloat64(this.end + ROW_OFFSET_BYTES, weight, true);
    this.end += ENTRY_BYTES;
  }

  private rowOffset(row: number): void {
    this.view.setInt32(this.end, row * ROW_BYTES, true);
    this.end += ROW_OFFSET_BYTES;
  }

  private reserve(bytes: number): void {
    if (this.end + bytes <= this.view.byteLength) return;
    const larger = new Uint8Array(2 * (this.end + bytes));
    larger.set(this.finish());
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}
