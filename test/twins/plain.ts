// Textbook arithmetic on plain arrays, sharing no code with the product.
import { Matrix, SingularValueDecomposition } from 'ml-matrix';

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const mean = (values) => sum(values) / values.length;
export const dot = (a, b) => sum(a.map((value, i) => value * b[i]));

export function standardised(values) {
  const centre = mean(values);
  const deviation = Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
  return values.map((value) => (value - centre) / deviation);
}

export const pearson = (a, b) => dot(standardised(a), standardised(b)) / a.length;

export function meanFilled(values) {
  const centre = mean(values.filter((value) => !Number.isNaN(value)));
  return values.map((value) => (Number.isNaN(value) ? centre : value));
}

/** Least squares of y on the columns, which may be collinear. */
export function leastSquares(columns, y) {
  const svd = new SingularValueDecomposition(new Matrix(columns).transpose(), { autoTranspose: true });
  const kept = svd.diagonal.map((value, k) => ({ value, k })).filter(({ value }) => value > 1e-9 * svd.diagonal[0]);
  const along = kept.map(({ value, k }) => dot(svd.leftSingularVectors.getColumn(k), y) / value);
  const coefficients = columns.map((_, j) =>
    sum(kept.map(({ k }, i) => svd.rightSingularVectors.get(j, k) * along[i])),
  );
  const residuals = y.map((value, i) => value - sum(columns.map((column, j) => column[i] * coefficients[j])));
  return { coefficients, residuals, rss: dot(residuals, residuals), rank: kept.length };
}

export function plainBenjaminiHochberg(p) {
  const sorted = p.toSorted((a, b) => a - b);
  const q = new Map();
  for (let rank = p.length, least = 1; rank >= 1; rank--) {
    least = Math.min(least, (sorted[rank - 1] * p.length) / rank);
    q.set(sorted[rank - 1], least);
  }
  return p.map((value) => q.get(value));
}
