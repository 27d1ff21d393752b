// Leave-one-out nearest neighbours on the first 1, 2, 3… genes. One sample's distances to all the others are
// grown gene by gene, so no matrix of distances is ever held. Euclidean ones are grown in single precision, and
// wherever its rounding could matter, the few samples in question are measured again in doubles.
import { get, getInt, set, setInt } from './vectors';

const TIE = 1e-12;
/** More than single precision can lose over 500 genes: as a share of a distance, and of the largest value for each gene. */
const RELATIVE_MARGIN = 1e-4;
const VALUE_MARGIN = 5e-7;

/** distances += (values − own)², in floats. Returns the least. */
function addSquaredDifferences(distances: usize, values: usize, own: f32, bytes: usize): f32 {
  const centre = f32x4.splat(own);
  let m0 = f32x4.splat(Infinity);
  let m1 = m0;
  for (const end = distances + bytes; distances < end; distances += 64, values += 64) {
    const a = f32x4.sub(v128.load(values), centre);
    const b = f32x4.sub(v128.load(values, 16), centre);
    const c = f32x4.sub(v128.load(values, 32), centre);
    const d = f32x4.sub(v128.load(values, 48), centre);
    const d0 = f32x4.add(v128.load(distances), f32x4.mul(a, a));
    const d1 = f32x4.add(v128.load(distances, 16), f32x4.mul(b, b));
    const d2 = f32x4.add(v128.load(distances, 32), f32x4.mul(c, c));
    const d3 = f32x4.add(v128.load(distances, 48), f32x4.mul(d, d));
    v128.store(distances, d0);
    v128.store(distances, d1, 16);
    v128.store(distances, d2, 32);
    v128.store(distances, d3, 48);
    m0 = f32x4.pmin(m0, f32x4.pmin(d0, d1));
    m1 = f32x4.pmin(m1, f32x4.pmin(d2, d3));
  }
  m0 = f32x4.pmin(m0, m1);
  m0 = f32x4.pmin(m0, v128.shuffle<f32>(m0, m0, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.pmin(m0, v128.shuffle<f32>(m0, m0, 1, 0, 3, 2)), 0);
}

/** Lists the samples at most `limit` away, and counts them. */
function within(distances: usize, bytes: usize, limit: f32, out: usize): i32 {
  const limits = f32x4.splat(limit);
  let count = 0;
  for (let at: usize = 0; at < bytes; at += 64) {
    const row = distances + at;
    const first = i16x8.narrow_i32x4_s(f32x4.le(v128.load(row), limits), f32x4.le(v128.load(row, 16), limits));
    const second = i16x8.narrow_i32x4_s(f32x4.le(v128.load(row, 32), limits), f32x4.le(v128.load(row, 48), limits));
    let lanes = i8x16.bitmask(i8x16.narrow_i16x8_s(first, second));
    // Written whether or not there is one, since which block holds the neighbour cannot be foreseen.
    do {
      setInt(out, count, i32(at >> 2) + ctz(lanes));
      count += i32(lanes !== 0);
      lanes &= lanes - 1;
    } while (lanes);
  }
  return count;
}

/** Of the `count` listed samples, keeps those that tie for the least of their `distances`, and counts them. */
function keepNearest(listed: usize, distances: usize, count: i32): i32 {
  let least = Infinity;
  for (let i = 0; i < count; i++) if (get(distances, i) < least) least = get(distances, i);
  let kept = 0;
  for (let i = 0; i < count; i++) if (get(distances, i) <= least + TIE) setInt(listed, kept++, getInt(listed, i));
  return kept;
}

function euclidean(values: usize, rowBytes: usize, genes: i32, a: i32, b: i32): f64 {
  let sum: f64 = 0;
  for (let gene = 0; gene < genes; gene++, values += rowBytes) {
    const difference = get(values, a) - get(values, b);
    sum += difference * difference;
  }
  return sqrt(sum);
}

/** products += own · values. Lists every other sample, with its 1 − cosine in `distances`. */
function updateCosines(
  products: usize,
  values: usize,
  inverseLengths: usize,
  sample: i32,
  samples: i32,
  listed: usize,
  distances: usize,
): void {
  for (let other = 0, at = 0; other < samples; other++) {
    if (other === sample) continue;
    const product = get(products, other) + get(values, sample) * get(values, other);
    set(products, other, product);
    setInt(listed, at, other);
    set(distances, at++, 1 - product * get(inverseLengths, sample) * get(inverseLengths, other));
  }
}

/** The length of a row over the samples, which are read 16 at a time. */
export function voteStride(samples: i32): i32 {
  return (samples + 15) & ~15;
}

/** Three rows of doubles, and a row of floats for each step. */
export function voteScratchDoubles(samples: i32, steps: i32): i32 {
  const stride = voteStride(samples);
  return 3 * stride + steps * (stride >> 1);
}

/**
 * Rows are `voteStride` long, and `values` has one for each of `steps` genes. So has
 * `inverseLengths`, for the cosine: 1 / each sample's length so far, or 0. Without it the distance is Euclidean.
 * Adds each sample's vote to confusion[step][its class][its neighbour's class].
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
  const stride = voteStride(samples);
  const rowBytes = usize(stride << 3);
  const floatBytes = rowBytes >> 1;
  const running = scratch;
  const listed = running + rowBytes;
  const distances = listed + rowBytes;
  const floats = distances + rowBytes;
  let largest: f64 = 0;
  for (let i = 0; i < steps * stride; i++) {
    store<f32>(floats + usize(i << 2), f32(get(values, i)));
    if (abs(get(values, i)) > largest) largest = abs(get(values, i));
  }
  const margin = f32(VALUE_MARGIN * largest * sqrt(f64(steps)) + TIE);

  for (let sample = 0; sample < samples; sample++) {
    memory.fill(running, 0, rowBytes);
    if (!inverseLengths) {
      store<f32>(running + usize(sample << 2), Infinity);
      for (let i = samples; i < stride; i++) store<f32>(running + usize(i << 2), Infinity);
    }
    for (let step = 0; step < steps; step++) {
      let found = samples - 1;
      if (inverseLengths) {
        const offset = usize(step) * rowBytes;
        updateCosines(running, values + offset, inverseLengths + offset, sample, samples, listed, distances);
      } else {
        const row = floats + usize(step) * floatBytes;
        const least = addSquaredDifferences(running, row, load<f32>(row + usize(sample << 2)), floatBytes);
        const reach = sqrt(least) * f32(1 + RELATIVE_MARGIN) + margin;
        found = within(running, floatBytes, reach * reach, listed);
        for (let i = 0; found > 1 && i < found; i++) {
          set(distances, i, euclidean(values, rowBytes, step + 1, sample, getInt(listed, i)));
        }
      }
      if (found > 1) found = keepNearest(listed, distances, found);
      const cells = (step * classes + getInt(classOf, sample)) * classes;
      for (let i = 0; i < found; i++) {
        const cell = cells + getInt(classOf, getInt(listed, i));
        set(confusion, cell, get(confusion, cell) + (found === 1 ? 1 : 1 / f64(found)));
      }
    }
  }
}
