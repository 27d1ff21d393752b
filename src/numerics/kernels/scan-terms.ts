// Turns variants and genes into what scan.ts works on. In a windowed scan a variant meets few genes, and this is
// most of the work. The loops add truth values rather than branch on them, since genotypes cannot be foreseen.
import { ENTRY_BYTES, ROW_BYTES, ROW_OFFSET_BYTES, TERM_HEADER_BYTES, TermAt } from '../layouts/scan';
import { addScaled, bytesOf, dot, get } from './vectors';

/** Centres `y`, and projects out `count` padded directions. Returns the length left, or 0 if that is under `collinear`. */
export function adjust(y: usize, samples: i32, basis: usize, count: i32, collinear: f64): f64 {
  const bytes = bytesOf(samples);
  // The first direction is the intercept, so this centres y. The loop takes it again, which removes the rounding error.
  addScaled(y, -dot(basis, y, bytes), basis, bytes);
  const total = dot(y, y, bytes);
  for (const end = basis + usize(count) * bytes; basis < end; basis += bytes) {
    addScaled(y, -dot(basis, y, bytes), basis, bytes);
  }
  const remaining = dot(y, y, bytes);
  return remaining <= collinear * total ? 0 : sqrt(remaining);
}

/** Puts factor · y in a lane of a tile. */
export function loadLane(y: usize, samples: i32, factor: f64, tile: usize, lane: i32): void {
  tile += usize(lane << 3);
  for (let i = 0; i < samples; i++, tile += ROW_BYTES) store<f64>(tile, get(y, i) * factor);
}

/** The value that more than half of the entries have, if one does (Boyer and Moore's vote). */
export function likelyCommonest(values: usize, samples: i32): f64 {
  let leader: i64 = 0;
  let lead = 0;
  for (const end = values + usize(samples << 3); values < end; values += 8) {
    const bits = load<i64>(values);
    leader ^= (leader ^ bits) & -i64(lead === 0);
    lead += 2 * i32(bits === leader) - 1;
  }
  return reinterpret<f64>(leader);
}

/**
 * Writes a term as layouts/scan.ts describes, and returns its bytes. It continues from `previous`,
 * unless that is 0, where this takes fewer entries.
 */
export function writeTerm(values: usize, previous: usize, samples: i32, out: usize): i32 {
  const commonest = likelyCommonest(values, samples);
  let saved = 0;
  for (let i = 0; previous && i < samples; i++) {
    saved += i32(get(values, i) !== commonest) - i32(get(values, i) !== get(previous, i));
  }
  let end = out + TERM_HEADER_BYTES;
  for (let i = 0; i < samples; i++) {
    const weight = get(values, i) - (saved > 0 ? get(previous, i) : commonest);
    store<u32>(end, usize(i) * ROW_BYTES);
    store<f64>(end, weight, ROW_OFFSET_BYTES, 4);
    end += ENTRY_BYTES * i32(weight !== 0);
  }
  store<i32>(out, i32(end - out - TERM_HEADER_BYTES) / ENTRY_BYTES, TermAt.entries);
  store<i32>(out, i32(saved > 0), TermAt.continues);
  return i32(end - out);
}
