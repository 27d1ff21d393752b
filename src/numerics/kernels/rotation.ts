// For the mixed model: an eigendecomposition, and products with its vectors.
import { likelyCommonest } from './scan-terms';
import { addFourScaled, addScaled, bytesOf, get } from './vectors';

/** (a, b) ← (c·a − s·b, s·a + c·b) */
export function rotatePair(a: usize, b: usize, c: f64, s: f64, bytes: usize): void {
  const cosine = f64x2.splat(c);
  const sine = f64x2.splat(s);
  for (const end = a + bytes; a < end; a += 16, b += 16) {
    const x = v128.load(a);
    const y = v128.load(b);
    v128.store(a, f64x2.sub(f64x2.mul(cosine, x), f64x2.mul(sine, y)));
    v128.store(b, f64x2.add(f64x2.mul(sine, x), f64x2.mul(cosine, y)));
  }
}

/**
 * out = Σ values[i] · row i, for rows that sum to zero. So the commonest value can be taken from all, which leaves a
 * variant few rows to add. `weights` and `addresses` are scratch, with a double for each row.
 */
export function combineRows(
  rows: usize,
  count: i32,
  stride: i32,
  values: usize,
  weights: usize,
  addresses: usize,
  out: usize,
): void {
  const bytes = bytesOf(stride);
  const commonest = likelyCommonest(values, count);
  let used: usize = 0;
  for (let i = 0; i < count; i++) {
    const weight = get(values, i) - commonest;
    store<f64>(weights + used, weight);
    store<u32>(addresses + used, rows + usize(i) * bytes);
    used += usize(weight !== 0) << 3;
  }
  memory.fill(out, 0, bytes);
  const end = weights + used;
  for (; weights + 32 <= end; weights += 32, addresses += 32) {
    addFourScaled(
      out,
      load<f64>(weights),
      load<u32>(addresses),
      load<f64>(weights, 8),
      load<u32>(addresses, 8),
      load<f64>(weights, 16),
      load<u32>(addresses, 16),
      load<f64>(weights, 24),
      load<u32>(addresses, 24),
      bytes,
    );
  }
  for (; weights < end; weights += 8, addresses += 8) addScaled(out, load<f64>(weights), load<u32>(addresses), bytes);
}
