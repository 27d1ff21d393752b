import { addInto } from '../../numerics/columns';
import { rSquaredTail } from '../../numerics/distributions';
import { CENSUS_BINS, CENSUS_OCTAVES, OCTAVE_BINS, OCTAVE_BITS } from '../../numerics/layouts/scan';

/**
 * How many tests fell in each bin of R², for each pair of degrees of freedom ("df1,df2"). It stands
 * in for the tests that a scan does not keep: in the QQ plot, and in bounding their q.
 */
export type Census = Record<string, Float64Array>;

/** The kernel bins R² as a 32-bit float, so a test may lie this far outside its bin. */
const ROUNDING = 1e-6;
/** A perfect fit is given this R², the largest below 1, so that its p is finite. */
export const LARGEST_R_SQUARED = 1 - 2 ** -53;

export interface CensusBin {
  count: number;
  /** The bin's range, as −log10 p. */
  weakest: number;
  strongest: number;
}

export function addCensus(total: Census, part: Census): void {
  for (const [group, counts] of Object.entries(part)) {
    addInto((total[group] ??= new Float64Array(CENSUS_BINS)), counts);
  }
}

const asFloat = new Float32Array(1);
const itsBits = new Int32Array(asFloat.buffer);

/** As the kernel bins it: a float has 23 bits of fraction, under an exponent that is biased by 127. */
export function censusBinOf(rSquared: number): number {
  asFloat[0] = rSquared;
  return Math.max(
    0,
    Math.min(CENSUS_BINS - 1, (itsBits[0] >> (23 - OCTAVE_BITS)) - ((127 - CENSUS_OCTAVES) << OCTAVE_BITS)),
  );
}

function lowerEdge(bin: number): number {
  return bin === 0 ? 0 : 2 ** ((bin >> OCTAVE_BITS) - CENSUS_OCTAVES) * (1 + (bin % OCTAVE_BINS) / OCTAVE_BINS);
}

/** The bins that hold a test. */
export function censusBins(census: Census): CensusBin[] {
  const bins: CensusBin[] = [];
  for (const group of Object.keys(census).sort()) {
    const [df1, df2] = group.split(',').map(Number);
    const tail = rSquaredTail(df1, df2);
    census[group].forEach((count, bin) => {
      if (count === 0) return;
      const weakest = tail(lowerEdge(bin) * (1 - ROUNDING));
      bins.push({ count, weakest, strongest: tail(Math.min(LARGEST_R_SQUARED, lowerEdge(bin + 1) * (1 + ROUNDING))) });
    });
  }
  return bins;
}

export function testsIn(bins: CensusBin[]): number {
  return bins.reduce((total, { count }) => total + count, 0);
}

/** A p such that no test with a larger one has q ≤ `level`. */
export function largestPWithin(bins: CensusBin[], level: number): number {
  const tests = testsIn(bins);
  let rank = 0;
  let largest = 0;
  for (const { count, strongest } of bins.toSorted((a, b) => b.strongest - a.strongest)) {
    rank += count;
    if (10 ** -strongest <= (level * rank) / tests) largest = (level * rank) / tests;
  }
  return largest;
}

/** Steps of an upper bound on q: a test with −log10 p ≥ `logP` has −log10 q ≥ `logQ`. Strongest first. */
export function qBounds(bins: CensusBin[]): { logP: number; logQ: number }[] {
  const tests = testsIn(bins);
  let rank = 0;
  const steps = bins
    .toSorted((a, b) => b.weakest - a.weakest)
    .map(({ count, weakest }) => ({ logP: weakest, logQ: weakest + Math.log10((rank += count) / tests) }));
  for (let i = steps.length - 1; i >= 0; i--) steps[i].logQ = Math.max(steps[i].logQ, steps[i + 1]?.logQ ?? 0);
  return steps;
}
