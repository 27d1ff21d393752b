import { expect, test } from 'vitest';
import { errorCorrelation } from '../../src/numerics/mash/prior';
import { componentCount, likelihoodsOf, posteriorsOf } from '../../src/numerics/mash/model';
import { fitWeights } from '../../src/numerics/mash/weights';
import { simes } from '../../src/numerics/statistics/false-discovery';
import { randomStream } from '../../src/numerics/statistics/random';
import { normal, times } from '../../src/simulate/simulation';
import { peerTable } from '../support/peers';

const matrixIn = (name, prefix) =>
  Float64Array.from(peerTable('mash', name).flatMap((row) => times(5, (i) => Number(row[`${prefix}.c${i + 1}`]))));

const model = {
  contexts: 5,
  correlation: Float64Array.from(times(25, (at) => (at % 6 === 0 ? 1 : 0.3))),
  patterns: peerTable('mash', 'patterns').map((row) => Float64Array.from(Object.values(row), Number)),
  scales: times(7, (step) => 4 ** (step - 2)),
};
const estimates = { effects: matrixIn('tests', 'effect'), errors: matrixIn('tests', 'error') };
const theirWeights = Float64Array.from(peerTable('mash', 'weights'), ({ weight }) => Number(weight));

test('with mashr’s covariances and weights, the posteriors and local false sign rates are mashr’s', () => {
  const { means, deviations, lfsr } = posteriorsOf(model, theirWeights, estimates);
  expect(estimates.effects.some(Number.isNaN)).toBe(true);
  for (const [name, ours] of Object.entries({ mean: means, sd: deviations, lfsr })) {
    const theirs = matrixIn('mashr', name);
    expect([...ours].map(Number.isNaN)).toEqual([...theirs].map(Number.isNaN));
    expect(Math.max(...ours.map((value, at) => Math.abs(value - theirs[at]) || 0)), name).toBeLessThan(1e-6);
  }
});

test('the weights fit the tests that have every context as well as mashr’s do', () => {
  const isWhole = (_, at) => !estimates.effects.subarray(at - (at % 5), at - (at % 5) + 5).some(Number.isNaN);
  const whole = { effects: estimates.effects.filter(isWhole), errors: estimates.errors.filter(isWhole) };
  const tests = whole.effects.length / 5;
  const [likelihoods, width] = [likelihoodsOf(model, whole), componentCount(model)];
  const penalisedLogLikelihood = (weights) =>
    times(tests, (row) =>
      Math.log(weights.reduce((sum, own, k) => sum + own * likelihoods[row * width + k], 0)),
    ).reduce((sum, own) => sum + own, 9 * Math.log(weights[0]));
  const ours = fitWeights(model, whole, new Float64Array(tests).fill(1));
  expect(ours.reduce((sum, own) => sum + own)).toBeCloseTo(1, 6);
  expect(penalisedLogLikelihood(ours)).toBeGreaterThan(penalisedLogLikelihood(theirWeights) - 0.01);
});

test('the correlation of the errors is that of the null scores', () => {
  const random = randomStream([1]);
  const scores = times(5000, () => times(3, () => normal(random))).flatMap(([a, b, c]) => [a, 0.6 * a + 0.8 * b, c]);
  const expected = [1, 0.6, 0, 0.6, 1, 0, 0, 0, 1];
  errorCorrelation(Float64Array.from(scores), 3).forEach((own, at) => expect(own).toBeCloseTo(expected[at], 1));
});

test('Simes’ p is the least of m·p(k)/k', () => {
  const combined = (...ps) => 10 ** -simes(ps.map((p) => -Math.log10(p)));
  expect(combined(0.5, 0.011, 0.01, 0.9)).toBeCloseTo(0.022, 12);
  expect(combined(0.2)).toBeCloseTo(0.2, 12);
  expect(combined(0.9, 0.8)).toBeCloseTo(0.9, 12);
});
