// Leave-one-out nearest neighbours on the first 1, 2, 3… genes. One sample's distances to all the
// others are grown gene by gene, so no matrix of distances is ever held.
import { bytesOf, get, getInt, set, setInt } from './vectors';

const TIE = 1e-12;

function leastLane(a: v128, b: v128): f64 {
  const pair = f64x2.pmin(a, b);
  return min(f64x2.extract_lane(pair, 0), f64x2.extract_lane(pair, 1));
}

/** distances += (values − own)². Returns the least. */
function addSquaredDifferences(distances: usize, values: usize, own: f64, bytes: usize): f64 {
  const centre = f64x2.splat(own);
  let m0 = f64x2.splat(Infinity);
  let m1 = m0;
  for (const end = distances + bytes; distances < end; distances += 32, values += 32) {
    const a = f64x2.sub(v128.load(values), centre);
    const b = f64x2.sub(v128.load(values, 16), centre);
    const d0 = f64x2.add(v128.load(distances), f64x2.mul(a, a));
    const d1 = f64x2.add(v128.load(distances, 16), f64x2.mul(b, b));
    v128.store(distances, d0);
    v128.store(distances, d1, 16);
    m0 = f64x2.pmin(m0, d0);
    m1 = f64x2.pmin(m1, d1);
  }
  return leastLane(m0, m1);
}

/** products += own · values; distances = 1 − cosine, unless already infinite. Returns the least. */
function updateCosines(
  distances: usize,
  products: usize,
  values: usize,
  inverseLengths: usize,
  sample: i32,
  count: i32,
): f64 {
  let least = Infinity;
  for (let i = 0; i < count; i++) {
    if (i === sample) continue;
    const product = get(products, i) + get(values, sample) * get(values, i);
    const distance = 1 - product * get(inverseLengths, sample) * get(inverseLengths, i);
    set(products, i, product);
    set(distances, i, distance);
    if (distance < least) least = distance;
  }
  return least;
}

/** Lists the samples at most `limit` away, and counts them. */
function within(distances: usize, bytes: usize, limit: f64, out: usize): i32 {
  const limits = f64x2.splat(limit);
  let count = 0;
  for (let at: usize = 0; at < bytes; at += 32) {
    const first = f64x2.le(v128.load(distances + at), limits);
    const second = f64x2.le(v128.load(distances + at, 16), limits);
    if (!v128.any_true(v128.or(first, second))) continue;
    for (let lanes = i64x2.bitmask(first) | (i64x2.bitmask(second) << 2); lanes; lanes &= lanes - 1) {
      setInt(out, count++, i32(at >> 3) + ctz(lanes));
    }
  }
  return count;
}

/**
 * `values` has a padded row of samples for each of `steps` genes. So has `inverseLengths`, for the cosine:
 * 1 / each sample's length so far, or 0. Without it the distance is Euclidean. Adds each sample's vote to
 * confusion[step][its class][its neighbour's class]. `scratch` holds three padded rows.
 */
export function countVotes(
  values: usize,
  inverseLengths: usize,
  steps: i32,
  classOf: usize,
  samples: i32,
  classes: i32,
  scratch: usize,
  confusion: usize,
): void {
  const bytes = bytesOf(samples);
  const distances = scratch;
  const products = distances + bytes;
  const nearest = products + bytes;
  for (let sample = 0; sample < samples; sample++) {
    memory.fill(distances, 0, 2 * bytes);
    set(distances, sample, Infinity);
    for (let i = samples; i < i32(bytes >> 3); i++) set(distances, i, Infinity);
    for (let step = 0; step < steps; step++) {
      const offset = usize(step) * bytes;
      let limit: f64;
      if (inverseLengths) {
        limit = updateCosines(distances, products, values + offset, inverseLengths + offset, sample, samples) + TIE;
      } else {
        limit = sqrt(addSquaredDifferences(distances, values + offset, get(values + offset, sample), bytes)) + TIE;
        limit *= limit;
      }
      const found = within(distances, bytes, limit, nearest);
      const row = (step * classes + getInt(classOf, sample)) * classes;
      for (let i = 0; i < found; i++) {
        const cell = row + getInt(classOf, getInt(nearest, i));
        set(confusion, cell, get(confusion, cell) + 1 / f64(found));
      }
    }
  }
}
