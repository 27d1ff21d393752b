// Learns mash's prior from a study: its patterns of sharing, its scales, and their weights.
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { rowOf } from '../algebra/vectors';
import { indicesWhere } from '../arrays/indices';
import { portable } from '../statistics/elementary';
import { componentCount, likelihoodsOf, type Estimates, type MashModel } from './model';

/** Besides independent effects, those that are equally correlated between all contexts, up to equal effects. */
const CORRELATIONS = [0, 0.25, 0.5, 0.75, 1];
const COMPONENTS_OF_LEADS = 5;
/** The null counts as having been seen this many more times, as in mashr. */
const NULL_PENALTY = 9;
const EM = { mostCycles: 60, leastGain: 1e-5, leastCount: 1e-7 };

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

/**
 * The weights that maximise Σ_j c_j log Σ_k L_jk π_k, where c are the `counts`. They are found by EM, with the
 * extrapolation of Varadhan and Roland (2008). A component whose weight has all but gone is dropped.
 */
export function fitWeights(model: MashModel, estimates: Estimates, counts: Float64Array): Float64Array {
  const [all, { log, exp }] = [componentCount(model), portable()];
  const total = counts.reduce((sum, count) => sum + count, NULL_PENALTY);
  let likelihoods = likelihoodsOf(model, estimates);
  let components = indicesWhere(all, () => true);
  let weights: Float64Array = new Float64Array(all).fill(1 / all);

  /** `gain` is by how much the best component's gradient exceeds the mixture's, which is 0 at the maximum. */
  function step(from: Float64Array): { next: Float64Array; gain: number } {
    const width = from.length;
    const gradient = new Float64Array(width);
    for (let test = 0, at = 0; test < counts.length; test++, at += width) {
      let density = 0;
      for (let k = 0; k < width; k++) density += likelihoods[at + k] * from[k];
      const weight = counts[test] / density / total;
      for (let k = 0; k < width; k++) gradient[k] += weight * likelihoods[at + k];
    }
    gradient[0] += NULL_PENALTY / total / from[0];
    return {
      next: from.map((own, k) => own * gradient[k]),
      gain: from.reduce((sum, own, k) => sum + own * Math.abs(gradient[k] - 1), 0),
    };
  }

  function dropVanished(): void {
    const width = weights.length;
    const kept = indicesWhere(width, (k) => k === 0 || weights[k] * total > EM.leastCount);
    if (kept.length > 0.9 * width) return;
    const before = likelihoods;
    likelihoods = new Float64Array(counts.length * kept.length);
    for (let test = 0, at = 0; test < counts.length; test++) {
      for (let k = 0; k < kept.length; k++) likelihoods[at++] = before[test * width + kept[k]];
    }
    [components, weights] = [kept.map((k) => components[k]), Float64Array.from(kept, (k) => weights[k])];
  }

  for (let cycle = 0, longest = 1; cycle < EM.mostCycles; cycle++) {
    const first = step(weights);
    if (first.gain < EM.leastGain) break;
    const second = step(first.next);
    // The step is extrapolated on the log scale, so that no weight turns negative.
    const [start, middle, end] = [weights, first.next, second.next].map((own) =>
      own.map((weight) => log(Math.max(weight, 1e-300))),
    );
    const [rise, bend] = [middle.map((own, k) => own - start[k]), end.map((own, k) => own - 2 * middle[k] + start[k])];
    const lengthOf = (change: Float64Array): number => change.reduce((sum, own, k) => sum + weights[k] * own * own, 0);
    const stride = Math.min(longest, Math.max(1, Math.sqrt(lengthOf(rise) / lengthOf(bend)) || 1));
    const leap = start.map((own, k) =>
      exp(Math.max(-600, Math.min(0, own + 2 * stride * rise[k] + stride * stride * bend[k]))),
    );
    const sum = leap.reduce((a, b) => a + b);
    const third = step(leap.map((own) => own / sum));
    const isBetter = third.gain < 2 * first.gain;
    longest = !isBetter ? Math.max(1, stride / 4) : stride === longest ? 4 * longest : longest;
    weights = isBetter ? third.next : second.next;
    dropVanished();
  }
  const fitted = new Float64Array(all);
  components.forEach((component, k) => (fitted[component] = weights[k]));
  return fitted;
}
