// The scale on which effects mean something. Rank-normal slopes level off: a 2-fold and a 30-fold effect read alike.
import { InputError } from '../../base/input-error';
import type { Quantity } from '../../formats/contents';
import { countAtLeast } from '../../numerics/statistics/false-discovery';
import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';
import { countUpTo, median, observed, observedMean } from '../../numerics/algebra/vectors';
import type { MeasuredScale } from '../cohort';
import type { StudySettings } from '../settings';
import { rangeOf, sampledGenes, type Overview } from './overview';

/** Values are linear, and not yet logged, if none is negative and either of these is passed. */
const LINEAR = { highValue: 50, highShare: 0.01, medianSkewness: 0.3 };
/** Shares reach this much of their upper bound. */
const NEAR_BOUND = 0.9;
/** In fewer genes, the median skewness would be mostly noise. */
const FEWEST_JUDGED = 20;
/** Where zeros are among fractions, the offset is this quantile of the positive values. */
const SMALL_QUANTILE = 0.05;

function skewness(values: Float64Array): number {
  const mean = observedMean(values);
  let [squares, cubes] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    const deviation = values[i] - mean;
    squares += deviation * deviation;
    cubes += deviation * deviation * deviation;
  }
  return cubes / values.length / (squares / values.length) ** 1.5;
}

/**
 * The best-expressed quarter of the genes that are above the least value in most samples. Faint genes are skewed even after
 * log(x + 1), so they say nothing of whether a log was taken.
 */
function bestExpressed(genes: Float64Array[], least: number): Float64Array[] {
  const detected = genes.filter((values) => 2 * countUpTo(values, least) < values.length);
  const ranked = (detected.length > 0 ? detected : genes)
    .map((values) => ({ values, mean: observedMean(values) || 0 }))
    .sort((a, b) => b.mean - a.mean);
  return ranked.slice(0, Math.max(FEWEST_JUDGED, ranked.length / 4)).map(({ values }) => values);
}

/** Whether the typical well-expressed gene has the long upper tail of values that were not logged. */
export function isSkewed({ genes, least }: Pick<Overview, 'genes' | 'least'>): boolean {
  return median(bestExpressed(genes, least).map(skewness)) > LINEAR.medianSkewness;
}

function oftenReach(genes: Float64Array[], high: number): boolean {
  const count = genes.reduce((sum, values) => sum + countAtLeast(values, high), 0);
  return count > LINEAR.highShare * genes.reduce((sum, { length }) => sum + length, 0);
}

/** Percentages and proportions, such as PSI, come close to their bound and never pass it. */
function areShares({ genes, most }: Overview): boolean {
  return [1, 100].some((bound) => most <= bound && most >= NEAR_BOUND * bound && oftenReach(genes, bound / 2));
}

function looksLinear(overview: Overview): boolean {
  return (
    !areShares(overview) &&
    (oftenReach(bestExpressed(overview.genes, overview.least), LINEAR.highValue) || isSkewed(overview))
  );
}

function smallValue(genes: Float64Array[]): number {
  const positive = Float64Array.from(genes.flatMap((values) => Array.from(values.filter((value) => value > 0)))).sort();
  return Number((positive[Math.floor(SMALL_QUANTILE * positive.length)] ?? 1).toPrecision(1));
}

/** From every gene, whatever genes are listed, so that a gene asked for alone keeps its scale. */
export function measuredScaleOf(
  expression: MatrixView,
  { measuredScale, logOffset }: StudySettings,
  quantity?: Quantity,
): MeasuredScale {
  const asGiven = { isLog: false, offset: 0 };
  if (measuredScale === 'given' || (measuredScale === 'auto' && quantity === 'shares')) return asGiven;
  const range = rangeOf(expression, measuredScale === 'auto' ? 0 : -Infinity);
  const { least, areWhole } = range;
  if (least < 0 && measuredScale === 'auto') return asGiven;
  const genes = sampledGenes(expression.rows.length, (gene) => readRow(expression, gene)).map(observed);
  if (measuredScale === 'auto' && !looksLinear({ ...range, genes })) return asGiven;
  const offset = logOffset ?? (least !== 0 ? 0 : areWhole ? 1 : smallValue(genes));
  if (least + offset > 0) return { isLog: true, offset };
  throw new InputError(
    `The expression goes down to ${least}, and with an offset of ${offset} that has no log2. Raise the offset for zeros, or take effects as given.`,
  );
}

export function describeScale({ isLog, offset }: MeasuredScale): string {
  if (!isLog) return 'the values as given';
  return offset > 0 ? `log2(value + ${offset})` : 'log2(value)';
}
