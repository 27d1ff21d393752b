import { once } from '../../base/once';
import { roomForRow } from '../wasm/row-workspace';
import { survey } from '../arrays/survey';

/**
 * A matrix of numbers, stored without loss, each row in the narrowest encoding that holds it.
 * NaN is a missing value. A row is one byte naming its encoding, then its cells.
 */
export interface PackedRows {
  columns: number;
  /** Row i is bytes[offsets[i]] up to bytes[offsets[i + 1]]. */
  offsets: Uint32Array;
  bytes: Uint8Array;
}

/** 0, 1, 2, and 3 for missing; four cells a byte, lowest bits first. */
const TWO_BITS = 0;
/** Whole numbers from 0 to 254. */
const BYTE = 1;
/** Dosages: up to three decimals, from 0 to 65.534. */
const THOUSANDTHS = 2;
const DOUBLE = 3;

const MISSING_CALL = 3;
const MISSING_BYTE = 0xff;
const MISSING_THOUSANDTHS = 0xffff;
const CALL_VALUES = Float64Array.of(0, 1, 2, NaN);
/** For each byte, how many of its four calls are 0, 1 and 2, in ten bits each. So many bytes can be summed in them. */
const CALL_COUNTS = Int32Array.from({ length: 256 }, (_, byte) =>
  [0, 2, 4, 6].reduce((counts, shift) => counts + [1, 1 << 10, 1 << 20, 0][(byte >> shift) & 3], 0),
);
const BYTES_IN_A_COUNT = 255;
const LARGEST_CHUNK = 1 << 22;
/** So few calls are fetched one by one sooner than their row is unpacked. */
const FEW_COLUMNS = 64;

let wholeRow = new Float64Array(0);

export function rowCount(rows: PackedRows): number {
  return rows.offsets.length - 1;
}

/** Whether its cells take more than a byte each, on average. */
export function hasDosages(rows: PackedRows): boolean {
  return rows.bytes.length > rowCount(rows) * (1 + rows.columns);
}

function callAt(bytes: Uint8Array, start: number, column: number): number {
  return CALL_VALUES[(bytes[start + (column >> 2)] >> (2 * (column & 3))) & 3];
}

/** Unpacks `count` calls; or, given `columns`, only those, in their order. */
export function unpackCalls(
  bytes: Uint8Array,
  start: number,
  count: number,
  out: Float64Array,
  columns?: Int32Array,
): void {
  const [size, wanted] = [Math.ceil(count / 4), columns?.length ?? count];
  const { calls, row, order, items, kernels } = roomForRow(Math.max(count, wanted));
  calls.set(bytes.subarray(start, start + size));
  kernels.unpackCalls(calls.byteOffset, size, row.byteOffset);
  if (columns) {
    order.set(columns);
    kernels.pickValues(row.byteOffset, order.byteOffset, wanted, items.byteOffset);
  }
  out.set((columns ? items : row).subarray(0, wanted));
}

/** Each two-byte cell's value. Looking it up is several times quicker than dividing. */
const thousandths = once(() =>
  Float64Array.from({ length: 1 << 16 }, (_, cell) => (cell === MISSING_THOUSANDTHS ? NaN : cell / 1000)),
);

export function unpackRow(
  { columns, offsets, bytes }: PackedRows,
  row: number,
  out: Float64Array = new Float64Array(columns),
): Float64Array {
  const encoding = bytes[offsets[row]];
  const start = offsets[row] + 1;
  if (encoding === TWO_BITS) {
    unpackCalls(bytes, start, columns, out);
  } else if (encoding === BYTE) {
    for (let i = 0; i < columns; i++) out[i] = bytes[start + i] === MISSING_BYTE ? NaN : bytes[start + i];
  } else if (encoding === THOUSANDTHS) {
    const values = thousandths();
    for (let i = 0, at = start; i < columns; i++, at += 2) out[i] = values[bytes[at] | (bytes[at + 1] << 8)];
  } else {
    new Uint8Array(out.buffer, out.byteOffset).set(bytes.subarray(start, start + 8 * columns));
  }
  return out;
}

/** As `unpackRow`, for these columns in this order. */
export function unpackColumns(rows: PackedRows, row: number, columns: Int32Array, out: Float64Array): Float64Array {
  const { offsets, bytes } = rows;
  const start = offsets[row] + 1;
  if (bytes[start - 1] === TWO_BITS) {
    if (columns.length > FEW_COLUMNS) unpackCalls(bytes, start, rows.columns, out, columns);
    else for (let i = 0; i < columns.length; i++) out[i] = callAt(bytes, start, columns[i]);
    return out;
  }
  if (wholeRow.length < rows.columns) wholeRow = new Float64Array(rows.columns);
  const whole = unpackRow(rows, row, wholeRow);
  for (let i = 0; i < columns.length; i++) out[i] = whole[columns[i]];
  return out;
}

/** Makes a function that counts a row's 0s, 1s and 2s in these columns, if it is in two bits a cell. */
export function callCounter(
  { columns, offsets, bytes }: PackedRows,
  chosen: Int32Array,
): (row: number) => number[] | undefined {
  // The bits of the other columns are set, which makes them missing.
  const others = new Uint8Array(Math.ceil(columns / 4)).fill(0xff);
  for (const column of chosen) others[column >> 2] &= ~(MISSING_CALL << (2 * (column & 3)));
  return (row) => {
    if (bytes[offsets[row]] !== TWO_BITS) return undefined;
    const counts = [0, 0, 0];
    for (let i = 0, at = offsets[row] + 1; i < others.length;) {
      let packed = 0;
      for (const end = Math.min(others.length, i + BYTES_IN_A_COUNT); i < end; i++) {
        packed += CALL_COUNTS[bytes[at++] | others[i]];
      }
      for (let call = 0; call < 3; call++) counts[call] += (packed >> (10 * call)) & 1023;
    }
    return counts;
  };
}

function narrowestEncoding(values: Float64Array): number {
  const { given, least, most, whole, inThousandths } = survey(values);
  if (least < 0 || inThousandths < given) return DOUBLE;
  if (whole === given && most < MISSING_BYTE) return most > 2 ? BYTE : TWO_BITS;
  return Math.round(most * 1000) < MISSING_THOUSANDTHS ? THOUSANDTHS : DOUBLE;
}

/** Packs rows one at a time, so that a file never has to be held as doubles. */
export class RowPacker {
  readonly columns: number;
  private readonly offsets = [0];
  private readonly filledChunks: Uint8Array[] = [];
  private chunk = new Uint8Array(0);
  private used = 0;

  constructor(columns: number) {
    this.columns = columns;
  }

  get byteLength(): number {
    return this.offsets[this.offsets.length - 1];
  }

  add(values: Float64Array): void {
    const { columns } = this;
    const encoding = narrowestEncoding(values);
    const start = this.reserve(encoding, [Math.ceil(columns / 4), columns, 2 * columns, 8 * columns][encoding]);
    const { chunk } = this;
    if (encoding === TWO_BITS) {
      for (let i = 0; i < columns; i++) {
        chunk[start + (i >> 2)] |= (Number.isNaN(values[i]) ? MISSING_CALL : values[i]) << (2 * (i & 3));
      }
    } else if (encoding === BYTE) {
      for (let i = 0; i < columns; i++) chunk[start + i] = Number.isNaN(values[i]) ? MISSING_BYTE : values[i];
    } else if (encoding === THOUSANDTHS) {
      for (let i = 0; i < columns; i++) {
        const cell = Number.isNaN(values[i]) ? MISSING_THOUSANDTHS : (values[i] * 1000 + 0.5) | 0;
        chunk[start + 2 * i] = cell;
        chunk[start + 2 * i + 1] = cell >> 8;
      }
    } else {
      chunk.set(new Uint8Array(values.buffer, values.byteOffset, 8 * columns), start);
    }
  }

  /** A row that is already in two bits a cell. */
  addCalls(calls: Uint8Array): void {
    const start = this.reserve(TWO_BITS, calls.length);
    this.chunk.set(calls, start);
  }

  addRows({ offsets, bytes }: PackedRows): void {
    const start = this.byteLength;
    for (let row = 1; row < offsets.length; row++) this.offsets.push(start + offsets[row]);
    this.filledChunks.push(this.chunk.subarray(0, this.used), bytes);
    this.chunk = this.chunk.subarray(this.used);
    this.used = 0;
  }

  finish(): PackedRows {
    const bytes = new Uint8Array(this.byteLength);
    let at = 0;
    for (const chunk of [...this.filledChunks, this.chunk.subarray(0, this.used)]) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return { columns: this.columns, offsets: Uint32Array.from(this.offsets), bytes };
  }

  /** Starts a row of zeroed cells, and returns where they begin in the current chunk. */
  private reserve(encoding: number, cellBytes: number): number {
    const size = 1 + cellBytes;
    if (this.used + size > this.chunk.length) {
      this.filledChunks.push(this.chunk.subarray(0, this.used));
      this.chunk = new Uint8Array(size + Math.min(this.byteLength, LARGEST_CHUNK));
      this.used = 0;
    }
    this.chunk[this.used] = encoding;
    this.used += size;
    this.offsets.push(this.byteLength + size);
    return this.used - cellBytes;
  }
}

export function packRows(columns: number, rows: Iterable<ArrayLike<number>>): PackedRows {
  const packer = new RowPacker(columns);
  for (const row of rows) packer.add(new Float64Array(row));
  return packer.finish();
}

/** Rows in two bits a cell, for the caller to fill. Each one's cells start a byte after its offset. */
export function rowsOfCalls(columns: number, count: number): PackedRows {
  const size = 1 + Math.ceil(columns / 4);
  return {
    columns,
    offsets: new Uint32Array(count + 1).map((_, row) => row * size),
    bytes: new Uint8Array(count * size).fill(TWO_BITS),
  };
}
