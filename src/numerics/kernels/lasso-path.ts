// One fold of cross-validation: the Lasso path on the training samples, and its error on the rest.
// Coordinate descent runs on a small working set, which grows until no other variant wants in.
import { COLUMN_BYTES, SAMPLES, VARIANTS, Y, column, softThreshold } from './lasso-problem';
import { addScaled, bytesOf, dot, get, getInt, padded, set, setInt } from './vectors';

/** A sweep that changes the fitted values' mean square by less than this has converged, as in glmnet. */
const CONVERGED = 1e-7;
const MOST_SWEEPS = 100_000;
const ADMITTED_AT_ONCE = 24;

let inTraining: usize = 0;
/** 1 / the number of training samples. */
let share: f64 = 0;
let members: i32 = 0;
let capacity: i32 = 0;
let rowBytes: usize = 0;

// Over the samples.
let response: usize = 0;
let residual: usize = 0;
let masked: usize = 0;
// Over the variants.
let isMember: usize = 0;
let violators: usize = 0;
let excesses: usize = 0;
// Over the working set. Columns are centred on the training samples.
let variantOf: usize = 0;
let means: usize = 0;
let weights: usize = 0;
let gradient: usize = 0;
let gram: usize = 0;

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
function prune(): void {
  for (let at = members - 1; at >= 0; at--) {
    if (get(weights, at) !== 0) continue;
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
function findViolators(lambda: f64): i32 {
  mask(residual, 0);
  let count = 0;
  for (let j = 0; j < VARIANTS; j++) {
    if (getInt(isMember, j)) continue;
    const excess = share * abs(dot(column(j), masked, COLUMN_BYTES)) - lambda;
    // A copy of a member sits at λ too, give or take the descent's own slack.
    if (excess <= 0 || excess * excess <= CONVERGED) continue;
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

/** For the arrays declared above. `isMember` and `violators` are i32, and share one vector of doubles. */
export function foldScratchDoubles(samples: i32, variants: i32, room: i32): i32 {
  return 3 * padded(samples) + 2 * padded(variants) + (4 + room) * padded(room);
}

/**
 * Adds the held-out squared error at each λ to `errors`. Returns the λs done: fewer than `count`
 * only if the model outgrew `room` variants.
 */
export function validateFold(
  training: usize,
  lambdas: usize,
  count: i32,
  errors: usize,
  room: i32,
  scratch: usize,
): i32 {
  inTraining = training;
  capacity = room;
  rowBytes = bytesOf(room);
  members = 0;
  response = scratch;
  residual = response + COLUMN_BYTES;
  masked = residual + COLUMN_BYTES;
  isMember = masked + COLUMN_BYTES;
  violators = isMember + bytesOf(VARIANTS) / 2;
  excesses = isMember + bytesOf(VARIANTS);
  variantOf = excesses + bytesOf(VARIANTS);
  means = variantOf + rowBytes;
  weights = means + rowBytes;
  gradient = weights + rowBytes;
  gram = gradient + rowBytes;
  memory.fill(scratch, 0, gram - scratch);

  share = 1 / dot(training, training, COLUMN_BYTES);
  const mean = share * dot(Y, training, COLUMN_BYTES);
  for (let i = 0; i < SAMPLES; i++) set(response, i, get(Y, i) - mean);

  for (let k = 0; k < count; k++) {
    const lambda = get(lambdas, k);
    while (true) {
      descend(lambda);
      updateResidual();
      const found = findViolators(lambda);
      if (found === 0) break;
      if (members + ADMITTED_AT_ONCE > capacity) prune();
      if (members === capacity) return k;
      admitWorst(found);
    }
    prune();
    mask(residual, 0);
    set(errors, k, get(errors, k) + dot(residual, residual, COLUMN_BYTES) - dot(masked, masked, COLUMN_BYTES));
  }
  return count;
}
