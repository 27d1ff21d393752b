// The scale on which effects mean something. Rank-normal slopes level off: a 2-fold and a 30-fold effect read alike.
import { InputError } from '../../base/input-error';
import { countAtLeast } from '../../numerics/false-discovery';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { survey } from '../../numerics/survey';
import { observedMean } from '../../numerics/vectors';
import type { StudySettings } from '../settings';

const GENES_SAMPLED = 2000;
/** Values are linear, and not yet logged, if none is negative and either of these is passed. */
const LINEAR = { highValue: 50, highShare: 0.01, medianSkewness: 0.3 };
/** Where zeros are among fractions, the offset is this quantile of the positive values. */
const SMALL_QUANTILE = 0.05;

export interface MeasuredScale {
  isLog: boolean;
  /** Added before the log. */
  offset: number;
}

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

function looksLinear(genes: Float64Array[]): boolean {
  const [high, all] = [
    genes.reduce((sum, values) => sum + countAtLeast(values, LINEAR.highValue), 0),
    genes.reduce((sum, { length }) => sum + length, 0),
  ];
  const skews = Float64Array.from(genes, skewness).filter(Number.isFinite).sort();
  return high > LINEAR.highShare * all || skews[skews.length >> 1] > LINEAR.medianSkewness;
}

function smallValue(genes: Float64Array[]): number {
  const positive = Float64Array.from(genes.flatMap((values) => Array.from(values.filter((value) => value > 0)))).sort();
  return Number((positive[Math.floor(SMALL_QUANTILE * positive.length)] ?? 1).toPrecision(1));
}

/** From every gene, whatever genes are listed, so that a gene asked for alone keeps its scale. */
export function measuredScaleOf(expression: MatrixView, { measuredScale, logOffset }: StudySettings): MeasuredScale {
  const asGiven = { isLog: false, offset: 0 };
  if (measuredScale === 'given') return asGiven;
  const count = expression.rows.length;
  const values = new Float64Array(expression.columns.length);
  let [least, areCounts] = [Infinity, true];
  for (let gene = 0; gene < count; gene++) {
    const seen = survey(readRow(expression, gene, values));
    least = Math.min(least, seen.least);
    areCounts &&= seen.whole === seen.given;
    if (least < 0 && measuredScale === 'auto') return asGiven;
  }
  const used = Math.min(count, GENES_SAMPLED);
  const genes = Array.from({ length: used }, (_, i) =>
    readRow(expression, Math.floor((i * count) / used)).filter((value) => !Number.isNaN(value)),
  );
  if (measuredScale === 'auto' && !looksLinear(genes)) return asGiven;
  const offset = logOffset ?? (least !== 0 ? 0 : areCounts ? 1 : smallValue(genes));
  if (least + offset > 0) return { isLog: true, offset };
  throw new InputError(
    `The expression goes down to ${least}, and with an offset of ${offset} that has no log2. Raise the offset for zeros, or take effects as given.`,
  );
}

export function describeScale({ isLog, offset }: MeasuredScale): string {
  if (!isLog) return 'the values as given';
  return offset > 0 ? `log2(value + ${offset})` : 'log2(value)';
}
