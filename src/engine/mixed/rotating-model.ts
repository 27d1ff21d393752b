import { scratchCopy } from '../../numerics/arrays/scratch';
import type { NullFit, NullModel } from '../association/null-model';

/** A mixed model, which works in the eigenvectors U of its kinship. A `heritability` is an index into `heritabilities`. */
export abstract class RotatingModel implements NullModel {
  abstract readonly samples: number;
  abstract readonly df: number;
  abstract readonly heritabilities: number[];
  /** The length of a vector that is rotated or whitened. */
  abstract readonly dimension: number;
  abstract gram(columns: Float64Array[], triangles: Float64Array[], totals: Float64Array): void;
  /**
   * Uᵀx, with the covariates projected out. A missing value takes the mean, and a column that the covariates explain becomes
   * zeros. The next call may write over it.
   */
  protected abstract rotateOver(values: Float64Array): Float64Array;
  abstract rotateBack(z: Float64Array): Float64Array;
  /** That with the greatest restricted likelihood, for a rotated gene. */
  abstract heritabilityOf(z: Float64Array): number;
  /** Divides each coordinate by its SD. The next call may write over it. */
  protected abstract weigh(z: Float64Array, heritability: number): Float64Array;
  abstract whiten(z: Float64Array, heritability: number): Float64Array;
  /** Undoes `whiten`. */
  abstract colour(whitened: Float64Array, heritability: number): Float64Array;

  rotate(values: Float64Array): Float64Array {
    return scratchCopy(this.rotateOver(values));
  }

  /** The heritability is the phenotype's own, by REML. */
  fit(phenotype: Float64Array): NullFit {
    return this.fitRotated(this.rotateOver(phenotype));
  }

  /** The heritability is estimated again, as a real phenotype's is. */
  draw(noise: Float64Array, heritability: number): NullFit {
    return this.fitRotated(this.colour(noise.subarray(0, this.dimension), heritability));
  }

  private fitRotated(rotated: Float64Array): NullFit {
    const heritability = this.heritabilityOf(rotated);
    return {
      residuals: this.whiten(rotated, heritability),
      df: this.df,
      heritability,
      whiten: (column) => this.whiten(this.rotateOver(column), heritability),
      asWeights: (z) => this.rotateBack(this.weigh(z, heritability)),
    };
  }
}
