// The problem that the Lasso kernels work on: minimise ‖y − Xw‖²/2n + λ‖w‖₁, where y and the
// columns of X have mean 0 and variance 1.
import { bytesOf } from './vectors';

export let X: usize = 0;
export let Y: usize = 0;
export let SAMPLES: i32 = 0;
export let VARIANTS: i32 = 0;
export let COLUMN_BYTES: usize = 0;

export function setLassoProblem(x: usize, y: usize, samples: i32, variants: i32): void {
  X = x;
  Y = y;
  SAMPLES = samples;
  COLUMN_BYTES = bytesOf(samples);
  VARIANTS = variants;
}

export function column(variant: i32): usize {
  return X + usize(variant) * COLUMN_BYTES;
}

export function softThreshold(value: f64, lambda: f64): f64 {
  const excess = abs(value) - lambda;
  return excess > 0 ? copysign(excess, value) : 0;
}
