// Cross-validation: each fold's Lasso path on its training samples, and its error on the rest. Coordinate descent runs on
// a small working set, which grows until no other variant wants in. The folds go in step, so one pass over X serves all.
import { FOLDS } from '../layouts/lasso';
import { COLUMN_BYTES, SAMPLES, VARIANTS, Y, column, softThreshold } from './lasso-problem';
import { addScaled, bytesOf, dot, get, getInt, padded, set, setInt } from './vectors';

/** A sweep that changes the fitted values' mean square by less than this has converged, as in glmnet. */
const CONVERGED = 1e-7;
const MOST_SWEEPS = 100_000;
const ADMITTED_AT_ONCE = 12;
/** A member with no weight stays while its gradient is this share of λ, since it is likely to want in again. */
const STAYS_ABOVE = 0.9;

let capacity: i32 = 0;
let rowBytes: usize = 0;
/** X in single precision, which is enough to see who wants in. */
let singles: usize = 0;
let firstFold: usize = 0;
let masked: usize = 0;
let violators: usize = 0;
let excesses: usize = 0;
/** Floats, a row for each fold: its training residuals over their number; and their products with X. */
let residuals: usize = 0;
let slopes: usize = 0;

// The rest are those of the fold that has been entered.
let header: usize = 0;
/** 1 / the number of training samples. */
let share: f64 = 0;
let members: i32 = 0;

// Over the samples.
let inTraining: usize = 0;
let response: usize = 0;
let residual: usize = 0;
// Over the variants.
let isMember: usize = 0;
// Over the working set. Columns are centred on the training samples.
let variantOf: usize = 0;
let means: usize = 0;
let weights: usize = 0;
let gradient: usize = 0;
let gram: usize = 0;

function foldDoubles(samples: i32, variants: i32, room: i32): i32 {
  return 4 + 3 * padded(samples) + padded(variants) + (4 + room) * padded(room);
}

export function foldScratchDoubles(samples: i32, variants: i32, room: i32): i32 {
  return (
    FOLDS * (foldDoubles(samples, variants, room) + padded(samples) + padded(variants + 1)) +
    padded(samples) +
    2 * padded(variants)
  );
}

function enter(fold: i32): void {
  if (header) setInt(header, 2, members);
  header = firstFold + usize(fold * foldDoubles(SAMPLES, VARIANTS, capacity)) * 8;
  share = get(header, 0);
  members = getInt(header, 2);
  inTraining = header + 32;
  response = inTraining + COLUMN_BYTES;
  residual = response + COLUMN_BYTES;
  isMember = residual + COLUMN_BYTES;
  variantOf = isMember + bytesOf(VARIANTS);
  means = variantOf + rowBytes;
  weights = means + rowBytes;
  gradient = weights + rowBytes;
  gram = gradient + rowBytes;
}

export function lambdaGrid(largest: f64, ratio: f64, count: i32, out: usize): void {
  for (let k = 0; k < count; k++) set(out, k, largest * Math.pow(ratio, f64(k) / f64(count - 1)));
}

/** masked = vector − offset on the training samples, and 0 elsewhere. */
function mask(vector: usize, offset: f64): void {
  for (let i = 0; i < SAMPLES; i++) set(masked, i, (get(vector, i) - offset) * get(inTraining, i));
}

function admit(variant: i32): void {
  const at = members++;
  const mean = share * dot(column(variant), inTraining, COLUMN_BYTES);
  setInt(isMember, variant, 1);
  setInt(variantOf, at, variant);
  set(means, at, mean);
  set(weights, at, 0);
  mask(column(variant), mean);
  set(gradient, at, share * dot(masked, residual, COLUMN_BYTES));
  for (let other = 0; other <= at; other++) {
    const product = share * dot(masked, column(getInt(variantOf, other)), COLUMN_BYTES);
    set(gram + usize(at) * rowBytes, other, product);
    set(gram + usize(other) * rowBytes, at, product);
  }
}

/** Drops the members whose weight is zero, so that the set stays near the size of the model. */
function prune(staysAbove: f64): void {
  for (let at = members - 1; at >= 0; at--) {
    if (get(weights, at) !== 0 || abs(get(gradient, at)) > staysAbove) continue;
    const last = --members;
    setInt(isMember, getInt(variantOf, at), 0);
    setInt(variantOf, at, getInt(variantOf, last));
    set(means, at, get(means, last));
    set(weights, at, get(weights, last));
    set(gradient, at, get(gradient, last));
    memory.copy(gram + usize(at) * rowBytes, gram + usize(last) * rowBytes, bytesOf(last + 1));
    for (let other = 0; other < last; other++) {
      const row = gram + usize(other) * rowBytes;
      set(row, at, get(row, last));
    }
  }
}

function descend(lambda: f64): void {
  const count = members;
  const bytes = bytesOf(count);
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    let largestChange: f64 = 0;
    for (let at = 0; at < count; at++) {
      const row = gram + usize(at) * rowBytes;
      const variance = get(row, at);
      const before = get(weights, at);
      const after = softThreshold(before * variance + get(gradient, at), lambda) * (1 / variance);
      if (after === before) continue;
      set(weights, at, after);
      addScaled(gradient, before - after, row, bytes);
      const change = variance * (after - before) * (after - before);
      if (change > largestChange) largestChange = change;
    }
    if (largestChange < CONVERGED) return;
  }
}

/** The residuals of all the samples, held out or not. */
function updateResidual(): void {
  memory.copy(residual, response, COLUMN_BYTES);
  let intercept: f64 = 0;
  for (let at = 0; at < members; at++) {
    const weight = get(weights, at);
    if (weight === 0) continue;
    addScaled(residual, -weight, column(getInt(variantOf, at)), COLUMN_BYTES);
    intercept += weight * get(means, at);
  }
  for (let i = 0; i < SAMPLES; i++) set(residual, i, get(residual, i) + intercept);
}

/** Finds the outsiders that break the optimality condition |xᵀr|/n ≤ λ, and counts them. */
function findViolators(fold: i32, lambda: f64): i32 {
  const own = slopes + usize(fold) * (bytesOf(VARIANTS + 1) >> 1);
  let count = 0;
  for (let j = 0; j < VARIANTS; j++) {
    const excess = f64(abs(load<f32>(own + usize(j << 2)))) - lambda;
    // A copy of a member sits at λ too, give or take the descent's own slack.
    if (excess <= 0 || excess * excess <= CONVERGED || getInt(isMember, j)) continue;
    setInt(violators, count, j);
    set(excesses, count++, excess);
  }
  return count;
}

/** Only the worst are admitted: once they have weight, most of their linked neighbours lose interest. */
function admitWorst(count: i32): void {
  for (let left = min(count, ADMITTED_AT_ONCE); left > 0 && members < capacity; left--) {
    let worst = 0;
    for (let k = 1; k < count; k++) if (get(excesses, k) > get(excesses, worst)) worst = k;
    set(excesses, worst, 0);
    admit(getInt(violators, worst));
  }
}

function total(lanes: v128): f32 {
  const halves = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** slopes = Xᵀ·residuals, for two variants and all five folds at a time. */
function correlateFolds(): void {
  const bytes = COLUMN_BYTES >> 1;
  const apart = bytesOf(VARIANTS + 1) >> 1;
  for (let j = 0; j < VARIANTS; j += 2) {
    let a0 = f32x4.splat(0);
    let a1 = a0,
      a2 = a0,
      a3 = a0,
      a4 = a0,
      b0 = a0,
      b1 = a0,
      b2 = a0,
      b3 = a0,
      b4 = a0;
    let x = singles + usize(j) * bytes;
    for (let r = residuals, end = x + bytes; x < end; x += 16, r += 16 * FOLDS) {
      const a = v128.load(x);
      const b = v128.load(x + bytes);
      a0 = f32x4.add(a0, f32x4.mul(a, v128.load(r)));
      b0 = f32x4.add(b0, f32x4.mul(b, v128.load(r)));
      a1 = f32x4.add(a1, f32x4.mul(a, v128.load(r, 16)));
      b1 = f32x4.add(b1, f32x4.mul(b, v128.load(r, 16)));
      a2 = f32x4.add(a2, f32x4.mul(a, v128.load(r, 32)));
      b2 = f32x4.add(b2, f32x4.mul(b, v128.load(r, 32)));
      a3 = f32x4.add(a3, f32x4.mul(a, v128.load(r, 48)));
      b3 = f32x4.add(b3, f32x4.mul(b, v128.load(r, 48)));
      a4 = f32x4.add(a4, f32x4.mul(a, v128.load(r, 64)));
      b4 = f32x4.add(b4, f32x4.mul(b, v128.load(r, 64)));
    }
    const out = slopes + usize(j << 2);
    storeTotals(out, a0, b0);
    storeTotals(out + apart, a1, b1);
    storeTotals(out + 2 * apart, a2, b2);
    storeTotals(out + 3 * apart, a3, b3);
    storeTotals(out + 4 * apart, a4, b4);
  }
}

function storeTotals(out: usize, first: v128, second: v128): void {
  store<f32>(out, total(first));
  store<f32>(out, total(second), 4);
}

/** Descends, and leaves the fold's training residuals where `correlateFolds` reads them: four samples of each fold in turn. */
function settle(fold: i32, lambda: f64): void {
  descend(lambda);
  updateResidual();
  for (let i = 0; i < SAMPLES; i++) {
    store<f32>(
      residuals + usize(((i >> 2) * FOLDS + fold) * 16 + (i & 3) * 4),
      f32(share * get(residual, i) * get(inTraining, i)),
    );
  }
}

/** `foldOf` gives each sample's fold. `x` has one more column than there are variants. */
export function startFolds(foldOf: usize, x: usize, room: i32, scratch: usize): void {
  singles = x;
  capacity = room;
  rowBytes = bytesOf(room);
  masked = scratch;
  violators = masked + COLUMN_BYTES;
  excesses = violators + bytesOf(VARIANTS);
  residuals = excesses + bytesOf(VARIANTS);
  slopes = residuals + usize(FOLDS) * COLUMN_BYTES;
  firstFold = slopes + usize(FOLDS) * bytesOf(VARIANTS + 1);
  memory.fill(scratch, 0, firstFold - scratch);
  header = 0;
  for (let fold = 0; fold < FOLDS; fold++) {
    enter(fold);
    memory.fill(header, 0, gram - header);
    members = 0;
    for (let i = 0; i < SAMPLES; i++) set(inTraining, i, f64(getInt(foldOf, i) !== fold));
    share = 1 / dot(inTraining, inTraining, COLUMN_BYTES);
    set(header, 0, share);
    const mean = share * dot(Y, inTraining, COLUMN_BYTES);
    for (let i = 0; i < SAMPLES; i++) set(response, i, get(Y, i) - mean);
    memory.copy(residual, response, COLUMN_BYTES);
  }
}

/** Takes every fold on to a smaller λ, and gives each one's held-out squared error. False if a model outgrew its room. */
export function stepFolds(lambda: f64, errors: usize): bool {
  // Who would want in at the last residuals is a good guess, and often spares a pass.
  for (let fold = 0; fold < FOLDS; fold++) {
    enter(fold);
    admitWorst(findViolators(fold, lambda));
    settle(fold, lambda);
  }
  for (let isSettled = false; !isSettled;) {
    correlateFolds();
    isSettled = true;
    for (let fold = 0; fold < FOLDS; fold++) {
      enter(fold);
      const found = findViolators(fold, lambda);
      if (found === 0) continue;
      if (members + ADMITTED_AT_ONCE > capacity) prune(Infinity);
      if (members === capacity) return false;
      admitWorst(found);
      settle(fold, lambda);
      isSettled = false;
    }
  }
  for (let fold = 0; fold < FOLDS; fold++) {
    enter(fold);
    prune(STAYS_ABOVE * lambda);
    mask(residual, 0);
    set(errors, fold, dot(residual, residual, COLUMN_BYTES) - dot(masked, masked, COLUMN_BYTES));
  }
  return true;
}
