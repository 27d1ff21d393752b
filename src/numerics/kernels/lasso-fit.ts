// One Lasso fit: coordinate descent in a random order, until the duality gap is small enough.
import { COLUMN_BYTES, SAMPLES, Y, column, softThreshold } from './lasso-problem';
import {
  addColumns,
  addFourScaled,
  addScaled,
  bytesOf,
  dot,
  get,
  getInt,
  largestAbsolute,
  padded,
  set,
  setInt,
  sumAbsolute,
} from './vectors';

const MOST_SWEEPS = 100_000;

// The variants that may take a weight. Weights and the gradient are numbered along these.
let MEMBERS: usize = 0;
let COUNT: i32 = 0;
/** Their XᵀX/n, or 0 where they are too many to hold it. */
let GRAM: usize = 0;
/** Their Xᵀy/n. */
let CORRELATIONS: usize = 0;

function member(j: i32): usize {
  return column(getInt(MEMBERS, j));
}

export function restrictFits(members: usize, count: i32, gram: usize, correlations: usize): void {
  MEMBERS = members;
  COUNT = count;
  GRAM = gram;
  CORRELATIONS = correlations;
  const width = padded(count);
  memory.fill(correlations, 0, bytesOf(count));
  if (gram) memory.fill(gram, 0, usize(count) * bytesOf(count));
  for (let j = 0; j < count; j++) {
    set(correlations, j, dot(member(j), Y, COLUMN_BYTES) / f64(SAMPLES));
    for (let k = 0; gram && k <= j; k++) {
      const product = dot(member(j), member(k), COLUMN_BYTES) / f64(SAMPLES);
      set(gram, j * width + k, product);
      set(gram, k * width + j, product);
    }
  }
}

/** out = y − Xw */
export function residualOf(weights: usize, out: usize): void {
  memory.copy(out, Y, COLUMN_BYTES);
  for (let j = 0; j < COUNT; j++) if (get(weights, j) !== 0) addScaled(out, -get(weights, j), member(j), COLUMN_BYTES);
}

/** The state of a SplitMix64 generator (Steele, Lea and Flood, 2014). */
let state: u64 = 0;

function mix(bits: u64): u64 {
  bits = (bits ^ (bits >> 30)) * ((u64(0xbf58476d) << 32) | 0x1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * ((u64(0x94d049bb) << 32) | 0x133111eb);
  return bits ^ (bits >> 31);
}

function nextBits(): u64 {
  state += (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
  return mix(state);
}

function shuffle(order: usize, count: i32): void {
  for (let i = count - 1; i > 0; i--) {
    const other = i32(((nextBits() >> 32) * u64(i + 1)) >> 32);
    const moved = getInt(order, other);
    setInt(order, other, getInt(order, i));
    setInt(order, i, moved);
  }
}

/**
 * Keeps the gradient Xᵀr/n current, so that a weight which stays put costs nothing. Changes wait until there
 * are four, and then go into the gradient in one pass; meanwhile they are added to the one entry that is read.
 */
function sweepByGram(lambda: f64, weights: usize, gradient: usize, order: usize): void {
  const variants = COUNT;
  const bytes = bytesOf(variants);
  const gram = GRAM;
  let waiting = 0;
  let f0: f64 = 0,
    f1: f64 = 0,
    f2: f64 = 0;
  let row0 = gram,
    row1 = gram,
    row2 = gram;
  for (let i = 0; i < variants; i++) {
    const j = getInt(order, i);
    const before = get(weights, j);
    const slope = get(gradient, j) + f0 * get(row0, j) + f1 * get(row1, j) + f2 * get(row2, j);
    const after = softThreshold(before + slope, lambda);
    if (after === before) continue;
    set(weights, j, after);
    const row = gram + usize(j) * bytes;
    if (++waiting === 4) {
      addFourScaled(gradient, f0, row0, f1, row1, f2, row2, before - after, row, bytes);
      waiting = 0;
      f0 = f1 = f2 = 0;
      continue;
    }
    f0 = f1;
    f1 = f2;
    f2 = before - after;
    row0 = row1;
    row1 = row2;
    row2 = row;
  }
  if (waiting > 0) addFourScaled(gradient, f0, row0, f1, row1, f2, row2, 0, gram, bytes);
}

function sweepByResidual(lambda: f64, weights: usize, residual: usize, order: usize): void {
  const share = 1 / f64(SAMPLES);
  for (let i = 0; i < COUNT; i++) {
    const j = getInt(order, i);
    const before = get(weights, j);
    const after = softThreshold(before + share * dot(member(j), residual, COLUMN_BYTES), lambda);
    if (after === before) continue;
    set(weights, j, after);
    addScaled(residual, before - after, member(j), COLUMN_BYTES);
  }
}

/** The gradient and the order over the variants, and the residual over the samples. */
export function fitScratchDoubles(samples: i32, variants: i32): i32 {
  return 2 * padded(variants) + padded(samples);
}

export function seedFit(keyHigh: u32, keyLow: u32, fit: u32): void {
  state = mix(((u64(keyHigh) << 32) | u64(keyLow)) + u64(fit));
}

/** Uniform on (−1, 1). */
export function drawStart(weights: usize): void {
  for (let j = 0; j < COUNT; j++) set(weights, j, f64(nextBits() >> 11) / f64(u64(1) << 52) - 1);
}

/**
 * Descends from `weights` until two gaps are within `allowedGap`: that among the members, and that to `bound`, the dual
 * objective of a point which is feasible for every variant. Returns whether they closed.
 */
export function fitLasso(lambda: f64, allowedGap: f64, bound: f64, weights: usize, scratch: usize): bool {
  const bytes = bytesOf(COUNT);
  const gradient = scratch;
  const order = gradient + bytes;
  const residual = order + bytes;
  const share = 1 / f64(SAMPLES);

  memory.copy(gradient, CORRELATIONS, bytes);
  for (let j = 0; j < COUNT; j++) setInt(order, j, j);
  if (GRAM) addColumns(gradient, -1, weights, GRAM, COUNT, bytes);
  else residualOf(weights, residual);

  for (let sweep = 1; sweep <= MOST_SWEEPS; sweep++) {
    shuffle(order, COUNT);
    if (GRAM) sweepByGram(lambda, weights, gradient, order);
    else sweepByResidual(lambda, weights, residual, order);

    // With r = y − Xw: overlap = rᵀy/n and loss = ‖r‖²/n.
    const overlap = 1 - dot(weights, CORRELATIONS, bytes);
    const loss = GRAM ? overlap - dot(weights, gradient, bytes) : share * dot(residual, residual, COLUMN_BYTES);
    const objective = loss / 2 + lambda * sumAbsolute(weights, bytes);
    if (objective - bound > allowedGap) continue;

    // The dual point is r/n, shrunk until no correlation with it exceeds λ.
    for (let j = 0; !GRAM && j < COUNT; j++) set(gradient, j, share * dot(member(j), residual, COLUMN_BYTES));
    const shrink = min(1, lambda / largestAbsolute(gradient, bytes));
    if (objective - shrink * (overlap - (shrink * loss) / 2) <= allowedGap) return true;
  }
  return false;
}
