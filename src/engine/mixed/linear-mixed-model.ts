// The null model with V = h·K + (1 − h)·I. In the eigenvectors U of the kinship K, a phenotype's values are independent,
// with variances h·d + 1 − h. Dividing by their SDs whitens them, and generalised least squares is then ordinary least
// squares. The covariates were projected out of K, so rotating by U removes them too.
import { remembered } from '../../base/remembered';
import { COLLINEAR } from '../../numerics/algebra/basis';
import { portable } from '../../numerics/statistics/elementary';
import { scratchCopy, scratchVector } from '../../numerics/arrays/scratch';
import { centre, dot, fillWithMean } from '../../numerics/algebra/vectors';
import { padded, type Workspace } from '../../numerics/wasm/workspace';
import type { DenseModel } from '../../study/relatedness/relatedness';
import { RotatingModel } from './rotating-model';

/** For each heritability: the inverse variances, as padded rows; their roots; and the geometric mean of the variances. */
const variancesOf = remembered(({ values, heritabilities }: DenseModel) => {
  const { exp, log } = portable();
  const variances = heritabilities.map((h) => values.map((value) => h * value + 1 - h));
  const weights = new Float64Array(heritabilities.length * padded(values.length));
  variances.forEach((own, h) =>
    weights.set(
      own.map((variance) => 1 / variance),
      h * padded(values.length),
    ),
  );
  return {
    weights,
    roots: variances.map((own) => own.map((variance) => Math.sqrt(1 / variance))),
    means: variances.map((own) => exp(own.reduce((sum, variance) => sum + log(variance), 0) / own.length)),
  };
});

function multiply(a: Float64Array, b: Float64Array, out: Float64Array): Float64Array {
  for (let i = 0; i < a.length; i++) out[i] = a[i] * b[i];
  return out;
}

export class LinearMixedModel extends RotatingModel {
  readonly samples: number;
  readonly df: number;
  readonly dimension: number;
  readonly heritabilities: number[];
  private readonly kernels: Workspace['kernels'];
  private readonly stride: number;
  private readonly arrays: Record<
    'vectors' | 'weights' | 'values' | 'entries' | 'rotated' | 'products' | 'sums',
    Float64Array
  >;
  /** The arrays of these names, without their padding. */
  private readonly values: Float64Array;
  private readonly rotated: Float64Array;
  private readonly variances: ReturnType<typeof variancesOf>;

  /** Takes over the workspace. */
  constructor(model: DenseModel, workspace: Workspace) {
    super();
    const { values, vectors, heritabilities } = model;
    const stride = (this.stride = padded(values.length));
    const samples = (this.samples = vectors.length / stride);
    this.df = this.dimension = values.length;
    this.heritabilities = heritabilities;
    this.kernels = workspace.kernels;
    this.variances = variancesOf(model);
    this.arrays = workspace.arrange({
      vectors: [Float64Array, vectors.length],
      weights: [Float64Array, heritabilities.length * stride],
      values: [Float64Array, padded(samples)],
      entries: [Float64Array, 2 * samples],
      rotated: [Float64Array, stride],
      products: [Float64Array, stride],
      sums: [Float64Array, heritabilities.length],
    });
    this.arrays.vectors.set(vectors);
    this.arrays.weights.set(this.variances.weights);
    this.values = this.arrays.values.subarray(0, samples);
    this.rotated = this.arrays.rotated.subarray(0, this.df);
  }

  protected rotateOver(column: Float64Array): Float64Array {
    const { vectors, values, entries, rotated } = this.arrays;
    values.set(column);
    if (Number.isNaN(this.squaresOf(values))) fillWithMean(this.values);
    this.kernels.combineRows(
      vectors.byteOffset,
      this.samples,
      this.stride,
      values.byteOffset,
      entries.byteOffset,
      rotated.byteOffset,
    );
    return this.squaresOf(rotated) > COLLINEAR ** 2 * this.squaresOf(values) ? this.rotated : this.rotated.fill(0);
  }

  protected weigh(z: Float64Array, heritability: number): Float64Array {
    return multiply(z, this.variances.roots[heritability], this.rotated);
  }

  private squaresOf({ byteOffset, byteLength }: Float64Array): number {
    return this.kernels.dot(byteOffset, byteOffset, byteLength);
  }

  gram(columns: Float64Array[], triangles: Float64Array[], totals: Float64Array): void {
    const rotated = columns.map((column) => this.rotate(column));
    for (let i = 0, at = 0; i < columns.length; i++) {
      for (let j = 0; j <= i; j++, at++) {
        const products = this.productsByHeritability(rotated[i], rotated[j]);
        for (let h = 0; h < triangles.length; h++) triangles[h][at] = products[h];
      }
      const { values } = this;
      values.set(columns[i]);
      centre(values);
      totals[i] = dot(values, values);
    }
  }

  /** Uz. */
  rotateBack(z: Float64Array): Float64Array {
    const { vectors, values, rotated } = this.arrays;
    if (z !== this.rotated) rotated.set(z);
    this.kernels.productsWithRows(vectors.byteOffset, this.samples, this.stride, rotated.byteOffset, values.byteOffset);
    return scratchCopy(this.values);
  }

  /** The product of two rotated vectors once whitened, at each heritability. The next call writes over it. */
  productsByHeritability(a: Float64Array, b: Float64Array): Float64Array {
    const { weights, products, sums } = this.arrays;
    multiply(a, b, products);
    this.kernels.productsWithRows(weights.byteOffset, sums.length, this.stride, products.byteOffset, sums.byteOffset);
    return sums;
  }

  /** The heritability with the greatest restricted likelihood, for a rotated gene. Its deviance is df · ln(mean · squares). */
  heritabilityOf(z: Float64Array): number {
    const { means } = this.variances;
    const squares = this.productsByHeritability(z, z);
    let best = 0;
    for (let h = 1; h < squares.length; h++) if (means[h] * squares[h] < means[best] * squares[best]) best = h;
    return best;
  }

  whiten(z: Float64Array, heritability: number): Float64Array {
    return multiply(z, this.variances.roots[heritability], scratchVector(z.length));
  }

  colour(whitened: Float64Array, heritability: number): Float64Array {
    const roots = this.variances.roots[heritability];
    const coloured = scratchVector(whitened.length);
    for (let i = 0; i < whitened.length; i++) coloured[i] = whitened[i] / roots[i];
    return coloured;
  }
}

/** Householder embedding: maps n − 1 whitened values to n values with mean 0. It is a reflection, so it keeps all products. */
export function asSamples(whitened: Float64Array): Float64Array {
  const root = Math.sqrt(whitened.length + 1);
  let sum = 0;
  for (let i = 0; i < whitened.length; i++) sum += whitened[i];
  const samples = new Float64Array(whitened.length + 1);
  const shift = sum / (root * (root - 1));
  for (let i = 0; i < whitened.length; i++) samples[i] = whitened[i] - shift;
  samples[whitened.length] = sum / root;
  return samples;
}

/** All the covariates that samples from `asSamples` have left. */
export function interceptFor({ dimension }: { dimension: number }): Float64Array[] {
  return [new Float64Array(dimension + 1).fill(1 / Math.sqrt(dimension + 1))];
}
