// Leave-one-out nearest neighbours on the first 1, 2, 3… genes. One sample's distances to all the others are grown gene by
// gene, so no matrix of distances is ever held. Euclidean ones are grown from values rounded to a byte, which bounds each from
// below, and the few samples that could be nearest are measured in doubles.
import { get, getInt, set, setInt } from './vectors';

const TIE = 1e-12;
/** Of 16-bit distances: 64 samples. */
const BLOCK_BYTES: usize = 128;
const LARGEST_LEVEL = 127;
const FARTHEST = 65_535;

let steps: i32 = 0;
let samples: i32 = 0;
/** The values, with a row for each sample. */
let bySample: usize = 0;
/** For each other sample: its squared distance in doubles, and over how many genes that is. */
let exactSums: usize = 0;
let exactGenes: usize = 0;

function grown(distances: v128, levels: v128, own: v128): v128 {
  const difference = i16x8.sub(levels, own);
  return i16x8.add_sat_u(distances, i16x8.mul(difference, difference));
}

/** Grows 32 distances, and gives their least, lane by lane. With more at once, the registers run out. */
function growHalfBlock(distances: usize, levels: usize, own: v128): v128 {
  const a = grown(v128.load(distances), v128.load(levels), own);
  v128.store(distances, a);
  const b = grown(v128.load(distances, 16), v128.load(levels, 16), own);
  v128.store(distances, b, 16);
  const c = grown(v128.load(distances, 32), v128.load(levels, 32), own);
  v128.store(distances, c, 32);
  const d = grown(v128.load(distances, 48), v128.load(levels, 48), own);
  v128.store(distances, d, 48);
  return i16x8.min_u(i16x8.min_u(a, b), i16x8.min_u(c, d));
}

/** distances += (levels − own)². Leaves each block's least in `minima`, lane by lane, and returns the least of all. */
function addSquaredDifferences(distances: usize, levels: usize, level: i16, bytes: usize, minima: usize): i32 {
  const own = i16x8.splat(level);
  let least = i16x8.splat(-1);
  for (const end = distances + bytes; distances < end; distances += BLOCK_BYTES, levels += BLOCK_BYTES, minima += 16) {
    const ofBlock = i16x8.min_u(growHalfBlock(distances, levels, own), growHalfBlock(distances + 64, levels + 64, own));
    v128.store(minima, ofBlock);
    least = i16x8.min_u(least, ofBlock);
  }
  least = i16x8.min_u(least, v128.shuffle<u32>(least, least, 2, 3, 0, 1));
  least = i16x8.min_u(least, v128.shuffle<u32>(least, least, 1, 0, 3, 2));
  return min(i32(i16x8.extract_lane_u(least, 0)), i32(i16x8.extract_lane_u(least, 1)));
}

function lanesWithin(at: usize, limits: v128): u64 {
  return u64(
    i8x16.bitmask(i8x16.narrow_i16x8_s(i16x8.le_u(v128.load(at), limits), i16x8.le_u(v128.load(at, 16), limits))),
  );
}

/** Lists up to `most` of the other samples that are at most `limit` away, and counts them. */
function within(distances: usize, minima: usize, limit: i32, sample: i32, most: i32, out: usize): i32 {
  const limits = i16x8.splat(i16(limit));
  let count = 0;
  for (let first = 0; first < samples && count < most; first += 64, minima += 16) {
    if (!v128.any_true(i16x8.le_u(v128.load(minima), limits))) continue;
    const block = distances + usize(first << 1);
    let lanes =
      lanesWithin(block, limits) |
      (lanesWithin(block + 32, limits) << 16) |
      (lanesWithin(block + 64, limits) << 32) |
      (lanesWithin(block + 96, limits) << 48);
    for (; lanes; lanes &= lanes - 1) {
      const other = first + i32(ctz(lanes));
      setInt(out, count, other);
      count += i32(other !== sample) & i32(other < samples);
    }
  }
  return count;
}

function euclidean(sample: i32, other: i32, genes: i32): f64 {
  let sum = get(exactSums, other);
  for (let gene = getInt(exactGenes, other); gene < genes; gene++) {
    const difference = get(bySample, sample * steps + gene) - get(bySample, other * steps + gene);
    sum += difference * difference;
  }
  set(exactSums, other, sum);
  setInt(exactGenes, other, genes);
  return sqrt(sum);
}

/** Of the `count` listed samples, keeps those that tie for the least of their `distances`, and counts them. */
function keepNearest(listed: usize, distances: usize, count: i32): i32 {
  let least = Infinity;
  for (let i = 0; i < count; i++) if (get(distances, i) < least) least = get(distances, i);
  let kept = 0;
  for (let i = 0; i < count; i++) if (get(distances, i) <= least + TIE) setInt(listed, kept++, getInt(listed, i));
  return kept;
}

/** products += own · values. Lists every other sample, with its 1 − cosine in `distances`. */
function updateCosines(
  products: usize,
  values: usize,
  inverseLengths: usize,
  sample: i32,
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

/** The length of a row over the samples, which are read 64 at a time. */
export function voteStride(count: i32): i32 {
  return (count + 63) & ~63;
}

/** Six rows of doubles; and for each gene, one of doubles and one of levels. */
export function voteScratchDoubles(count: i32, genes: i32): i32 {
  const stride = voteStride(count);
  return 6 * stride + genes * (stride + (stride >> 2));
}

/** Rounds the values to levels, as fine as leaves a typical distance over all the genes in 16 bits. Returns the levels in a unit. */
function roundToLevels(values: usize, stride: i32, levels: usize): f64 {
  let sum: f64 = 0;
  for (let i = 0; i < steps * stride; i++) sum += abs(get(values, i));
  const scale = min<f64>(24, 136 / sqrt(f64(steps))) / max(TIE, sum / f64(steps * samples));
  for (let step = 0; step < steps; step++) {
    for (let i = 0; i < samples; i++) {
      const value = get(values, step * stride + i);
      set(bySample, i * steps + step, value);
      store<i16>(
        levels + usize((step * stride + i) << 1),
        i16(max<f64>(-LARGEST_LEVEL, min<f64>(LARGEST_LEVEL, nearest(scale * value)))),
      );
    }
  }
  return scale;
}

/**
 * Rows are `voteStride` long, and `values` has one for each of the `genes`. So has
 * `inverseLengths`, for the cosine: 1 / each sample's length so far, or 0. Without it the distance is Euclidean.
 * Adds each sample's vote to confusion[step][its class][its neighbour's class].
 */
export function countVotes(
  values: usize,
  inverseLengths: usize,
  genes: i32,
  classOf: usize,
  count: i32,
  classes: i32,
  scratch: usize,
  confusion: usize,
): void {
  steps = genes;
  samples = count;
  const stride = voteStride(samples);
  const rowBytes = usize(stride << 3);
  const levelBytes = rowBytes >> 2;
  exactSums = scratch;
  exactGenes = exactSums + rowBytes;
  const running = exactGenes + (rowBytes >> 1);
  const minima = running + rowBytes;
  const listed = minima + rowBytes;
  const distances = listed + rowBytes;
  bySample = distances + rowBytes;
  const levels = bySample + usize(steps) * rowBytes;
  const scale = roundToLevels(values, stride, levels);

  for (let sample = 0; sample < samples; sample++) {
    memory.fill(scratch, 0, running + (inverseLengths ? rowBytes : levelBytes) - scratch);
    if (!inverseLengths) {
      store<u16>(running + usize(sample << 1), FARTHEST);
      for (let i = samples; i < stride; i++) store<u16>(running + usize(i << 1), FARTHEST);
    }
    for (let step = 0; step < steps; step++) {
      let found = samples - 1;
      if (inverseLengths) {
        const offset = usize(step) * rowBytes;
        updateCosines(running, values + offset, inverseLengths + offset, sample, listed, distances);
      } else if (found > 0) {
        const row = levels + usize(step) * levelBytes;
        const least = addSquaredDifferences(running, row, load<i16>(row + usize(sample << 1)), levelBytes, minima);
        // The last step's nearest sample is usually still the nearest.
        if (step === 0 || i32(load<u16>(running + usize(getInt(listed, 0) << 1))) > least) {
          within(running, minima, least, sample, 1, listed);
        }
        // Rounding moves each gene's difference by at most one level, and the cap on levels only shortens it.
        const reach = scale * (euclidean(sample, getInt(listed, 0), step + 1) + TIE) + sqrt(f64(step + 1));
        found = within(running, minima, i32(min<f64>(FARTHEST, reach * reach + 1)), sample, samples, listed);
        for (let i = 0; found > 1 && i < found; i++) set(distances, i, euclidean(sample, getInt(listed, i), step + 1));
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
