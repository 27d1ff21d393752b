import { indicesWhere, positionIn, union } from '../../numerics/arrays/indices';
import { FOLDS } from '../../numerics/layouts/lasso';
import { keyBits, permutation, randomStream, type StreamKey } from '../../numerics/statistics/random';
import { standardise } from '../../numerics/algebra/standardise';
import { dot, rowOf, scale } from '../../numerics/algebra/vectors';
import { padded, type Workspace } from '../../numerics/wasm/workspace';

/** Up to this many variants in a fit, keeping XᵀX is quicker than keeping residuals. No cross-validated model is larger. */
const MOST_VARIANTS_FOR_GRAM = 1024;
const LONGEST_GRID = 100;
/** The grid ends early once λ is down to this share of the best so far, and the error up by this factor. */
const PAST_THE_BEST = { lambda: 0.5, error: 1.01 };
/** The random starts are on the variants whose gradient at the optimum is at least this share of λ. */
export const CONTENDING = 0.8;
const FIRST_WORKING_SET = 24;
/** The optimum is found to this share of the gap that a fit is allowed, or as near as rounding lets it. */
const OPTIMUM = { share: 0.05, leastGap: 1e-13 };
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
  /** Those that could take a weight, ascending. */
  variants: Int32Array;
  /** A row for each of them, a column for each fit. */
  weights: Float64Array;
  /** Fits that gave up before the duality gap closed. */
  unconverged: number;
}

/** The Lasso for one set of variants and any number of genes. Everything here is standardised. */
export class LassoSolver {
  /** For each variant, the signed SD that turns its standardised weight back into the input's units. */
  readonly scales: Float64Array;
  private readonly kernels: Workspace['kernels'];
  private readonly samples: number;
  private readonly variants: number;
  /** The most variants that a cross-validated model may hold. One without ties holds under n. */
  private readonly room: number;
  private readonly arrays: Record<
    | 'x'
    | 'y'
    | 'residual'
    | 'correlations'
    | 'products'
    | 'ofMembers'
    | 'weights'
    | 'gram'
    | 'lambdas'
    | 'errors'
    | 'scratch',
    Float64Array
  > &
    Record<'members' | 'foldOf', Int32Array> & { singles: Float32Array };
  private largestLambda = 0;

  constructor(
    workspace: Workspace,
    variants: number,
    genotypesOf: (variant: number, out: Float64Array) => void,
    samples: number,
  ) {
    const [stride, width] = [padded(samples), padded(variants)];
    const { kernels } = workspace;
    this.room = padded(Math.min(variants + 1, 2 * samples + 64, MOST_VARIANTS_FOR_GRAM));
    this.arrays = workspace.arrange({
      x: [Float64Array, variants * stride],
      singles: [Float32Array, (variants + 1) * stride],
      y: [Float64Array, stride],
      residual: [Float64Array, stride],
      correlations: [Float64Array, width],
      products: [Float64Array, width],
      ofMembers: [Float64Array, width],
      weights: [Float64Array, width],
      members: [Int32Array, variants],
      gram: [Float64Array, Math.min(width, MOST_VARIANTS_FOR_GRAM) ** 2],
      foldOf: [Int32Array, samples],
      lambdas: [Float64Array, LONGEST_GRID],
      errors: [Float64Array, FOLDS],
      scratch: [
        Float64Array,
        Math.max(
          kernels.fitScratchDoubles(samples, variants),
          kernels.foldScratchDoubles(samples, variants, this.room),
        ),
      ],
    });
    this.kernels = kernels;
    this.samples = samples;
    this.variants = variants;

    const { x, y, singles } = this.arrays;
    this.scales = Float64Array.from({ length: variants }, (_, variant) => {
      const column = rowOf(x, variant, stride).subarray(0, samples);
      genotypesOf(variant, column);
      const deviation = standardise(column, []);
      // Each column starts positive, so that which allele is counted changes no fit.
      const sign = Math.sign(column.find((value) => Math.abs(value) > 1e-6) ?? 1);
      scale(column, sign);
      return sign * deviation;
    });
    singles.set(x);
    kernels.setLassoProblem(x.byteOffset, y.byteOffset, samples, variants);
  }

  /** Returns the gene's SD after adjustment, by which λ and the weights are scaled. 0 if there is nothing to fit. */
  setGene(expression: Float64Array): number {
    const { y, correlations } = this.arrays;
    y.set(expression);
    const deviation = standardise(y.subarray(0, this.samples), []);
    this.largestLambda = this.correlate(y, correlations);
    return this.largestLambda > ZERO_WEIGHT ? deviation : 0;
  }

  hasModelAt(lambda: number): boolean {
    return lambda < this.largestLambda;
  }

  /** A variant's correlation with the gene. */
  correlationOf(variant: number): number {
    return this.arrays.correlations[variant];
  }

  /** Of two variants with each other, after adjustment. Both are signed as in `correlationOf`. */
  correlationBetween(a: number, b: number): number {
    const { x, y } = this.arrays;
    return (
      this.kernels.dot(x.byteOffset + a * y.byteLength, x.byteOffset + b * y.byteLength, y.byteLength) / this.samples
    );
  }

  crossValidate(key: StreamKey): CrossValidation {
    const { samples, kernels } = this;
    const { foldOf, singles, lambdas, errors: sums, scratch } = this.arrays;
    const [count, ratio] = this.variants > samples ? [30, 0.05] : [LONGEST_GRID, 0.001];
    kernels.lambdaGrid(this.largestLambda, ratio, count, lambdas.byteOffset);
    permutation(samples, randomStream(key)).forEach((sample, i) => (foldOf[sample] = i % FOLDS));
    kernels.startFolds(foldOf.byteOffset, singles.byteOffset, this.room, scratch.byteOffset);

    const curve: CrossValidation = { lambdas: [], errors: [], standardErrors: [], best: 0 };
    for (let k = 0; k < count && kernels.stepFolds(lambdas[k], sums.byteOffset); k++) {
      const error = sums.reduce((total, sum) => total + sum) / samples;
      const spread = sums.reduce((total, sum, fold) => {
        const size = Math.ceil((samples - fold) / FOLDS);
        return total + size * (sum / size - error) ** 2;
      }, 0);
      curve.lambdas.push(lambdas[k]);
      curve.errors.push(error);
      curve.standardErrors.push(Math.sqrt(spread / samples / (FOLDS - 1)));
      const { best } = curve;
      if (error < curve.errors[best]) curve.best = k;
      else if (
        lambdas[k] <= PAST_THE_BEST.lambda * lambdas[best] &&
        error >= PAST_THE_BEST.error * curve.errors[best]
      ) {
        break;
      }
    }
    return curve;
  }

  /** Each fit stops at the first sweep whose duality gap is at most `tolerance` · f(0), and f(0) = ½. */
  fitEnsemble(lambda: number, tolerance: number, models: number, key: StreamKey): Ensemble {
    const {
      kernels,
      arrays: { weights, scratch },
    } = this;
    const { contenders: variants, bound } = this.solve(
      lambda,
      Math.max(OPTIMUM.leastGap, (OPTIMUM.share * tolerance) / 2),
    );
    this.restrictTo(variants);
    const [high, low] = keyBits(key);
    const ensemble = { variants, weights: new Float64Array(variants.length * models), unconverged: 0 };
    for (let fit = 0; fit < models; fit++) {
      kernels.seedFit(high, low, fit);
      kernels.drawStart(weights.byteOffset);
      if (!kernels.fitLasso(lambda, tolerance / 2, bound, weights.byteOffset, scratch.byteOffset)) {
        ensemble.unconverged++;
      }
      for (let j = 0; j < variants.length; j++) {
        if (Math.abs(weights[j]) > ZERO_WEIGHT) ensemble.weights[j * models + fit] = weights[j];
      }
    }
    return ensemble;
  }

  /** out = Xᵀ·vector/n. Returns the largest in size. */
  private correlate(vector: Float64Array, out: Float64Array): number {
    this.kernels.productsWith(
      this.arrays.x.byteOffset,
      this.variants,
      vector.length,
      vector.byteOffset,
      out.byteOffset,
    );
    scale(out, 1 / this.samples);
    let largest = 0;
    for (let j = 0; j < out.length; j++) largest = Math.max(largest, Math.abs(out[j]));
    return largest;
  }

  /** Also sets every weight to 0. */
  private restrictTo(variants: Int32Array): void {
    const { members, gram, ofMembers, weights } = this.arrays;
    members.set(variants);
    weights.fill(0);
    this.kernels.restrictFits(
      members.byteOffset,
      variants.length,
      variants.length <= MOST_VARIANTS_FOR_GRAM ? gram.byteOffset : 0,
      ofMembers.byteOffset,
    );
  }

  /** Finds the optimum on a working set that grows. `bound` is its dual objective over all the variants: no fit can be lower. */
  private solve(lambda: number, gap: number): { contenders: Int32Array; bound: number } {
    const {
      kernels,
      samples,
      arrays: { y, residual, correlations, products, weights, scratch },
    } = this;
    let members: Int32Array = new Int32Array(0);
    let largest = this.largestLambda;
    const weightOf = new Float64Array(this.variants);
    products.set(correlations);
    residual.set(y);
    kernels.seedFit(0, 0, 0);
    for (;;) {
      const wanting = indicesWhere(this.variants, (j) => Math.abs(products[j]) > lambda && positionIn(members, j) < 0);
      if (wanting.length === 0) break;
      wanting.sort((a, b) => Math.abs(products[b]) - Math.abs(products[a]));
      members = union([members, wanting.subarray(0, Math.max(FIRST_WORKING_SET, members.length))]);
      this.restrictTo(members);
      members.forEach((variant, j) => (weights[j] = weightOf[variant]));
      kernels.fitLasso(lambda, gap, Infinity, weights.byteOffset, scratch.byteOffset);
      members.forEach((variant, j) => (weightOf[variant] = weights[j]));
      kernels.residualOf(weights.byteOffset, residual.byteOffset);
      largest = this.correlate(residual, products);
    }
    const shrink = Math.min(1, lambda / largest);
    return {
      contenders: indicesWhere(this.variants, (j) => weightOf[j] !== 0 || Math.abs(products[j]) >= CONTENDING * lambda),
      bound: (shrink * (dot(residual, y) - (shrink * dot(residual, residual)) / 2)) / samples,
    };
  }
}
