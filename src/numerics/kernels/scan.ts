// Tests a run of variants against a tile of 16 genes. The tile holds one row of 16 doubles for each
// sample, so that a variant's sparse list of samples drives whole vectors of genes. The layout of
// a variant's program is described in methods/scan/program.ts, which writes it.
import { get, getInt, set } from './vectors';

const GENES = 16;
const ROW_BYTES: usize = 128;

/** The census bins R² by its leading bits as a float: 32 bins an octave, from 2⁻²⁴ to 1. */
const CENSUS_SHIFT = 18;
const FIRST_BIN = (127 - 24) << 5;
const LAST_BIN = 24 << 5;
/** Each group of variants has three rows, then its census: the best R² so far, its variant, and its first sum. */
const BEST_BYTES: usize = 3 * ROW_BYTES;

/** sum (+)= Σ weight · rows[offset], over `count` entries of an offset and a weight. */
function accumulate(rows: usize, entries: usize, count: i32, sum: usize, continues: bool): void {
  const zero = f64x2.splat(0);
  let s0 = zero;
  let s1 = zero;
  let s2 = zero;
  let s3 = zero;
  let s4 = zero;
  let s5 = zero;
  let s6 = zero;
  let s7 = zero;
  if (continues) {
    s0 = v128.load(sum);
    s1 = v128.load(sum, 16);
    s2 = v128.load(sum, 32);
    s3 = v128.load(sum, 48);
    s4 = v128.load(sum, 64);
    s5 = v128.load(sum, 80);
    s6 = v128.load(sum, 96);
    s7 = v128.load(sum, 112);
  }
  for (const end = entries + usize(count) * 12; entries < end; entries += 12) {
    const row = rows + load<u32>(entries);
    const weight = v128.load64_splat(entries, 4, 4);
    s0 = f64x2.add(s0, f64x2.mul(weight, v128.load(row)));
    s1 = f64x2.add(s1, f64x2.mul(weight, v128.load(row, 16)));
    s2 = f64x2.add(s2, f64x2.mul(weight, v128.load(row, 32)));
    s3 = f64x2.add(s3, f64x2.mul(weight, v128.load(row, 48)));
    s4 = f64x2.add(s4, f64x2.mul(weight, v128.load(row, 64)));
    s5 = f64x2.add(s5, f64x2.mul(weight, v128.load(row, 80)));
    s6 = f64x2.add(s6, f64x2.mul(weight, v128.load(row, 96)));
    s7 = f64x2.add(s7, f64x2.mul(weight, v128.load(row, 112)));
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

/** total (+)= row², lane by lane. */
function addSquares(total: usize, row: usize, continues: bool): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) {
    const value = v128.load(row + at);
    const square = f64x2.mul(value, value);
    v128.store(total + at, continues ? f64x2.add(v128.load(total + at), square) : square);
  }
}

/**
 * `masks` has 32 bits for each variant: the low 16 mark the genes in its scope, the high 16 those
 * to report whatever their R². Each hit is four doubles: variant, gene, R², and the first term's sum.
 * Returns the number of hits.
 */
export function scanTile(
  tile: usize,
  program: usize,
  variants: i32,
  masks: usize,
  groups: usize,
  scratch: usize,
  hits: usize,
): i32 {
  const explained = scratch;
  const lost = explained + ROW_BYTES;
  const whitened = lost + ROW_BYTES;
  const bins = whitened + ROW_BYTES;
  const sums = bins + ROW_BYTES;
  let hit = hits;

  for (let variant = 0; variant < variants; variant++) {
    const terms = getInt(program, 0);
    const nuisanceTerms = getInt(program, 1);
    const missing = getInt(program, 2);
    const best = groups + load<u32>(program, 12);
    const counts = best + BEST_BYTES;
    const threshold = v128.load64_splat(program, 16, 4);
    program += 24;
    if (terms === 0) continue;

    for (let term = 0; term < terms; term++) {
      const entries = getInt(program, 0);
      accumulate(tile, program + 8, entries, sums + usize(term) * ROW_BYTES, getInt(program, 1) !== 0);
      program += 8 + usize(entries) * 12;
    }
    for (let k = 0; k < missing; k++, program += 4) addSquares(lost, tile + load<u32>(program), k > 0);
    for (let term = 0; term < terms; term++) {
      accumulate(sums, program, term + 1, whitened, false);
      program += usize(term + 1) * 12;
      if (term < nuisanceTerms) addSquares(lost, whitened, true);
      else addSquares(explained, whitened, term > nuisanceTerms);
    }

    let passing = 0;
    let beating = 0;
    for (let pair: usize = 0; pair < 8; pair++) {
      let rSquared = v128.load(explained + pair * 16);
      if (missing > 0) {
        const left = f64x2.sub(f64x2.splat(1), v128.load(lost + pair * 16));
        // A gene that varies only among the missing samples has nothing left to explain.
        rSquared = v128.and(f64x2.div(rSquared, left), f64x2.gt(left, f64x2.splat(1e-10)));
        v128.store(explained + pair * 16, rSquared);
      }
      passing |= i64x2.bitmask(f64x2.ge(rSquared, threshold)) << (i32(pair) << 1);
      beating |= i64x2.bitmask(f64x2.gt(rSquared, v128.load(best + pair * 16))) << (i32(pair) << 1);
      const bin = i32x4.sub(i32x4.shr_u(f32x4.demote_f64x2_zero(rSquared), CENSUS_SHIFT), i32x4.splat(FIRST_BIN));
      const offset = i32x4.shl(i32x4.min_s(i32x4.max_s(bin, i32x4.splat(0)), i32x4.splat(LAST_BIN)), 2);
      v128.store64_lane(bins + pair * 8, offset, 0);
    }

    const mask = getInt(masks, variant);
    for (let inScope = mask & 0xffff; inScope; inScope &= inScope - 1) {
      const count = counts + usize(getInt(bins, ctz(inScope)));
      store<u32>(count, load<u32>(count) + 1);
    }
    for (beating &= mask; beating; beating &= beating - 1) {
      const gene = ctz(beating);
      set(best, gene, get(explained, gene));
      set(best, GENES + gene, f64(variant));
      set(best, 2 * GENES + gene, get(sums, gene));
    }
    for (let report = (passing | (mask >>> GENES)) & mask & 0xffff; report; report &= report - 1, hit += 32) {
      const gene = ctz(report);
      store<f64>(hit, f64(variant));
      store<f64>(hit, f64(gene), 8);
      store<f64>(hit, get(explained, gene), 16);
      store<f64>(hit, get(sums, gene), 24);
    }
  }
  return i32((hit - hits) >> 5);
}
