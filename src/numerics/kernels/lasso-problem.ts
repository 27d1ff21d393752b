// The problem that the Lasso kernels work on: minimise ‖y − Xw‖²/2n + λ‖w‖₁, where y and the
// columns of X have mean 0 and variance 1.
import { bytesOf, dot, largestAbsolute, set } from './vectors';

export let X: usize = 0;
export let Y: usize = 0;
/** XᵀX/n, or 0 where there are too many variants to hold it. */
export let GRAM: usize = 0;
/** Xᵀy/n. */
export let CORRELATIONS: usize = 0;
export let SAMPLES: i32 = 0;
export let VARIANTS: i32 = 0;
export let COLUMN_BYTES: usize = 0;
/** The least objective seen for this response: an upper bound on the optimum. */
export let BEST_OBJECTIVE: f64 = 0;

export function setLassoDesign(x: usize, samples: i32, stride: i32, variants: i32, gram: usize): void {
  X = x;
  SAMPLES = samples;
  COLUMN_BYTES = bytesOf(stride);
  VARIANTS = variants;
  GRAM = gram;
}

/** Returns the smallest λ at which w = 0. */
export function setLassoResponse(y: usize, correlations: usize): f64 {
  Y = y;
  CORRELATIONS = correlations;
  BEST_OBJECTIVE = 0.5;
  correlateWith(y, 1 / f64(SAMPLES), correlations);
  return largestAbsolute(correlations, bytesOf(VARIANTS));
}

export function noteObjective(objective: f64): void {
  BEST_OBJECTIVE = min(BEST_OBJECTIVE, objective);
}

export function column(variant: i32): usize {
  return X + usize(variant) * COLUMN_BYTES;
}

/** out = factor · Xᵀ·vector */
export function correlateWith(vector: usize, factor: f64, out: usize): void {
  for (let j = 0; j < VARIANTS; j++) set(out, j, factor * dot(column(j), vector, COLUMN_BYTES));
}

export function softThreshold(value: f64, lambda: f64): f64 {
  const excess = abs(value) - lambda;
  return excess > 0 ? copysign(excess, value) : 0;
}
