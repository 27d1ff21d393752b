// The null model is y = Cγ + e, with covariates C and Var(e) = V. Whitening by V and projecting out C turn every test into
// a plain regression through the origin, so the rest of the engine need not know which null model it has.
import { COLLINEAR, projectOut, spanOf, type Basis } from '../../numerics/algebra/basis';
import { indicesWhere } from '../../numerics/arrays/indices';
import { pickNumbers } from '../../numerics/arrays/numbers';
import { scratchCopy } from '../../numerics/arrays/scratch';
import { dot, hasGaps } from '../../numerics/algebra/vectors';
import { padded, type Workspace } from '../../numerics/wasm/workspace';

/** A null model fitted to one phenotype. */
export interface NullFit {
  /** What the covariates leave of the phenotype, whitened. All zeros if that is nothing. */
  residuals: Float64Array;
  /** The samples used, less the rank of the covariates. */
  df: number;
  /** An index into the model's `heritabilities`. */
  heritability: number;
  /** Treats a column as the phenotype was treated. */
  whiten(column: Float64Array): Float64Array;
  /** The vector v for which vᵀx = whitenedᵀ·whiten(x), for any x. So genotypes never need whitening, and stay sparse. */
  asWeights(whitened: Float64Array): Float64Array;
}

export interface NullModel {
  samples: number;
  df: number;
  /** Those that a phenotype may have. Least squares has only 0. */
  heritabilities: number[];
  /** Where whitening only projects these out. The first is the intercept. */
  basis?: Basis;
  fit(phenotype: Float64Array): NullFit;
  /** Makes a null phenotype of this heritability from independent noise, with a value for each sample, and fits that. */
  draw(noise: Float64Array, heritability: number): NullFit;
  /**
   * Writes the products of the whitened columns with each other, as a packed triangle for each heritability; and in
   * `totals` each column's sum of squares about its mean.
   */
  gram(columns: Float64Array[], triangles: Float64Array[], totals: Float64Array): void;
}

function fitWithGaps(covariates: Basis, phenotype: Float64Array): NullFit {
  const used = indicesWhere(phenotype.length, (i) => !Number.isNaN(phenotype[i]));
  const within = (column: Float64Array): Float64Array => pickNumbers(column, used) as Float64Array;
  const basis = spanOf([], covariates.map(within));
  function whiten(column: Float64Array): Float64Array {
    const values = within(column);
    const total = dot(values, values);
    projectOut(basis, values);
    return dot(values, values) > COLLINEAR ** 2 * total ? values : values.fill(0);
  }
  function asWeights(whitened: Float64Array): Float64Array {
    const weights = new Float64Array(phenotype.length);
    used.forEach((sample, i) => (weights[sample] = whitened[i]));
    return weights;
  }
  return { residuals: whiten(phenotype), df: used.length - basis.length, heritability: 0, whiten, asWeights };
}

/** Ordinary least squares: V = I. */
export class LeastSquares implements NullModel {
  readonly samples: number;
  readonly df: number;
  readonly heritabilities = [0];
  readonly basis: Basis;
  private readonly kernels: Workspace['kernels'];
  private readonly arrays: Record<'directions' | 'bySample' | 'y' | 'entries' | 'along', Float64Array>;
  private readonly y: Float64Array;

  /** `basis` spans the covariates, and starts with the intercept. Takes over the workspace. */
  constructor(basis: Basis, workspace: Workspace) {
    const samples = (this.samples = basis[0].length);
    const [stride, width] = [padded(samples), padded(basis.length - 1)];
    [this.basis, this.df, this.kernels] = [basis, samples - basis.length, workspace.kernels];
    const { directions, bySample, y } = (this.arrays = workspace.arrange({
      directions: [Float64Array, basis.length * stride],
      bySample: [Float64Array, samples * width],
      y: [Float64Array, stride],
      entries: [Float64Array, 2 * samples],
      along: [Float64Array, width],
    }));
    this.y = y.subarray(0, samples);
    basis.forEach((direction, k) => {
      directions.set(direction, k * stride);
      for (let i = 0; k > 0 && i < samples; i++) bySample[i * width + k - 1] = direction[i];
    });
  }

  private adjust(values: Float64Array, covariates: number): number {
    this.y.set(values);
    return this.kernels.adjust(
      this.y.byteOffset,
      this.samples,
      this.arrays.directions.byteOffset,
      covariates,
      COLLINEAR,
      this.arrays.entries.byteOffset,
    );
  }

  /** Leaves in `values` what the covariates do not explain, and returns its sum of squares. */
  residualise(values: Float64Array): number {
    const squares = this.adjust(values, this.basis.length);
    values.set(this.y);
    return squares;
  }

  /** The same sum of squares, for half the work: it is ‖y‖² − ‖Qᵀy‖², and no residuals are made. */
  squaresLeft(values: Float64Array): number {
    const [{ directions, entries }, count] = [this.arrays, this.basis.length];
    const total = this.adjust(values, 0);
    this.kernels.productsWithRows(directions.byteOffset, count, this.samples, this.y.byteOffset, entries.byteOffset);
    let left = total;
    for (let k = 0; k < count; k++) left -= entries[k] * entries[k];
    return left > COLLINEAR * total ? left : 0;
  }

  /** A phenotype with gaps is fitted on the samples that have a value. */
  fit(phenotype: Float64Array): NullFit {
    if (hasGaps(phenotype)) return fitWithGaps(this.basis, phenotype);
    const whiten = (column: Float64Array): Float64Array => {
      this.adjust(column, this.basis.length);
      return scratchCopy(this.y);
    };
    return { residuals: whiten(phenotype), df: this.df, heritability: 0, whiten, asWeights: (z) => z };
  }

  draw(noise: Float64Array): NullFit {
    return this.fit(noise);
  }

  /** With Q the basis, the entries are xᵢᵀxⱼ − (Qᵀxᵢ)ᵀ(Qᵀxⱼ). Qᵀx takes only the samples that carry the rarer allele. */
  gram(columns: Float64Array[], [triangle]: Float64Array[], totals: Float64Array): void {
    const { kernels, samples, y } = this;
    const { bySample, entries, along } = this.arrays;
    const earlier: Float64Array[] = [];
    for (let i = 0, at = 0; i < columns.length; i++) {
      if (along.length > 0) {
        y.set(columns[i]);
        kernels.combineRows(
          bySample.byteOffset,
          samples,
          along.length,
          y.byteOffset,
          entries.byteOffset,
          along.byteOffset,
        );
      }
      totals[i] = this.adjust(columns[i], 0);
      for (let j = 0; j < i; j++) triangle[at++] = dot(y, columns[j]) - dot(along, earlier[j]);
      triangle[at++] = totals[i] - kernels.dot(along.byteOffset, along.byteOffset, along.byteLength);
      if (i + 1 < columns.length) earlier.push(scratchCopy(along));
    }
  }
}
