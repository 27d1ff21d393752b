// In the eigenvectors of kinship a gene's values are independent, with variances h·d + 1 − h. Dividing by their SDs whitens
// them, and generalised least squares is then ordinary least squares. The covariates are already projected out.
import { portable } from '../../numerics/elementary';
import { rowOf } from '../../numerics/vectors';
import { padded, type Workspace } from '../../numerics/workspace';
import type { MixedModel } from '../../study/relatedness/relatedness';

/** A `level` is an index into the model's heritabilities. */
export class Rotation {
  /** The samples, less the covariates. */
  readonly size: number;
  readonly levels: number;
  private readonly kernels: Workspace['kernels'];
  private readonly samples: number;
  private readonly stride: number;
  private readonly arrays: Record<
    'vectors' | 'weights' | 'values' | 'factors' | 'addresses' | 'rotated' | 'sums',
    Float64Array
  >;
  private readonly logDeterminants: number[];

  /** Takes over the workspace. */
  constructor({ values, vectors, heritabilities }: MixedModel, workspace: Workspace) {
    const stride = (this.stride = padded(values.length));
    const samples = (this.samples = vectors.length / stride);
    this.size = values.length;
    this.levels = heritabilities.length;
    this.kernels = workspace.kernels;
    this.arrays = workspace.arrange({
      vectors: [Float64Array, vectors.length],
      weights: [Float64Array, this.levels * stride],
      values: [Float64Array, samples],
      factors: [Float64Array, samples + 1],
      addresses: [Float64Array, samples + 1],
      rotated: [Float64Array, stride],
      sums: [Float64Array, this.levels],
    });
    this.arrays.vectors.set(vectors);
    const { log } = portable();
    this.logDeterminants = heritabilities.map((h, level) => {
      this.arrays.weights.set(
        values.map((value) => 1 / (h * value + 1 - h)),
        level * stride,
      );
      return values.reduce((sum, value) => sum + log(h * value + 1 - h), 0);
    });
  }

  /** Uᵀx. None of `values` may be missing. */
  rotate(values: Float64Array): Float64Array {
    const { vectors, values: given, factors, addresses, rotated } = this.arrays;
    given.set(values);
    this.kernels.combineRows(
      vectors.byteOffset,
      this.samples,
      this.stride,
      given.byteOffset,
      factors.byteOffset,
      addresses.byteOffset,
      rotated.byteOffset,
    );
    return rotated.slice(0, this.size);
  }

  /** Uz. */
  rotateBack(z: Float64Array): Float64Array {
    const { vectors, values, rotated } = this.arrays;
    rotated.set(z);
    this.kernels.productsWith(vectors.byteOffset, this.samples, this.stride, rotated.byteOffset, values.byteOffset);
    return values.slice();
  }

  /** The product of two rotated vectors once whitened, at each level. The next call writes over it. */
  productsByLevel(a: Float64Array, b: Float64Array): Float64Array {
    const { weights, rotated, sums } = this.arrays;
    for (let i = 0; i < a.length; i++) rotated[i] = a[i] * b[i];
    this.kernels.productsWith(weights.byteOffset, this.levels, this.stride, rotated.byteOffset, sums.byteOffset);
    return sums;
  }

  /** The level with the greatest restricted likelihood, for a rotated gene. */
  levelOf(z: Float64Array): number {
    const { log } = portable();
    const deviances = Array.from(
      this.productsByLevel(z, z),
      (squares, level) => this.logDeterminants[level] + this.size * log(squares),
    );
    return Math.max(0, deviances.indexOf(Math.min(...deviances)));
  }

  whiten(z: Float64Array, level: number): Float64Array {
    const weights = rowOf(this.arrays.weights, level, this.stride);
    const whitened = new Float64Array(z.length);
    for (let i = 0; i < z.length; i++) whitened[i] = z[i] * Math.sqrt(weights[i]);
    return whitened;
  }

  colour(whitened: Float64Array, level: number): Float64Array {
    const weights = rowOf(this.arrays.weights, level, this.stride);
    return whitened.map((value, i) => value / Math.sqrt(weights[i]));
  }

  /** The vector whose plain product with any x is that of `whitened` with x whitened. So a scan's variants stay sparse. */
  asWeights(whitened: Float64Array, level: number): Float64Array {
    return this.rotateBack(this.whiten(whitened, level));
  }
}

/** A whitened vector as samples: one more of them, with a mean of 0. It is a reflection, so it keeps all products. */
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
export function interceptFor({ size }: Rotation): Float64Array[] {
  return [new Float64Array(size + 1).fill(1 / Math.sqrt(size + 1))];
}
