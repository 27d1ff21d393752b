// What a whole expression matrix looks like. The rules on its scale are decided from this.
import { remembered } from '../../base/remembered';
import { evenlySpaced, indices } from '../../numerics/arrays/indices';
import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';
import { rowCount } from '../../numerics/matrices/packed-rows';
import { survey } from '../../numerics/arrays/survey';
import { countUpTo, median } from '../../numerics/algebra/vectors';
import type { Cohort } from '../cohort';
import { CONTRAST_SCALES, type ContrastScale } from './pseudocount';
import { readMeasured } from './read';

const GENES_SAMPLED = 2000;
/** So many values at a minimum are not there by chance. */
export const TIES_AT_A_FLOOR = 3;
/** Values that come this close to 0 and never pass it are bounded there, as log(x + 1) is. */
const NEAR_ZERO = 0.5;

export type Measured = Pick<Cohort, 'expression' | 'scale'>;

export interface Overview {
  least: number;
  most: number;
  /** Whether the values as read are all whole numbers. */
  areWhole: boolean;
  /** The values of some of the genes. */
  genes: Float64Array[];
}

/** It stops early at a gene with a value below `stopBelow`. */
export function rangeOf(expression: MatrixView, stopBelow = -Infinity): Omit<Overview, 'genes'> {
  const values = new Float64Array(expression.columns.length);
  let [least, most, areWhole] = [Infinity, -Infinity, true];
  for (let gene = 0; gene < expression.rows.length && least >= stopBelow; gene++) {
    const seen = survey(readRow(expression, gene, values));
    [least, most] = [Math.min(least, seen.least), Math.max(most, seen.most)];
    areWhole &&= seen.whole === seen.given;
  }
  return { least, most, areWhole };
}

export function sampledGenes(count: number, read: (gene: number) => Float64Array): Float64Array[] {
  return Array.from(evenlySpaced(count, GENES_SAMPLED), (gene) => read(gene));
}

/** On the measured scale, and from every gene that was read, so that no filter and no list of genes changes it. */
export const measuredOverview = remembered(({ expression: kept, scale }: Measured): Overview => {
  const expression = { ...kept, rows: indices(rowCount(kept.values)) };
  const range = rangeOf(expression);
  const [least, most] = [range.least, range.most].map((value) =>
    scale.isLog ? Math.log2(value + scale.offset) : value,
  );
  const genes = sampledGenes(expression.rows.length, (gene) => readMeasured({ expression, scale }, gene));
  return { ...range, least, most, genes };
});

/** Whether the study's minimum on the measured scale is a bound, and not merely the lowest value that turned up. */
export function hasFloor(cohort: Measured): boolean {
  const { genes, least } = measuredOverview(cohort);
  const { isLog, offset } = cohort.scale;
  if (isLog ? least === Math.log2(offset) : least >= 0 && least < NEAR_ZERO) return true;
  return genes.reduce((sum, values) => sum + countUpTo(values, least), 0) >= TIES_AT_A_FLOOR;
}

/** An array has no exact floor, but a noisy background. The median of its faintest gene stands for that. */
export function scalesToTry(cohort: Measured): ContrastScale[] {
  const { least, genes } = measuredOverview(cohort);
  const exact = CONTRAST_SCALES.filter((name) => name !== 'background').map((name) => ({ name, floor: least }));
  if (hasFloor(cohort)) return exact;
  return [...exact, { name: 'background', floor: Math.min(...genes.map(median).filter(Number.isFinite)) }];
}
