// Tests a run of variants against a tile of 16 genes. The tile holds one row of 16 doubles for each
// sample, so that a variant's sparse list of samples drives whole vectors of genes.
import {
  BEST_DOUBLES,
  BestAt,
  CENSUS_BINS,
  CENSUS_OCTAVES,
  ENTRY_BYTES,
  HEADER_BYTES,
  HeaderAt,
  HIT_DOUBLES,
  HitAt,
  OCTAVE_BITS,
  ROW_BYTES,
  ROW_OFFSET_BYTES,
  TERM_HEADER_BYTES,
  TermAt,
  TILE_GENES,
} from '../layouts/scan';
import { get, getInt, set } from './vectors';

// A float has 23 bits of fraction, under an exponent that is biased by 127.
const CENSUS_SHIFT = 23 - OCTAVE_BITS;
const FIRST_BIN = (127 - CENSUS_OCTAVES) << OCTAVE_BITS;
const LAST_BIN = CENSUS_BINS - 1;
const BEST_BYTES = 8 * BEST_DOUBLES;
const HIT_BYTES = 8 * HIT_DOUBLES;
const EVERY_GENE = (1 << TILE_GENES) - 1;

/** sum (+)= Σ weight · rows[offset], over `count` entries of an offset and a weight. */
export function accumulate(rows: usize, entries: usize, count: i32, sum: usize, continues: bool): void {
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
  for (const end = entries + usize(count) * ENTRY_BYTES; entries < end; entries += ENTRY_BYTES) {
    const row = rows + load<u32>(entries);
    const weight = v128.load64_splat(entries, ROW_OFFSET_BYTES, 4);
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
  for (let at: usize = 0; at < usize(ROW_BYTES); at += 16) {
    const value = v128.load(row + at);
    const square = f64x2.mul(value, value);
    v128.store(total + at, continues ? f64x2.add(v128.load(total + at), square) : square);
  }
}

/** explained = (w0·s0)² + (w1·s0 + w2·s1)², for the usual test: one or two terms, and no nuisance. */
function explainPlainly(sums: usize, whitening: usize, hasTwo: bool, explained: usize): void {
  const w0 = v128.load64_splat(whitening, ROW_OFFSET_BYTES, 4);
  const w1 = hasTwo ? v128.load64_splat(whitening, ENTRY_BYTES + ROW_OFFSET_BYTES, 4) : w0;
  const w2 = hasTwo ? v128.load64_splat(whitening, 2 * ENTRY_BYTES + ROW_OFFSET_BYTES, 4) : w0;
  for (const end = sums + ROW_BYTES; sums < end; sums += 16, explained += 16) {
    const sum = v128.load(sums);
    const first = f64x2.mul(w0, sum);
    let total = f64x2.mul(first, first);
    if (hasTwo) {
      const second = f64x2.add(f64x2.mul(w1, sum), f64x2.mul(w2, v128.load(sums, ROW_BYTES)));
      total = f64x2.add(total, f64x2.mul(second, second));
    }
    v128.store(explained, total);
  }
}

/** explained /= 1 − lost. A gene that varies only among the missing samples has nothing left to explain. */
function discountLost(explained: usize, lost: usize): void {
  for (let at: usize = 0; at < usize(ROW_BYTES); at += 16) {
    const left = f64x2.sub(f64x2.splat(1), v128.load(lost + at));
    v128.store(
      explained + at,
      v128.and(f64x2.div(v128.load(explained + at), left), f64x2.gt(left, f64x2.splat(1e-10))),
    );
  }
}

function addToCount(address: usize, amount: i32): void {
  store<i32>(address, load<i32>(address) + amount);
}

/** Counts the genes in `mask` into the census. Says whether any R² reaches the threshold or beats its gene's best. */
function takeCensus(explained: usize, counts: usize, mask: i32, threshold: v128, best: usize): bool {
  let notable = i64x2.splat(0);
  for (const end = explained + ROW_BYTES; explained < end; explained += 32, best += 32, mask >>= 4) {
    const a = v128.load(explained);
    const b = v128.load(explained, 16);
    notable = v128.or(notable, f64x2.ge(a, f64x2.pmin(threshold, v128.load(best))));
    notable = v128.or(notable, f64x2.ge(b, f64x2.pmin(threshold, v128.load(best, 16))));
    const floats = v128.shuffle<f64>(f32x4.demote_f64x2_zero(a), f32x4.demote_f64x2_zero(b), 0, 2);
    const bins = i32x4.sub(i32x4.shr_u(floats, CENSUS_SHIFT), i32x4.splat(FIRST_BIN));
    const offsets = i32x4.shl(i32x4.min_s(i32x4.max_s(bins, i32x4.splat(0)), i32x4.splat(LAST_BIN)), 2);
    addToCount(counts + i32x4.extract_lane(offsets, 0), mask & 1);
    addToCount(counts + i32x4.extract_lane(offsets, 1), (mask >> 1) & 1);
    addToCount(counts + i32x4.extract_lane(offsets, 2), (mask >> 2) & 1);
    addToCount(counts + i32x4.extract_lane(offsets, 3), (mask >> 3) & 1);
  }
  return v128.any_true(notable);
}

/** Three rows for the variant at hand, and a row of sums for each term. */
export function scanScratchDoubles(mostTerms: i32): i32 {
  return (3 + mostTerms) * TILE_GENES;
}

/**
 * `masks` has 32 bits for each variant: the low 16 mark the genes in its scope, the high 16 those
 * to report whatever their R². Returns the number of hits.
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
  const sums = whitened + ROW_BYTES;
  let hit = hits;

  for (let variant = 0; variant < variants; variant++) {
    const terms = load<i32>(program, HeaderAt.terms);
    const nuisanceTerms = load<i32>(program, HeaderAt.nuisanceTerms);
    const missing = load<i32>(program, HeaderAt.missing);
    const best = groups + load<u32>(program, HeaderAt.group);
    const threshold = load<f64>(program, HeaderAt.leastRSquared, 4);
    program += HEADER_BYTES;
    if (terms === 0) continue;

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
    if (nuisanceTerms === 0 && terms <= 2) {
      explainPlainly(sums, program, terms === 2, explained);
      program += terms === 2 ? 3 * ENTRY_BYTES : ENTRY_BYTES;
    } else {
      for (let k = 0; k < missing; k++, program += ROW_OFFSET_BYTES) addSquares(lost, tile + load<u32>(program), k > 0);
      for (let term = 0; term < terms; term++) {
        accumulate(sums, program, term + 1, whitened, false);
        program += usize(term + 1) * ENTRY_BYTES;
        if (term < nuisanceTerms) addSquares(lost, whitened, missing > 0 || term > 0);
        else addSquares(explained, whitened, term > nuisanceTerms);
      }
      if (nuisanceTerms > 0) discountLost(explained, lost);
    }

    const ownSums = sums + usize(nuisanceTerms) * ROW_BYTES;
    const mask = getInt(masks, variant);
    const asked = mask >>> TILE_GENES;
    if (!takeCensus(explained, best + BEST_BYTES, mask, f64x2.splat(threshold), best) && !asked) continue;
    let report = asked;
    let beating = 0;
    for (let pair = 0; pair < TILE_GENES; pair += 2) {
      const rSquared = v128.load(explained + usize(pair << 3));
      report |= i64x2.bitmask(f64x2.ge(rSquared, f64x2.splat(threshold))) << pair;
      beating |= i64x2.bitmask(f64x2.gt(rSquared, v128.load(best + usize(pair << 3)))) << pair;
    }
    for (beating &= mask; beating; beating &= beating - 1) {
      const gene = ctz(beating);
      set(best, BestAt.rSquared + gene, get(explained, gene));
      set(best, BestAt.variant + gene, f64(variant));
      set(best, BestAt.sum + gene, get(ownSums, gene));
    }
    for (report &= mask & EVERY_GENE; report; report &= report - 1, hit += HIT_BYTES) {
      const gene = ctz(report);
      store<f64>(hit, f64(variant), 8 * HitAt.variant);
      store<f64>(hit, f64(gene), 8 * HitAt.lane);
      store<f64>(hit, get(explained, gene), 8 * HitAt.rSquared);
      store<f64>(hit, get(ownSums, gene), 8 * HitAt.sum);
    }
  }
  return i32((hit - hits) / usize(HIT_BYTES));
}
