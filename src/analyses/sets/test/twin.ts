// The sum of single effects in the terms of its paper, with the prior variance found by search.
import { dot, mean, standardised, sum } from '../../../../test/twins/plain';

function singleEffect(x, r, noise) {
  const s2 = noise / r.length;
  const slopes = x.map((column) => dot(column, r) / r.length);
  const factors = (prior) =>
    slopes.map((b) => Math.sqrt(s2 / (s2 + prior)) * Math.exp(((b * b) / (2 * s2)) * (prior / (prior + s2))));
  let best = -25;
  for (let step = 0.5, from = -25, count = 60; step > 1e-7; from = best - step, step /= 5, count = 10) {
    const grid = Array.from({ length: count + 1 }, (_, i) => from + i * step);
    const likelihoods = grid.map((logPrior) => mean(factors(Math.exp(logPrior))));
    best = grid[likelihoods.indexOf(Math.max(...likelihoods))];
  }
  const prior = mean(factors(Math.exp(best))) > 1 + 1e-12 ? Math.exp(best) : 0;
  const alpha = factors(prior).map((factor, _, all) => factor / sum(all));
  const variance = (prior * s2) / (prior + s2);
  const means = slopes.map((b) => (variance * b) / s2);
  const fitted = r.map((_, i) => sum(x.map((column, j) => column[i] * alpha[j] * means[j])));
  const kl = (mu) => (Math.log(prior / variance) + (variance + mu * mu) / prior - 1) / 2;
  const divergence = prior && sum(alpha.map((a, j) => a * (Math.log(a * x.length) + kl(means[j]))));
  return {
    prior,
    alpha,
    fitted,
    divergence,
    spread: r.length * sum(alpha.map((a, j) => a * (variance + means[j] ** 2))) - dot(fitted, fitted),
  };
}

/** Each variant's posterior inclusion probability. */
export function plainSusie(genotypes, expression, count) {
  const [x, y, n] = [genotypes.map(standardised), standardised(expression), expression.length];
  const effects = Array.from({ length: count }, () => ({ fitted: y.map(() => 0) }));
  const without = (skipped) =>
    y.map((value, i) => value - sum(effects.map(({ fitted }, l) => (l === skipped ? 0 : fitted[i]))));
  for (let noise = n / (n - 1), before = -Infinity; ;) {
    effects.forEach((_, l) => (effects[l] = singleEffect(x, without(l), noise)));
    const squares = dot(without(), without()) + sum(effects.map(({ spread }) => spread));
    const bound =
      -(n / 2) * Math.log(2 * Math.PI * noise) -
      squares / (2 * noise) -
      sum(effects.map(({ divergence }) => divergence));
    if (bound - before < 1e-3) {
      return x.map((_, j) => 1 - effects.reduce((none, { prior, alpha }) => none * (prior ? 1 - alpha[j] : 1), 1));
    }
    [before, noise] = [bound, squares / n];
  }
}
