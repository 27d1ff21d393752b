// The hot path: the products of a strip of genotype columns with a tile of 32 phenotypes, and from them each test's R².
// Whole genotypes are summed as integers, so their sums are the same whichever base a column has.
import { ColumnAt, HEADER_BYTES, OFFSET_BYTES, REMAINDER_BYTES, REMAINDERS_AT_ONCE, ROW_BYTES } from '../layouts/sweep';
import { wholeBytes } from './columns';
import { get, getInt } from './vectors';

/**
 * Puts a phenotype that sums to 0 in a lane of a tile, times `scale`, as integers. Its running total is what is
 * rounded, so the integers sum to 0 too, and each is within 1 of its value. `floats`, unless 0, is a second tile, unscaled.
 */
export function loadLane(values: usize, samples: i32, scale: f64, lane: i32, tile: usize, floats: usize): void {
  let total: f64 = 0;
  let before = 0;
  for (let i = 0, at = lane << 2; i < samples; i++, at += ROW_BYTES) {
    total += get(values, i);
    // Adding 1.5 · 2⁵² leaves the nearest integer in a double's low bits.
    const rounded = i32(reinterpret<i64>(total * scale + 6755399441055744.0));
    store<i32>(tile + at, rounded - before);
    before = rounded;
    if (floats) store<f32>(floats + at, f32(get(values, i)));
  }
}

function addTo(address: usize, value: v128): void {
  v128.store(address, f32x4.add(v128.load(address), value));
}

/** out += sign · Σ remainder · its sample's row of `floats`, over the entries up to `end`. */
function addRemainders(floats: usize, entries: usize, end: usize, sign: f64, out: usize): void {
  let s0 = f32x4.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let s4 = s0;
  let s5 = s0;
  let s6 = s0;
  let s7 = s0;
  for (; entries < end; entries += REMAINDER_BYTES) {
    const row = floats + load<u32>(entries);
    const weight = f32x4.splat(f32(sign * load<f64>(entries, OFFSET_BYTES, 4)));
    s0 = f32x4.add(s0, f32x4.mul(weight, v128.load(row)));
    s1 = f32x4.add(s1, f32x4.mul(weight, v128.load(row, 16)));
    s2 = f32x4.add(s2, f32x4.mul(weight, v128.load(row, 32)));
    s3 = f32x4.add(s3, f32x4.mul(weight, v128.load(row, 48)));
    s4 = f32x4.add(s4, f32x4.mul(weight, v128.load(row, 64)));
    s5 = f32x4.add(s5, f32x4.mul(weight, v128.load(row, 80)));
    s6 = f32x4.add(s6, f32x4.mul(weight, v128.load(row, 96)));
    s7 = f32x4.add(s7, f32x4.mul(weight, v128.load(row, 112)));
  }
  addTo(out, s0);
  addTo(out + 16, s1);
  addTo(out + 32, s2);
  addTo(out + 48, s3);
  addTo(out + 64, s4);
  addTo(out + 80, s5);
  addTo(out + 96, s6);
  addTo(out + 112, s7);
}

/** Writes a row of `products` for each column of a strip. `sums` has a row of zeros, and then room for one for each column. */
export function multiplyStrip(
  record: usize,
  columns: i32,
  samples: i32,
  scale: f64,
  tile: usize,
  floats: usize,
  sums: usize,
  products: usize,
): void {
  const skipped = wholeBytes(samples) + HEADER_BYTES;
  const unit = 1 / scale;
  for (let own = sums + ROW_BYTES; columns > 0; columns--, own += ROW_BYTES, products += ROW_BYTES) {
    const base = sums + load<u32>(record, ColumnAt.base);
    let s0 = v128.load(base);
    let s1 = v128.load(base, 16);
    let s2 = v128.load(base, 32);
    let s3 = v128.load(base, 48);
    let s4 = v128.load(base, 64);
    let s5 = v128.load(base, 80);
    let s6 = v128.load(base, 96);
    let s7 = v128.load(base, 112);
    let at = record + skipped;
    for (const end = at + OFFSET_BYTES * load<u32>(record, ColumnAt.additions); at < end; at += OFFSET_BYTES) {
      const row = tile + load<u32>(at);
      s0 = i32x4.add(s0, v128.load(row));
      s1 = i32x4.add(s1, v128.load(row, 16));
      s2 = i32x4.add(s2, v128.load(row, 32));
      s3 = i32x4.add(s3, v128.load(row, 48));
      s4 = i32x4.add(s4, v128.load(row, 64));
      s5 = i32x4.add(s5, v128.load(row, 80));
      s6 = i32x4.add(s6, v128.load(row, 96));
      s7 = i32x4.add(s7, v128.load(row, 112));
    }
    for (const end = at + OFFSET_BYTES * load<u32>(record, ColumnAt.subtractions); at < end; at += OFFSET_BYTES) {
      const row = tile + load<u32>(at);
      s0 = i32x4.sub(s0, v128.load(row));
      s1 = i32x4.sub(s1, v128.load(row, 16));
      s2 = i32x4.sub(s2, v128.load(row, 32));
      s3 = i32x4.sub(s3, v128.load(row, 48));
      s4 = i32x4.sub(s4, v128.load(row, 64));
      s5 = i32x4.sub(s5, v128.load(row, 80));
      s6 = i32x4.sub(s6, v128.load(row, 96));
      s7 = i32x4.sub(s7, v128.load(row, 112));
    }
    v128.store(own, s0);
    v128.store(own, s1, 16);
    v128.store(own, s2, 32);
    v128.store(own, s3, 48);
    v128.store(own, s4, 64);
    v128.store(own, s5, 80);
    v128.store(own, s6, 96);
    v128.store(own, s7, 112);
    const sign = load<f64>(record, ColumnAt.sign, 4);
    const factor = f32x4.splat(f32(sign * unit));
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s0)));
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s1)), 16);
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s2)), 32);
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s3)), 48);
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s4)), 64);
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s5)), 80);
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s6)), 96);
    v128.store(products, f32x4.mul(factor, f32x4.convert_i32x4_s(s7)), 112);
    record = at + REMAINDER_BYTES * load<u32>(record, ColumnAt.remainders);
    for (; at < record; at += REMAINDERS_AT_ONCE * REMAINDER_BYTES) {
      addRemainders(floats, at, min<usize>(record, at + REMAINDERS_AT_ONCE * REMAINDER_BYTES), sign, products);
    }
  }
}

function weightAt(address: usize): v128 {
  return f32x4.splat(f32(load<f64>(address)));
}

/** Turns a variant's k rows of products into z = W·products, in place. W is lower triangular, with entries `step` bytes apart. */
function whitenRows(products: usize, k: i32, weights: usize, step: usize): void {
  for (let i = k - 1; i >= 0; i--) {
    const row = products + usize(i) * ROW_BYTES;
    const ofRow = weights + usize((i * (i + 1)) >> 1) * step;
    const own = weightAt(ofRow + usize(i) * step);
    for (let at = row; at < row + ROW_BYTES; at += 16) v128.store(at, f32x4.mul(own, v128.load(at)));
    for (let j = 0; j < i; j++) {
      const weight = weightAt(ofRow + usize(j) * step);
      const back = usize(i - j) * ROW_BYTES;
      for (let at = row; at < row + ROW_BYTES; at += 16) addTo(at, f32x4.mul(weight, v128.load(at - back)));
    }
  }
}

/**
 * R² = zᵀ(I − UUᵀ)⁻¹z for four lanes, by Gaussian elimination. z are the whitened products with the phenotype, and U
 * those with its `given` directions, each `apart` bytes further on. It is NaN where the determinant is under `least`.
 */
function explainGiven(z: usize, k: i32, given: i32, apart: usize, least: f32, matrix: usize): v128 {
  for (let i = 0; i < k; i++) {
    for (let j = 0; j <= i; j++) {
      let entry = f32x4.splat(f32(i === j));
      for (let d = 1, u = z + apart; d <= given; d++, u += apart) {
        entry = f32x4.sub(entry, f32x4.mul(v128.load(u + i * ROW_BYTES), v128.load(u + j * ROW_BYTES)));
      }
      v128.store(matrix + ((i * k + j) << 4), entry);
    }
  }
  let explained = f32x4.splat(0);
  let determinant = f32x4.splat(1);
  for (let i = 0; i < k; i++) {
    const pivot = v128.load(matrix + ((i * k + i) << 4));
    determinant = f32x4.mul(determinant, pivot);
    const inverse = v128.or(f32x4.div(f32x4.splat(1), pivot), f32x4.lt(determinant, f32x4.splat(least)));
    const own = v128.load(z + i * ROW_BYTES);
    explained = f32x4.add(explained, f32x4.mul(own, f32x4.mul(own, inverse)));
    for (let j = i + 1; j < k; j++) {
      const factor = f32x4.neg(f32x4.mul(v128.load(matrix + ((j * k + i) << 4)), inverse));
      addTo(z + j * ROW_BYTES, f32x4.mul(factor, own));
      for (let l = i + 1; l <= j; l++) {
        addTo(matrix + ((j * k + l) << 4), f32x4.mul(factor, v128.load(matrix + ((l * k + i) << 4))));
      }
    }
  }
  return explained;
}

/** The same with nothing given: ‖z‖². */
function sumSquares(z: usize, k: i32): v128 {
  let sum = f32x4.splat(0);
  for (const end = z + usize(k) * ROW_BYTES; z < end; z += ROW_BYTES) {
    sum = f32x4.add(sum, f32x4.mul(v128.load(z), v128.load(z)));
  }
  return sum;
}

/** The same for a variant of one column, whose products have yet to be multiplied by `weight`. */
function explainSlopeGiven(products: usize, weight: v128, given: i32, apart: usize, least: f32, out: usize): void {
  const square = f32x4.mul(weight, weight);
  for (const end = out + ROW_BYTES; out < end; out += 16, products += 16) {
    let lost = f32x4.splat(0);
    for (let d = 1, u = products + apart; d <= given; d++, u += apart) {
      lost = f32x4.add(lost, f32x4.mul(v128.load(u), v128.load(u)));
    }
    const left = f32x4.sub(f32x4.splat(1), f32x4.mul(square, lost));
    const explained = f32x4.mul(square, f32x4.mul(v128.load(products), v128.load(products)));
    v128.store(out, v128.or(f32x4.div(explained, left), f32x4.lt(left, f32x4.splat(least))));
  }
}

function explainSlope(products: usize, weight: v128, keptBits: v128, out: usize): void {
  const r = f32x4.mul(weight, v128.load(products));
  v128.store(out, f32x4.mul(r, v128.and(r, keptBits)));
}

/**
 * Writes a row of R² for each variant of a strip. Variant v has the columns from `firstColumn[v]` to the next's, and
 * the entries of its W follow those of the variant before. With `isSigned`, R² takes the sign of the slope.
 */
export function explainStrip(
  products: usize,
  given: i32,
  apart: usize,
  firstColumn: usize,
  variants: i32,
  weights: usize,
  step: usize,
  least: f32,
  isSigned: bool,
  scratch: usize,
  out: usize,
): void {
  const keptBits = i32x4.splat(isSigned ? i32.MAX_VALUE : -1);
  for (let variant = 0; variant < variants; variant++, out += ROW_BYTES) {
    const k = getInt(firstColumn, variant + 1) - getInt(firstColumn, variant);
    if (k === 1 && given === 0) {
      const weight = weightAt(weights);
      explainSlope(products, weight, keptBits, out);
      explainSlope(products + 16, weight, keptBits, out + 16);
      explainSlope(products + 32, weight, keptBits, out + 32);
      explainSlope(products + 48, weight, keptBits, out + 48);
      explainSlope(products + 64, weight, keptBits, out + 64);
      explainSlope(products + 80, weight, keptBits, out + 80);
      explainSlope(products + 96, weight, keptBits, out + 96);
      explainSlope(products + 112, weight, keptBits, out + 112);
    } else if (k === 1) {
      explainSlopeGiven(products, weightAt(weights), given, apart, least, out);
    } else if (k === 2 && given === 0) {
      const w0 = weightAt(weights);
      const w1 = weightAt(weights + step);
      const w2 = weightAt(weights + 2 * step);
      for (let at: usize = 0; at < usize(ROW_BYTES); at += 16) {
        const first = f32x4.mul(w0, v128.load(products + at));
        const second = f32x4.add(
          f32x4.mul(w1, v128.load(products + at)),
          f32x4.mul(w2, v128.load(products + at, ROW_BYTES)),
        );
        v128.store(out + at, f32x4.add(f32x4.mul(first, first), f32x4.mul(second, second)));
      }
    } else if (k > 0) {
      for (let d = 0; d <= given; d++) whitenRows(products + usize(d) * apart, k, weights, step);
      for (let at: usize = 0; at < usize(ROW_BYTES); at += 16) {
        v128.store(
          out + at,
          given > 0 ? explainGiven(products + at, k, given, apart, least, scratch) : sumSquares(products + at, k),
        );
      }
    }
    products += usize(k) * ROW_BYTES;
    weights += usize((k * (k + 1)) >> 1) * step;
  }
}

/**
 * Divides a variant's R² by the share of each phenotype that is left among the samples with a call, which is
 * 1 − ‖y‖² − ‖Nᵀy‖² over its `missing` samples. N has `directions` columns. R² is NaN where the share is under `least`.
 */
export function discountMissing(
  floats: usize,
  samples: usize,
  missing: i32,
  weights: usize,
  directions: i32,
  least: f32,
  out: usize,
): void {
  for (const end = out + ROW_BYTES; out < end; out += 32, floats += 32) {
    let left0 = f32x4.splat(1);
    let left1 = left0;
    for (let d = 0; d < directions; d++) {
      let along0 = f32x4.splat(0);
      let along1 = along0;
      for (let i = 0; i < missing; i++) {
        const row = floats + usize(getInt(samples, i)) * ROW_BYTES;
        const weight = weightAt(weights + usize((d * missing + i) << 3));
        const y0 = v128.load(row);
        const y1 = v128.load(row, 16);
        along0 = f32x4.add(along0, f32x4.mul(weight, y0));
        along1 = f32x4.add(along1, f32x4.mul(weight, y1));
        if (d > 0) continue;
        left0 = f32x4.sub(left0, f32x4.mul(y0, y0));
        left1 = f32x4.sub(left1, f32x4.mul(y1, y1));
      }
      left0 = f32x4.sub(left0, f32x4.mul(along0, along0));
      left1 = f32x4.sub(left1, f32x4.mul(along1, along1));
    }
    v128.store(out, v128.or(f32x4.div(v128.load(out), left0), f32x4.lt(left0, f32x4.splat(least))));
    v128.store(out, v128.or(f32x4.div(v128.load(out, 16), left1), f32x4.lt(left1, f32x4.splat(least))), 16);
  }
}
