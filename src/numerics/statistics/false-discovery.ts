import { largestFirst } from '../arrays/order';

/**
 * Benjamini–Hochberg, with p and q both as −log10. `logP` holds the smallest p-values of `tests`
 * tests; where it lacks some, a q that they could have lowered is an upper bound.
 */
export function benjaminiHochberg(logP: Float64Array, tests: number = logP.length): Float64Array {
  const order = largestFirst(logP);
  const logQ = new Float64Array(logP.length);
  let best = 0;
  for (let rank = order.length; rank >= 1; rank--) {
    const test = order[rank - 1];
    best = Math.max(best, logP[test] + Math.log10(rank / tests));
    logQ[test] = best;
  }
  return logQ;
}

/** Simes' p (1986) that all of some hypotheses are null, which holds for positively correlated tests too. All are −log10. */
export function simes(logPs: number[]): number {
  return Math.max(
    0,
    ...logPs.toSorted((a, b) => b - a).map((logP, rank) => logP - Math.log10(logPs.length / (rank + 1))),
  );
}

/** p or q as −log10. */
export function toLog(probability: number): number {
  return -Math.log10(probability);
}

/** The largest p that Benjamini–Hochberg passes, as −log10, when it passes `found` of `tests`; with none, what one would need. */
export function bhThreshold(fdr: number, found: number, tests: number): number {
  // Eased by rounding error, so that the weakest of those found is never on the wrong side.
  return toLog((fdr * Math.max(1, found)) / Math.max(1, tests)) - 1e-12;
}

export function countAtLeast(values: Float64Array, least: number): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (values[i] >= least) count++;
  return count;
}

/** The share of some permutations' maxima, with the real one among them, that reach this value. */
export function permutationP(maxima: Float64Array, value: number): number {
  return (1 + countAtLeast(maxima, value)) / (1 + maxima.length);
}

/** What a value must exceed for that p to be within `alpha`. The maxima ascend. Infinite if they are too few to show such a p. */
export function permutationThreshold(maxima: Float64Array, alpha: number): number {
  const allowed = Math.floor(alpha * (maxima.length + 1) - 1 + 1e-9);
  return allowed < 0 ? Infinity : (maxima[maxima.length - 1 - allowed] ?? 0);
}
