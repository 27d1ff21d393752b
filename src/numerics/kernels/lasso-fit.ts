// One Lasso fit: coordinate descent from a random start, until the duality gap is small enough.
import {
  BEST_OBJECTIVE,
  COLUMN_BYTES,
  CORRELATIONS,
  GRAM,
  SAMPLES,
  VARIANTS,
  Y,
  column,
  correlateWith,
  noteObjective,
  softThreshold,
} from './lasso-problem';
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
  const variants = VARIANTS;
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
  for (let i = 0; i < VARIANTS; i++) {
    const j = getInt(order, i);
    const before = get(weights, j);
    const after = softThreshold(before + share * dot(column(j), residual, COLUMN_BYTES), lambda);
    if (after === before) continue;
    set(weights, j, after);
    addScaled(residual, before - after, column(j), COLUMN_BYTES);
  }
}

/** The gradient and the order over the variants, and the residual over the samples. */
export function fitScratchDoubles(samples: i32, variants: i32): i32 {
  return 2 * padded(variants) + padded(samples);
}

/** Returns the sweeps taken, or −1 if the gap never closed. */
export function fitLasso(
  lambda: f64,
  allowedGap: f64,
  keyHigh: u32,
  keyLow: u32,
  fit: u32,
  weights: usize,
  scratch: usize,
): i32 {
  const bytes = bytesOf(VARIANTS);
  const gradient = scratch;
  const order = gradient + bytes;
  const residual = order + bytes;
  const share = 1 / f64(SAMPLES);

  state = mix(((u64(keyHigh) << 32) | u64(keyLow)) + u64(fit));
  memory.copy(gradient, CORRELATIONS, bytes);
  memory.copy(residual, Y, COLUMN_BYTES);
  for (let j = 0; j < VARIANTS; j++) {
    const start = f64(nextBits() >> 11) / f64(u64(1) << 52) - 1;
    set(weights, j, start);
    setInt(order, j, j);
  }
  if (GRAM) addColumns(gradient, -1, weights, GRAM, VARIANTS, bytes);
  else addColumns(residual, -1, weights, column(0), VARIANTS, COLUMN_BYTES);

  for (let sweep = 1; sweep <= MOST_SWEEPS; sweep++) {
    shuffle(order, VARIANTS);
    if (GRAM) sweepByGram(lambda, weights, gradient, order);
    else sweepByResidual(lambda, weights, residual, order);

    // With r = y − Xw: overlap = rᵀy/n and loss = ‖r‖²/n.
    const overlap = 1 - dot(weights, CORRELATIONS, bytes);
    const loss = GRAM ? overlap - dot(weights, gradient, bytes) : share * dot(residual, residual, COLUMN_BYTES);
    const objective = loss / 2 + lambda * sumAbsolute(weights, bytes);
    noteObjective(objective);
    // The gap is at least the distance to any objective seen, which spares a pass over X.
    if (objective - BEST_OBJECTIVE > allowedGap) continue;

    // The dual point is r/n, shrunk until no correlation with it exceeds λ.
    if (!GRAM) correlateWith(residual, share, gradient);
    const shrink = min(1, lambda / largestAbsolute(gradient, bytes));
    if (objective - shrink * (overlap - (shrink * loss) / 2) <= allowedGap) return sweep;
  }
  return -1;
}
