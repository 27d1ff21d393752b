import type { Basis } from '../../numerics/basis';
import { type StreamKey, keyBits, permutation, randomStream } from '../../numerics/random';
import { rowOf, scale } from '../../numerics/vectors';
import { type Workspace, padded } from '../../numerics/workspace';
import { standardise } from '../../numerics/standardise';

const FOLDS = 5;
/** Up to this many variants, keeping XᵀX is quicker than keeping residuals. */
const MOST_VARIANTS_FOR_GRAM = 1024;
const LONGEST_GRID = 100;
/** A standardised weight below this is rounding noise, left where a variant ties with its copy. */
const ZERO_WEIGHT = 1e-10;

export interface CrossValidation {
  lambdas: number[];
  /** The mean held-out squared error at each λ, and its standard error over the folds. */
  errors: number[];
  standardErrors: number[];
  /** The index of the least error. At 0 every weight is zero. */
  best: number;
}

export interface Ensemble {
  /** A row for each variant, a column for each fit. */
  weights: Float64Array;
  /** Fits that gave up before the duality gap closed. */
  unconverged: number;
}

/** The Lasso for one set of variants and any number of genes. Everything here is standardised. */
export class LassoSolver {
  /** For each variant, the signed SD that turns its standardised weight back into the input's units. */
  readonly scales: Float64Array;
  private readonly kernels: Workspace['kernels'];
  private readonly basis: Basis;
  private readonly samples: number;
  private readonly variants: number;
  /** The most variants that a cross-validated model may hold. One without ties holds under n. */
  private readonly room: number;
  private readonly arrays: Record<
    'y' | 'correlations' | 'weights' | 'training' | 'lambdas' | 'errors' | 'scratch',
    Float64Array
  >;
  private largestLambda = 0;

  constructor(
    workspace: Workspace,
    variants: number,
    genotypesOf: (variant: number, out: Float64Array) => void,
    basis: Basis,
  ) {
    const samples = basis[0].length;
    const [stride, width] = [padded(samples), padded(variants)];
    const useGram = variants <= MOST_VARIANTS_FOR_GRAM;
    const room = padded(Math.min(variants + 1, 2 * samples + 64));
    const { kernels } = workspace;
    const scratchDoubles = Math.max(
      kernels.fitScratchDoubles(samples, variants),
      kernels.foldScratchDoubles(samples, variants, room),
    );
    const { x, gram, ...arrays } = workspace.arrange({
      x: [Float64Array, variants * stride],
      gram: [Float64Array, useGram ? variants * width : 0],
      y: [Float64Array, stride],
      correlations: [Float64Array, width],
      weights: [Float64Array, width],
      training: [Float64Array, stride],
      lambdas: [Float64Array, LONGEST_GRID],
      errors: [Float64Array, LONGEST_GRID],
      scratch: [Float64Array, scratchDoubles],
    });
    this.kernels = kernels;
    this.basis = basis;
    this.samples = samples;
    this.variants = variants;
    this.room = room;
    this.arrays = arrays;

    this.scales = Float64Array.from({ length: variants }, (_, variant) => {
      const column = rowOf(x, variant, stride).subarray(0, samples);
      genotypesOf(variant, column);
      const deviation = standardise(column, basis);
      // Each column starts positive, so that which allele is counted changes no fit.
      const sign = Math.sign(column.find((value) => Math.abs(value) > 1e-6) ?? 1);
      scale(column, sign);
      return sign * deviation;
    });
    if (useGram) this.kernels.crossProducts(x.byteOffset, variants, stride, 1 / samples, gram.byteOffset, width);
    this.kernels.setLassoDesign(x.byteOffset, samples, stride, variants, useGram ? gram.byteOffset : 0);
  }

  /** Returns the gene's SD after adjustment, by which λ and the weights are scaled. 0 if there is nothing to fit. */
  setGene(expression: Float64Array): number {
    const { y, correlations } = this.arrays;
    y.set(expression);
    const deviation = standardise(y.subarray(0, this.samples), this.basis);
    this.largestLambda = this.kernels.setLassoResponse(y.byteOffset, correlations.byteOffset);
    return this.largestLambda > ZERO_WEIGHT ? deviation : 0;
  }

  hasModelAt(lambda: number): boolean {
    return lambda < this.largestLambda;
  }

  crossValidate(key: StreamKey): CrossValidation {
    const { samples, kernels } = this;
    const { training, lambdas, errors, scratch } = this.arrays;
    const [count, ratio] = this.variants > samples ? [30, 0.05] : [LONGEST_GRID, 0.001];
    kernels.lambdaGrid(this.largestLambda, ratio, count, lambdas.byteOffset);

    const order = permutation(samples, randomStream(key));
    const folds = Array.from({ length: FOLDS }, (_, fold) => {
      order.forEach((sample, i) => (training[sample] = i % FOLDS === fold ? 0 : 1));
      errors.fill(0);
      const done = kernels.validateFold(
        training.byteOffset,
        lambdas.byteOffset,
        count,
        errors.byteOffset,
        this.room,
        scratch.byteOffset,
      );
      return { size: Math.ceil((samples - fold) / FOLDS), sums: errors.slice(0, done) };
    });

    const reached = Math.min(...folds.map(({ sums }) => sums.length));
    const means = Array.from(
      { length: reached },
      (_, k) => folds.reduce((total, { sums }) => total + sums[k], 0) / samples,
    );
    const spreadAt = (k: number): number =>
      folds.reduce((total, { sums, size }) => total + size * (sums[k] / size - means[k]) ** 2, 0);
    return {
      lambdas: Array.from(lambdas.subarray(0, reached)),
      errors: means,
      standardErrors: means.map((_, k) => Math.sqrt(spreadAt(k) / samples / (FOLDS - 1))),
      best: means.indexOf(Math.min(...means)),
    };
  }

  /** Each fit stops at the first sweep whose duality gap is at most `tolerance` · f(0), and f(0) = ½. */
  fitEnsemble(lambda: number, tolerance: number, models: number, key: StreamKey): Ensemble {
    const { weights, scratch } = this.arrays;
    const [high, low] = keyBits(key);
    const ensemble = { weights: new Float64Array(this.variants * models), unconverged: 0 };
    for (let fit = 0; fit < models; fit++) {
      const sweeps = this.kernels.fitLasso(
        lambda,
        tolerance / 2,
        high,
        low,
        fit,
        weights.byteOffset,
        scratch.byteOffset,
      );
      if (sweeps < 0) ensemble.unconverged++;
      for (let variant = 0; variant < this.variants; variant++) {
        if (Math.abs(weights[variant]) > ZERO_WEIGHT && this.scales[variant] !== 0) {
          ensemble.weights[variant * models + fit] = weights[variant];
        }
      }
    }
    return ensemble;
  }
}
