import { leastSquares, meanFilled } from './plain';

/** One test by two least-squares fits. `covariates` are columns, without the intercept. */
export function plainTest(genotypes, expression, covariates, byClass) {
  const used = (values) => values.filter((_, i) => !byClass || !Number.isNaN(genotypes[i]));
  const calls = used(genotypes).map(Math.round);
  const terms = byClass
    ? [...new Set(calls)].map((value) => calls.map((call) => Number(call === value)))
    : [meanFilled(genotypes)];
  const y = used(expression);
  const nuisance = [y.map(() => 1), ...covariates.map(used)];
  const [without, full] = [nuisance, [...nuisance, ...terms]].map((columns) => leastSquares(columns, y));
  const df1 = full.rank - without.rank;
  const df2 = y.length - full.rank;
  return { samples: y.length, df1, df2, rSquared: 1 - full.rss / without.rss, beta: full.coefficients.at(-1) };
}
