// Two more ways to run a scan's program, for variants whose tests use every sample.
import {
  ENTRY_BYTES,
  HEADER_BYTES,
  HeaderAt,
  ROW_BYTES,
  ROW_OFFSET_BYTES,
  TERM_HEADER_BYTES,
  TermAt,
  TILE_GENES,
} from '../layouts/scan';
import { accumulate } from './scan';
import { get, getInt } from './vectors';

/** The scratch of either kernel: a row of sums for each term, and two more. */
export function projectScratchBytes(mostTerms: i32): i32 {
  return (mostTerms + 2) * ROW_BYTES;
}

/** Writes each lane's products with every term of every variant, whitened. A lane's lie `laneBytes` after the last's. */
export function projectTile(
  tile: usize,
  program: usize,
  variants: i32,
  scratch: usize,
  out: usize,
  laneBytes: usize,
): void {
  const whitened = scratch;
  const sums = whitened + ROW_BYTES;
  for (let variant = 0; variant < variants; variant++) {
    const terms = load<i32>(program, HeaderAt.terms);
    program += HEADER_BYTES;
    for (let term = 0; term < terms; term++) {
      const entries = load<i32>(program, TermAt.entries);
      accumulate(
        tile,
        program + TERM_HEADER_BYTES,
        entries,
        sums + usize(term) * ROW_BYTES,
        load<i32>(program, TermAt.continues) !== 0,
      );
      program += TERM_HEADER_BYTES + entries * ENTRY_BYTES;
    }
    for (let term = 0; term < terms; term++, out += 8) {
      accumulate(sums, program, term + 1, whitened, false);
      for (let lane = 0; lane < TILE_GENES; lane++) store<f64>(out + usize(lane) * laneBytes, get(whitened, lane));
      program += (term + 1) * ENTRY_BYTES;
    }
  }
}

/** As `accumulate`, in single precision: a maximum of random draws needs no more, and twice as many fit. */
function accumulateSingles(rows: usize, entries: usize, count: i32, sum: usize, continues: bool): void {
  if (!continues) for (let at: usize = 0; at < usize(ROW_BYTES); at += 16) v128.store(sum + at, f32x4.splat(0));
  let s0 = v128.load(sum);
  let s1 = v128.load(sum, 16);
  let s2 = v128.load(sum, 32);
  let s3 = v128.load(sum, 48);
  let s4 = v128.load(sum, 64);
  let s5 = v128.load(sum, 80);
  let s6 = v128.load(sum, 96);
  let s7 = v128.load(sum, 112);
  for (const end = entries + usize(count * ENTRY_BYTES); entries < end; entries += ENTRY_BYTES) {
    const row = rows + load<u32>(entries);
    const weight = f32x4.splat(f32(load<f64>(entries, ROW_OFFSET_BYTES, 4)));
    s0 = f32x4.add(s0, f32x4.mul(weight, v128.load(row)));
    s1 = f32x4.add(s1, f32x4.mul(weight, v128.load(row, 16)));
    s2 = f32x4.add(s2, f32x4.mul(weight, v128.load(row, 32)));
    s3 = f32x4.add(s3, f32x4.mul(weight, v128.load(row, 48)));
    s4 = f32x4.add(s4, f32x4.mul(weight, v128.load(row, 64)));
    s5 = f32x4.add(s5, f32x4.mul(weight, v128.load(row, 80)));
    s6 = f32x4.add(s6, f32x4.mul(weight, v128.load(row, 96)));
    s7 = f32x4.add(s7, f32x4.mul(weight, v128.load(row, 112)));
  }
  v128.store(sum, s0);
  v128.store(sum, s1, 16);
  v128.store(sum, s2, 32);
  v128.store(sum, s3, 48);
  v128.store(sum, s4, 64);
  v128.store(sum, s5, 80);
  v128.store(sum, s6, 96);
  v128.store(sum, s7, 112);
}

/** Raises row `slots[variant]` of `maxima` to that variant's R² with each null gene of the tile. */
export function maximiseTile(
  tile: usize,
  program: usize,
  variants: i32,
  slots: usize,
  scratch: usize,
  maxima: usize,
): void {
  const whitened = scratch;
  const explained = whitened + ROW_BYTES;
  const sums = explained + ROW_BYTES;
  for (let variant = 0; variant < variants; variant++) {
    const terms = load<i32>(program, HeaderAt.terms);
    program += HEADER_BYTES;
    for (let term = 0; term < terms; term++) {
      const entries = load<i32>(program, TermAt.entries);
      accumulateSingles(
        tile,
        program + TERM_HEADER_BYTES,
        entries,
        sums + usize(term) * ROW_BYTES,
        load<i32>(program, TermAt.continues) !== 0,
      );
      program += TERM_HEADER_BYTES + entries * ENTRY_BYTES;
    }
    const largest = maxima + usize(getInt(slots, variant)) * ROW_BYTES;
    for (let term = 0; term < terms; term++) {
      accumulateSingles(sums, program, term + 1, whitened, false);
      program += (term + 1) * ENTRY_BYTES;
      for (let at: usize = 0; at < usize(ROW_BYTES); at += 16) {
        const value = v128.load(whitened + at);
        const square = f32x4.mul(value, value);
        const total = term > 0 ? f32x4.add(v128.load(explained + at), square) : square;
        v128.store(explained + at, total);
        v128.store(largest + at, f32x4.pmax(v128.load(largest + at), total));
      }
    }
  }
}
