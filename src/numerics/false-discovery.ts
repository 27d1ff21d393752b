import { largestFirst } from './order';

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

/** p or q as −log10. */
export function toLog(probability: number): number {
  return -Math.log10(probability);
}
