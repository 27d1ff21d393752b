import { COLLINEAR, projectOut, type Basis } from '../../numerics/algebra/basis';
import type { StreamKey } from '../../numerics/statistics/random';
import { rankNormalise } from '../../numerics/statistics/rank-normal';
import { dot, scale } from '../../numerics/algebra/vectors';
import type { Site } from '../../study/block';
import { columnsHolding } from '../association/encoding';
import { fillGaps, gapDirections, gapsIn, mostGapsLeftOut, NO_GAPS } from '../association/expression-gaps';
import type { LeastSquares } from '../association/null-model';
import type { Phenotype } from '../association/variant-set';

/** Leaves in `values` what the covariates and `given` do not explain, with unit length. False if that is nothing. */
function residualise(model: LeastSquares, values: Float64Array, given: Basis): boolean {
  const squares = model.residualise(values);
  projectOut(given, values);
  const left = given.length > 0 ? dot(values, values) : squares;
  scale(values, 1 / Math.sqrt(left));
  return left > COLLINEAR * squares;
}

/** `held`, and what these variants add. */
export function directionsOf(model: LeastSquares, variants: Site[], held: Basis): Basis {
  const span = [...held];
  for (const column of variants.flatMap(columnsHolding)) if (residualise(model, column, span)) span.push(column);
  return span;
}

/**
 * Makes a gene as normal as it can be made, so that every gene has the same null: rank-normalises it with ties broken
 * at random, adjusts it, and does both again. Neither round can go. Adjusting leaves heavy tails, which the second
 * ranking removes; and unranked, a tied or skewed gene's residuals would be ordered by the covariates' chance slopes.
 *
 * Changes `values`, which are as measured. It is then given these `variants`. Undefined if nothing of the gene is left.
 * Without a `tieKey` it keeps its ties, is ranked once, and needs a null of its own.
 */
export function normalGene(
  model: LeastSquares,
  values: Float64Array,
  variants: Site[],
  tieKey: StreamKey | undefined,
  isMixed = false,
): Phenotype | undefined {
  const gaps = gapsIn(values);
  const leftOut = gaps.length <= mostGapsLeftOut(model.samples, isMixed) ? gaps : NO_GAPS;
  const given = directionsOf(model, variants, gapDirections(model, leftOut));
  const isPlain = given.length === 0 && model.df === model.samples - 1;
  for (let round = isPlain || !tieKey ? 1 : 0; round < 2; round++) {
    for (let i = 0; i < gaps.length; i++) values[gaps[i]] = NaN;
    rankNormalise(values, tieKey);
    fillGaps(values, gaps, model.basis);
    if (!residualise(model, values, given)) return undefined;
  }
  return { values, given, length: 1, gaps: leftOut.length };
}
