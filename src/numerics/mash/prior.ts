// Learns mash's prior from a study: its patterns of sharing and its scales, and the correlation of the errors.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { rowOf } from '../algebra/vectors';
import type { Estimates } from './model';

/** Besides independent effects, those that are equally correlated between all contexts, up to equal effects. */
const CORRELATIONS = [0, 0.25, 0.5, 0.75, 1];
const COMPONENTS_OF_LEADS = 5;

function matrixOf(size: number, entry: (i: number, j: number) => number): Float64Array {
  return Float64Array.from({ length: size * size }, (_, at) => entry(Math.floor(at / size), at % size));
}

/** Σ xxᵀ over some rows, with 0 for a missing value. `weightOf` takes a row's sum of squares. */
function outerProducts(rows: Float64Array, size: number, weightOf: (squares: number) => number): Float64Array {
  const sums = new Float64Array(size * size);
  for (let row = 0; row * size < rows.length; row++) {
    const x = rowOf(rows, row, size).map((value) => value || 0);
    const weight = weightOf(x.reduce((sum, value) => sum + value * value, 0));
    for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) sums[i * size + j] += weight * x[i] * x[j];
  }
  return sums;
}

/** V, from the z scores of null tests. */
export function errorCorrelation(nullScores: Float64Array, size: number): Float64Array {
  const sums = outerProducts(nullScores, size, () => 1);
  return matrixOf(size, (i, j) =>
    i === j ? 1 : sums[i * size + j] / Math.sqrt(sums[i * size + i] * sums[j * size + j]) || 0,
  );
}

/** The covariance of the leads' effects, its leading components each alone, and those together. Every lead counts alike. */
function patternsOfLeads({ effects }: Estimates, size: number): Float64Array[] {
  if (effects.length < size * size) return [];
  const covariance = outerProducts(effects, size, (squares) => (squares > 0 ? 1 / squares : 0));
  const { realEigenvalues: values, eigenvectorMatrix: vectors } = new EigenvalueDecomposition(
    Matrix.from1DArray(size, size, [...covariance]),
    { assumeSymmetric: true },
  );
  const leading = [...values.keys()]
    .sort((a, b) => values[b] - values[a])
    .slice(0, Math.min(COMPONENTS_OF_LEADS, size - 1));
  const spannedBy = (components: number[]): Float64Array =>
    matrixOf(size, (i, j) => components.reduce((sum, k) => sum + values[k] * vectors.get(i, k) * vectors.get(j, k), 0));
  return [covariance, ...leading.map((k) => spannedBy([k])), ...(leading.length > 1 ? [spannedBy(leading)] : [])];
}

/** Each has a largest variance of 1. */
export function patternsFor(leads: Estimates, size: number): Float64Array[] {
  const canonical = [
    ...CORRELATIONS.map((correlation) => matrixOf(size, (i, j) => (i === j ? 1 : correlation))),
    ...Array.from({ length: size }, (_, only) => matrixOf(size, (i, j) => Number(i === only && j === only))),
  ];
  return [...canonical, ...patternsOfLeads(leads, size)].flatMap((pattern) => {
    const largest = Math.max(...pattern);
    return largest > 0 ? [pattern.map((entry) => entry / largest)] : [];
  });
}

/** Variances that double, from that of an effect too small to see up to that of twice the largest effect. */
export function scalesFor({ effects, errors }: Estimates): number[] {
  let [least, most] = [Infinity, 0];
  errors.forEach((error, at) => {
    if (error > 0) [least, most] = [Math.min(least, error), Math.max(most, error, Math.abs(effects[at]))];
  });
  const scales = [4 * most * most];
  while (scales[0] > (least * least) / 25) scales.unshift(scales[0] / 2);
  return scales;
}
