import { COLLINEAR, projectOut, type Basis } from '../../numerics/basis';
import type { StreamKey } from '../../numerics/random';
import { rankNormalise } from '../../numerics/rank-normal';
import { dot, fillWithMean, scale } from '../../numerics/vectors';
import type { Workspace } from '../../numerics/workspace';
import { adjuster, adjusterLayout } from '../association/adjuster';
import { classColumns } from '../association/variant-model';

/**
 * Makes a gene as normal as it can be made, so that every gene has the same null: rank-normalises it with ties broken
 * at random, adjusts it, and does both again. Neither round can go. Adjusting leaves heavy tails, which the second
 * ranking removes; and unranked, a tied or skewed gene's residuals would be ordered by the covariates' chance slopes.
 */
export class Normaliser {
  private readonly adjustedLength: (values: Float64Array) => number;
  private readonly adjusted: Float64Array;
  private readonly isUnadjusted: boolean;

  constructor(basis: Basis, workspace: Workspace) {
    this.isUnadjusted = basis.length === 1;
    const arrays = workspace.arrange(adjusterLayout(basis));
    this.adjustedLength = adjuster(workspace, arrays, basis);
    this.adjusted = arrays.y.subarray(0, basis[0].length);
  }

  /** Leaves in `values` what the covariates and `given` do not explain, with unit length. False if that is nothing. */
  private residualise(values: Float64Array, given: Basis): boolean {
    const length = this.adjustedLength(values);
    if (length === 0) return false;
    values.set(this.adjusted);
    projectOut(given, values);
    const left = given.length > 0 ? Math.sqrt(dot(values, values)) : length;
    scale(values, 1 / left);
    return left * left > COLLINEAR * length * length;
  }

  /** What these variants add to the covariates. Each comes with its classes, so that its dominance leaves no trace either. */
  spanOf(variants: Float64Array[]): Basis {
    const span: Basis = [];
    for (const genotypes of variants) {
      const dosages = genotypes.slice();
      fillWithMean(dosages);
      for (const column of [dosages, ...classColumns(genotypes)]) if (this.residualise(column, span)) span.push(column);
    }
    return span;
  }

  /** Changes `values`, which are as measured. False if nothing of the gene is left. */
  normalise(values: Float64Array, given: Basis, tieKey: StreamKey): boolean {
    const isPlain = this.isUnadjusted && given.length === 0 && !values.includes(NaN);
    rankNormalise(values, tieKey);
    if (isPlain) return this.residualise(values, given);
    fillWithMean(values);
    if (!this.residualise(values, given)) return false;
    rankNormalise(values, tieKey);
    return this.residualise(values, given);
  }
}
