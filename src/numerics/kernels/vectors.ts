// Vectors are doubles, padded with zeros.
import { VECTOR_MULTIPLE } from '../layouts/vectors';

export function get(vector: usize, index: i32): f64 {
  return load<f64>(vector + usize(index << 3));
}

export function set(vector: usize, index: i32, value: f64): void {
  store<f64>(vector + usize(index << 3), value);
}

export function getInt(vector: usize, index: i32): i32 {
  return load<i32>(vector + usize(index << 2));
}

export function setInt(vector: usize, index: i32, value: i32): void {
  store<i32>(vector + usize(index << 2), value);
}

export function padded(length: i32): i32 {
  return (length + (VECTOR_MULTIPLE - 1)) & -VECTOR_MULTIPLE;
}

/** The bytes that a padded vector takes. */
export function bytesOf(length: i32): usize {
  return usize(padded(length)) << 3;
}

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function dot(a: usize, b: usize, bytes: usize): f64 {
  // Four sums, so that no addition waits for the one before.
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  const end = a + (bytes & ~63);
  for (; a < end; a += 64, b += 64) {
    s0 = f64x2.add(s0, f64x2.mul(v128.load(a), v128.load(b)));
    s1 = f64x2.add(s1, f64x2.mul(v128.load(a, 16), v128.load(b, 16)));
    s2 = f64x2.add(s2, f64x2.mul(v128.load(a, 32), v128.load(b, 32)));
    s3 = f64x2.add(s3, f64x2.mul(v128.load(a, 48), v128.load(b, 48)));
  }
  if (bytes & 32) {
    s0 = f64x2.add(s0, f64x2.mul(v128.load(a), v128.load(b)));
    s1 = f64x2.add(s1, f64x2.mul(v128.load(a, 16), v128.load(b, 16)));
  }
  return sumLanes(f64x2.add(f64x2.add(s0, s1), f64x2.add(s2, s3)));
}

/** target += factor · source */
export function addScaled(target: usize, factor: f64, source: usize, bytes: usize): void {
  const both = f64x2.splat(factor);
  const end = target + bytes;
  for (; target < end; target += 32, source += 32) {
    v128.store(target, f64x2.add(v128.load(target), f64x2.mul(both, v128.load(source))));
    v128.store(target, f64x2.add(v128.load(target, 16), f64x2.mul(both, v128.load(source, 16))), 16);
  }
}

/** Four calls of addScaled, in one pass over the target, with the same rounding. */
export function addFourScaled(
  target: usize,
  f0: f64,
  s0: usize,
  f1: f64,
  s1: usize,
  f2: f64,
  s2: usize,
  f3: f64,
  s3: usize,
  bytes: usize,
): void {
  const v0 = f64x2.splat(f0);
  const v1 = f64x2.splat(f1);
  const v2 = f64x2.splat(f2);
  const v3 = f64x2.splat(f3);
  for (const end = target + bytes; target < end; target += 32, s0 += 32, s1 += 32, s2 += 32, s3 += 32) {
    let a = f64x2.add(v128.load(target), f64x2.mul(v0, v128.load(s0)));
    let b = f64x2.add(v128.load(target, 16), f64x2.mul(v0, v128.load(s0, 16)));
    a = f64x2.add(a, f64x2.mul(v1, v128.load(s1)));
    b = f64x2.add(b, f64x2.mul(v1, v128.load(s1, 16)));
    a = f64x2.add(a, f64x2.mul(v2, v128.load(s2)));
    b = f64x2.add(b, f64x2.mul(v2, v128.load(s2, 16)));
    v128.store(target, f64x2.add(a, f64x2.mul(v3, v128.load(s3))));
    v128.store(target, f64x2.add(b, f64x2.mul(v3, v128.load(s3, 16))), 16);
  }
}

/** target += factor · Σ weights[j] · column j, for `count` columns that lie `bytes` apart. */
export function addColumns(target: usize, factor: f64, weights: usize, x: usize, count: i32, bytes: usize): void {
  let j = 0;
  for (; j + 4 <= count; j += 4, x += 4 * bytes) {
    addFourScaled(
      target,
      factor * get(weights, j),
      x,
      factor * get(weights, j + 1),
      x + bytes,
      factor * get(weights, j + 2),
      x + 2 * bytes,
      factor * get(weights, j + 3),
      x + 3 * bytes,
      bytes,
    );
  }
  for (; j < count; j++, x += bytes) addScaled(target, factor * get(weights, j), x, bytes);
}

export function sumAbsolute(vector: usize, bytes: usize): f64 {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  for (const end = vector + bytes; vector < end; vector += 32) {
    s0 = f64x2.add(s0, f64x2.abs(v128.load(vector)));
    s1 = f64x2.add(s1, f64x2.abs(v128.load(vector, 16)));
  }
  return sumLanes(f64x2.add(s0, s1));
}

export function largestAbsolute(vector: usize, bytes: usize): f64 {
  let m0 = f64x2.splat(0);
  let m1 = m0;
  for (const end = vector + bytes; vector < end; vector += 32) {
    m0 = f64x2.pmax(m0, f64x2.abs(v128.load(vector)));
    m1 = f64x2.pmax(m1, f64x2.abs(v128.load(vector, 16)));
  }
  const pair = f64x2.pmax(m0, m1);
  return max(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
}

/** out = factor · XᵀX, for `count` columns that lie `stride` doubles apart. */
export function crossProducts(x: usize, count: i32, stride: i32, factor: f64, out: usize, outStride: i32): void {
  const bytes = bytesOf(stride);
  for (let j = 0; j < count; j++) {
    for (let k = 0; k <= j; k++) {
      const product = factor * dot(x + usize(j) * bytes, x + usize(k) * bytes, bytes);
      set(out, j * outStride + k, product);
      set(out, k * outStride + j, product);
    }
  }
}

/** out = Xᵀ·vector, for `count` columns that lie `stride` doubles apart. */
export function productsWith(x: usize, count: i32, stride: i32, vector: usize, out: usize): void {
  const bytes = bytesOf(stride);
  for (let j = 0; j < count; j++) set(out, j, dot(x + usize(j) * bytes, vector, bytes));
}

/** out = X·weights */
export function combineColumns(x: usize, count: i32, stride: i32, weights: usize, out: usize): void {
  memory.fill(out, 0, bytesOf(stride));
  addColumns(out, 1, weights, x, count, bytesOf(stride));
}
