// Whether the slopes of two groups of samples can be compared: gene by gene, and in the study as a whole.
import { normalQuantile } from '../../numerics/statistics/distributions';
import { readRow } from '../../numerics/matrices/matrix-view';
import { centre, countUpTo, dot, median, observed, observedMean } from '../../numerics/algebra/vectors';
import { measuredOverview, type Measured } from '../expression/overview';
import type { ContrastScale } from '../expression/pseudocount';
import { readMeasured } from '../expression/read';
import { within } from './contrast';

/** In each group, a gene may be at the floor in this share of the samples, and counts must have this mean. */
export const COMPARABLE = { shareAtFloor: 0.1, meanReads: 5 };
/** The genes' SDs in a group are too alike if they differ by less than this share of what sampling alone would give. */
const STANDARDISED = { shareOfChance: 0.4, fewestGenes: 20 };

/** How slopes were compared, which is chosen unasked. */
export interface Comparison {
  scale: ContrastScale;
  /** Whether each group was standardised apart from the other. */
  isStandardised: boolean;
  /** How many of the study's genes had too little expression in a group to be compared. */
  faintGenes: number;
}

export function holdsCounts(measured: Measured): boolean {
  return measured.expression.factors !== undefined || (measuredOverview(measured).areWhole && measured.scale.isLog);
}

/**
 * Near zero, effects are compressed on any scale, so a group with little expression would seem to have a lesser slope.
 * `sides` are the samples of each group.
 */
export function comparableAbove(
  cohort: Measured,
  sides: Int32Array[],
  floor: number,
  areCounts: boolean = holdsCounts(cohort),
): (gene: number) => boolean {
  const reads = { ...cohort.expression, factors: undefined };
  const buffer = new Float64Array(reads.columns.length);
  const inBoth = (values: Float64Array, passes: (side: Float64Array) => boolean): boolean =>
    sides.every((samples) => passes(within(samples, values)));
  return (gene) =>
    inBoth(
      readMeasured(cohort, gene, buffer),
      (side) => countUpTo(side, floor) / side.length <= COMPARABLE.shareAtFloor,
    ) &&
    (!areCounts || inBoth(readRow(reads, gene, buffer), (side) => observedMean(side) >= COMPARABLE.meanReads));
}

function logDeviation(values: Float64Array): number {
  centre(values);
  return Math.log(dot(values, values) / values.length) / 2;
}

/**
 * Whether each gene was made a z-score, or rank-normal, within each group. In n samples, the log of an SD has a sampling
 * error of 1/√(2n). If the groups were standardised together, the smaller one keeps at least 70% of that.
 */
export function areStandardisedApart(cohort: Measured, sides: Int32Array[]): boolean {
  const { genes } = measuredOverview(cohort);
  return sides.every((samples) => {
    const logs = genes.map((values) => logDeviation(observed(within(samples, values)))).filter(Number.isFinite);
    const typical = median(logs);
    const spread = median(logs.map((log) => Math.abs(log - typical))) / normalQuantile(0.75);
    return (
      logs.length >= STANDARDISED.fewestGenes && spread < STANDARDISED.shareOfChance / Math.sqrt(2 * samples.length)
    );
  });
}
