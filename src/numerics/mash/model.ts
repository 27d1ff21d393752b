// Multivariate adaptive shrinkage, or mash (Urbut and others, 2019). A test's true effects in R contexts are drawn from
// a mixture of normals, b ~ π₀δ₀ + Σ π_kg N(0, ω_g U_k), and are estimated as b̂ ~ N(b, SVS). S holds the standard errors,
// and V is the correlation of the errors.
//
// With U = FFᵀ and the precision P = (SVS)⁻¹, everything follows from G = FᵀPF and t = FᵀPb̂. These do not depend on the
// scale ω, and for most patterns F is a single column.
import { applyTriangle, triangle, whitenGram } from '../algebra/cholesky';
import { indicesWhere } from '../arrays/indices';
import { normalCdf } from '../statistics/distributions';
import { portable } from '../statistics/elementary';

/** A pivot below this share of the largest variance is rounding error. */
const NO_VARIANCE = 1e-12;
/** A component with a smaller share of a test's posterior is left out of it. */
const NEGLIGIBLE = 1e-10;

/** A row of R values for each test. Both are NaN in a context where it was not made. */
export type Estimates = Record<'effects' | 'errors', Float64Array>;

/** Matrices are R × R, row after row. */
export interface MashModel {
  contexts: number;
  correlation: Float64Array;
  /** The U_k. */
  patterns: Float64Array[];
  /** The ω_g. */
  scales: number[];
}

export type Posteriors = Record<'means' | 'deviations' | 'lfsr', Float64Array>;

/** The null comes first, and then each pattern at each of its scales. */
export function componentCount({ patterns, scales }: MashModel): number {
  return 1 + patterns.length * scales.length;
}

/** The columns of F, by Cholesky's method with pivoting. A context with no variance has exact zeros in them. */
function factorOf(pattern: Float64Array, size: number): Float64Array[] {
  const [columns, left] = [[] as Float64Array[], Float64Array.from({ length: size }, (_, i) => pattern[i * size + i])];
  const least = NO_VARIANCE * Math.max(...left);
  for (let most = Math.max(...left); most > least; most = Math.max(...left)) {
    const pivot = left.indexOf(most);
    const column = left.map(
      (variance, i) =>
        (variance > 0 ? columns.reduce((rest, own) => rest - own[i] * own[pivot], pattern[i * size + pivot]) : 0) /
        Math.sqrt(most),
    );
    column.forEach((value, i) => (left[i] = i === pivot ? 0 : left[i] - value * value));
    columns.push(column);
  }
  return columns;
}

/** Forms G and t for one test after another. */
class Projector {
  /** G, row after row with `size` to a row, and t. */
  readonly gram: Float64Array;
  readonly scores: Float64Array;
  readonly factors: Float64Array[][];
  private readonly size: number;
  private readonly correlation: Float64Array;
  /** By the contexts that a test has: W, for which WVWᵀ = I among them. */
  private readonly whitenings = new Map<string, { present: Int32Array; matrix: Float64Array }>();
  private whitening = { present: new Int32Array(0) as Int32Array, matrix: new Float64Array(0) as Float64Array };
  /** WS⁻¹b̂, and the columns of WS⁻¹F. */
  private readonly z: Float64Array;
  private readonly whitened: Float64Array;
  private readonly inverseErrors: Float64Array;

  constructor({ contexts: size, correlation, patterns }: MashModel) {
    [this.size, this.correlation] = [size, correlation];
    this.factors = patterns.map((pattern) => factorOf(pattern, size));
    [this.gram, this.whitened] = [0, 1].map(() => new Float64Array(size * size));
    [this.scores, this.z, this.inverseErrors] = [0, 1, 2].map(() => new Float64Array(size));
  }

  take({ effects, errors }: Estimates, test: number): void {
    const { size, correlation } = this;
    const present = indicesWhere(size, (i) => errors[test * size + i] > 0);
    const key = present.length === size ? '' : `only ${present.join()}`;
    if (!this.whitenings.has(key)) {
      const matrix = new Float64Array(triangle(present.length));
      present.forEach((a, i) =>
        present.forEach((b, j) => j <= i && (matrix[triangle(i) + j] = correlation[a * size + b])),
      );
      whitenGram(matrix, present.length, Array(present.length).fill(NO_VARIANCE));
      this.whitenings.set(key, { present, matrix });
    }
    this.whitening = this.whitenings.get(key) ?? this.whitening;
    present.forEach((context, i) => {
      this.inverseErrors[i] = 1 / errors[test * size + context];
      this.z[i] = effects[test * size + context] * this.inverseErrors[i];
    });
    applyTriangle(this.z, 0, present.length, this.whitening.matrix);
  }

  /** Fills `gram` and `scores` for the last test that was taken, and returns the pattern's rank. */
  project(pattern: number): number {
    const { size, gram, scores, whitened, z, inverseErrors } = this;
    const [{ present, matrix }, columns] = [this.whitening, this.factors[pattern]];
    const count = present.length;
    for (let a = 0; a < columns.length; a++) {
      const column = columns[a];
      const at = a * size;
      for (let i = 0; i < count; i++) whitened[at + i] = column[present[i]] * inverseErrors[i];
      applyTriangle(whitened, at, count, matrix);
      let score = 0;
      for (let i = 0; i < count; i++) score += whitened[at + i] * z[i];
      scores[a] = score;
      for (let b = 0; b <= a; b++) {
        let product = 0;
        for (let i = 0; i < count; i++) product += whitened[at + i] * whitened[b * size + i];
        gram[at + b] = product;
      }
    }
    return columns.length;
  }
}

/** Makes the lower triangle of G tridiagonal by Householder reflections, and reflects t with it. */
function tridiagonalise(
  gram: Float64Array,
  scores: Float64Array,
  rank: number,
  size: number,
  work: Float64Array,
): void {
  for (let last = rank - 1; last > 1; last--) {
    const row = last * size;
    let squares = 0;
    for (let i = 0; i < last; i++) squares += gram[row + i] * gram[row + i];
    if (squares === 0) continue;
    // The row becomes the reflection's vector v, with H = I − vvᵀ/half.
    const beside = gram[row + last - 1] > 0 ? -Math.sqrt(squares) : Math.sqrt(squares);
    const half = squares - gram[row + last - 1] * beside;
    gram[row + last - 1] -= beside;
    let along = 0;
    for (let i = 0; i < last; i++) {
      const own = gram[row + i];
      let sum = gram[i * size + i] * own;
      for (let j = 0; j < i; j++) {
        sum += gram[i * size + j] * gram[row + j];
        work[j] += gram[i * size + j] * own;
      }
      work[i] = sum;
      along += own * scores[i];
    }
    let twice = 0;
    for (let i = 0; i < last; i++) twice += work[i] * gram[row + i];
    for (let i = 0; i < last; i++) {
      const own = gram[row + i];
      const change = (work[i] = (work[i] - (twice * own) / (2 * half)) / half);
      scores[i] -= (along * own) / half;
      for (let j = 0; j <= i; j++) gram[i * size + j] -= own * work[j] + change * gram[row + j];
    }
    gram[row + last - 1] = beside;
  }
}

/**
 * Writes a test's likelihood under each component, as a share of the largest. Against the null, it is
 * exp(ω tᵀ(I + ωG)⁻¹t / 2) / √|I + ωG|, which for a tridiagonal G takes one pass at each scale.
 */
function likelihoodWriter(model: MashModel, projector: Projector): (out: Float64Array, used?: boolean[]) => void {
  const { contexts: size, patterns, scales } = model;
  const { gram, scores } = projector;
  const { exp } = portable();
  const [work, factors] = [new Float64Array(size), new Float64Array(componentCount(model)).fill(1)];
  return (out, used) => {
    out.fill(-Infinity).fill(0, 0, 1);
    let largest = 0;
    for (let pattern = 0; pattern < patterns.length; pattern++) {
      if (used && !used[pattern]) continue;
      const rank = projector.project(pattern);
      tridiagonalise(gram, scores, rank, size, work);
      for (let g = 0, at = 1 + pattern * scales.length; g < scales.length; g++, at++) {
        const scale = scales[g];
        let form = 0;
        let factor = 1;
        for (let i = 0, inverse = 0, solved = 0; i < rank; i++) {
          const beside = i > 0 ? scale * gram[i * size + i - 1] : 0;
          solved = scores[i] - beside * inverse * solved;
          inverse = 1 / (1 + scale * gram[i * size + i] - beside * beside * inverse);
          form += solved * solved * inverse;
          factor *= inverse;
        }
        factors[at] = Math.sqrt(factor);
        out[at] = (scale * form) / 2;
        if (out[at] > largest) largest = out[at];
      }
    }
    let most = 0;
    for (let at = 0; at < out.length; at++) {
      out[at] = exp(out[at] - largest) * factors[at];
      if (out[at] > most) most = out[at];
    }
    for (let at = 0; at < out.length; at++) out[at] /= most;
  };
}

/** A row for each test, with its relative likelihood under each component. */
export function likelihoodsOf(model: MashModel, estimates: Estimates): Float64Array {
  const [projector, width] = [new Projector(model), componentCount(model)];
  const write = likelihoodWriter(model, projector);
  const tests = estimates.effects.length / model.contexts;
  const likelihoods = new Float64Array(tests * width);
  for (let test = 0; test < tests; test++) {
    projector.take(estimates, test);
    write(likelihoods.subarray(test * width, (test + 1) * width));
  }
  return likelihoods;
}

/**
 * Under one component, the effects are normal with covariance ωF(I + ωG)⁻¹Fᵀ and mean ωF(I + ωG)⁻¹t. The local false sign
 * rate is the chance that an effect is zero, or has the less likely sign. All three are NaN where a test was not made.
 */
export function posteriorsOf(model: MashModel, weights: Float64Array, estimates: Estimates): Posteriors {
  const { contexts: size, patterns, scales } = model;
  const projector = new Projector(model);
  const { gram, scores, factors } = projector;
  const write = likelihoodWriter(model, projector);
  const ofPattern = (all: Float64Array, pattern: number): Float64Array =>
    all.subarray(1 + pattern * scales.length, 1 + (pattern + 1) * scales.length);
  const used = patterns.map((_, pattern) => ofPattern(weights, pattern).some((weight) => weight > 0));
  const [means, deviations, lfsr] = [0, 1, 2].map(() => estimates.effects.map(() => NaN));
  const [shares, whitening, noPivot] = [weights.length, triangle(size), size].map((length) => new Float64Array(length));
  const [solved, loadings, sums, squares, positive, negative, zero] = Array.from(
    { length: 7 },
    () => new Float64Array(size),
  );

  function addComponent(columns: Float64Array[], scale: number, share: number): void {
    const rank = columns.length;
    for (let a = 0; a < rank; a++) {
      for (let b = 0; b <= a; b++) whitening[triangle(a) + b] = Number(a === b) + scale * gram[a * size + b];
    }
    whitenGram(whitening, rank, noPivot);
    solved.set(scores);
    applyTriangle(solved, 0, rank, whitening);
    for (let context = 0; context < size; context++) {
      for (let a = 0; a < rank; a++) loadings[a] = columns[a][context];
      applyTriangle(loadings, 0, rank, whitening);
      let mean = 0;
      let variance = 0;
      for (let a = 0; a < rank; a++) {
        mean += scale * loadings[a] * solved[a];
        variance += scale * loadings[a] * loadings[a];
      }
      if (variance === 0) {
        zero[context] += share;
        continue;
      }
      const tail = normalCdf(-Math.abs(mean) / Math.sqrt(variance));
      sums[context] += share * mean;
      squares[context] += share * (variance + mean * mean);
      negative[context] += share * (mean > 0 ? tail : 1 - tail);
      positive[context] += share * (mean > 0 ? 1 - tail : tail);
    }
  }

  for (let test = 0; test * size < means.length; test++) {
    projector.take(estimates, test);
    write(shares, used);
    let total = 0;
    for (let at = 0; at < shares.length; at++) total += shares[at] *= weights[at];
    for (const moments of [sums, squares, positive, negative]) moments.fill(0);
    zero.fill(shares[0] / total);
    factors.forEach((columns, pattern) => {
      const own = ofPattern(shares, pattern);
      if (!own.some((share) => share > NEGLIGIBLE * total)) return;
      projector.project(pattern);
      own.forEach((share, g) => share > NEGLIGIBLE * total && addComponent(columns, scales[g], share / total));
    });
    for (let context = 0, at = test * size; context < size; context++, at++) {
      if (!(estimates.errors[at] > 0)) continue;
      means[at] = sums[context];
      deviations[at] = Math.sqrt(Math.max(0, squares[context] - sums[context] * sums[context]));
      lfsr[at] = zero[context] + Math.min(positive[context], negative[context]);
    }
  }
  return { means, deviations, lfsr };
}
