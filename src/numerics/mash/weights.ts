// The mixture weights π that maximise Σ_j c_j log (Lπ)_j, by the constrained Newton method (Wang, 2007). Few components
// have any weight at the maximum, so each step takes only those, and the most promising scale of each pattern.
import { loan } from '../../base/stock';
import { applyTriangle, triangle, whitenGram } from '../algebra/cholesky';
import { rowOf } from '../algebra/vectors';
import { indices, indicesWhere } from '../arrays/indices';
import { portable } from '../statistics/elementary';
import { padded, WORKSPACES, type Workspace } from '../wasm/workspace';
import { componentCount, likelihoodsOf, type Estimates, type MashModel } from './model';

/** The null counts as having been seen this many more times, as in mashr. */
const NULL_PENALTY = 9;
/** It stops once the log-likelihood is provably within this of its maximum. */
const TOLERANCE = 0.01;
const MOST_STEPS = 60;
/** A component enters with this weight, which one step of EM then brings to the right order of magnitude. */
const ENTERING = 1e-9;
/** Added to the Hessian's unit diagonal, since neighbouring scales are nearly collinear. */
const RIDGE = 1e-9;

/** The y that solves Hy = b among the `free` unknowns. H has a unit diagonal. */
function solveAmong(hessian: Float64Array, b: Float64Array, free: number[]): Float64Array {
  const [size, whitening] = [free.length, new Float64Array(triangle(free.length))];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      whitening[triangle(i) + j] = hessian[free[i] * b.length + free[j]] + (i === j ? RIDGE : 0);
    }
  }
  whitenGram(whitening, size, new Float64Array(size));
  const [whitened, y] = [Float64Array.from(free, (k) => b[k]), new Float64Array(b.length)];
  applyTriangle(whitened, 0, size, whitening);
  for (let i = 0; i < size; i++) for (let j = 0; j <= i; j++) y[free[j]] += whitening[triangle(i) + j] * whitened[i];
  return y;
}

/** Lowers yᵀHy/2 − bᵀy from a positive y: it goes towards the minimum until an unknown reaches 0, fixes that, and goes on. */
function descend(hessian: Float64Array, b: Float64Array, start: Float64Array): Float64Array {
  let [y, free] = [start, [...start.keys()]];
  for (;;) {
    const [from, target] = [y, solveAmong(hessian, b, free)];
    const reaches = free.map((k) => (target[k] < 0 ? from[k] / (from[k] - target[k]) : 1));
    const reach = Math.min(...reaches);
    if (!(reach < 1)) return target;
    const fixed = free[reaches.indexOf(reach)];
    y = from.map((own, k) => (k === fixed ? 0 : own + reach * (target[k] - own)));
    free = free.filter((k) => k !== fixed);
  }
}

/** The likelihoods, with a column for each component. The penalty is one more test, which only the null explains. */
class Mixture {
  private readonly workspace: Workspace;
  private readonly arrays: Record<'likelihoods' | 'scaled' | 'density' | 'ratios' | 'products', Float64Array>;
  private readonly counts: Float64Array;
  private readonly stride: number;
  private readonly width: number;
  readonly total: number;

  constructor(likelihoods: Float64Array, counts: Float64Array, workspace: Workspace) {
    const [width, stride] = [likelihoods.length / counts.length, padded(counts.length + 1)];
    [this.workspace, this.width, this.stride] = [workspace, width, stride];
    this.counts = Float64Array.from([...counts, NULL_PENALTY]);
    this.total = this.counts.reduce((sum, count) => sum + count);
    this.arrays = workspace.arrange({
      likelihoods: [Float64Array, width * stride],
      scaled: [Float64Array, width * stride],
      density: [Float64Array, stride],
      ratios: [Float64Array, stride],
      products: [Float64Array, width * width],
    });
    const columns = this.arrays.likelihoods;
    for (let test = 0, at = 0; test < counts.length; test++) {
      for (let k = 0; k < width; k++) columns[k * stride + test] = likelihoods[at++];
    }
    columns[counts.length] = 1;
  }

  /** Sets the weights, and gives the log-likelihood less total × Σπ, whose maximum has Σπ = 1. */
  moveTo(weights: Float64Array): number {
    const [{ likelihoods, density, ratios }, { counts, stride }, { log }] = [this.arrays, this, portable()];
    let objective = 0;
    density.fill(0);
    weights.forEach((weight, k) => {
      if (weight > 0) {
        this.workspace.kernels.addScaled(
          density.byteOffset,
          weight,
          rowOf(likelihoods, k, stride).byteOffset,
          8 * stride,
        );
      }
      objective -= this.total * weight;
    });
    for (let test = 0; test < counts.length; test++) {
      density[test] = Math.max(density[test], 1e-150);
      ratios[test] = counts[test] / density[test] / this.total;
      objective += counts[test] * log(density[test]);
    }
    return objective;
  }

  /** Of the log-likelihood over the total count. At the maximum it is 1 wherever there is weight, and nowhere more. */
  gradient(): Float64Array {
    const { likelihoods, ratios, products } = this.arrays;
    this.workspace.kernels.productsWith(
      likelihoods.byteOffset,
      this.width,
      this.stride,
      ratios.byteOffset,
      products.byteOffset,
    );
    return products.slice(0, this.width);
  }

  /** Minus the Hessian of the same, among these components. */
  curvature(components: Int32Array): Float64Array {
    const [{ likelihoods, scaled, density, products }, { counts, stride }, size] = [
      this.arrays,
      this,
      components.length,
    ];
    const factors = counts.map((count, test) => Math.sqrt(count) / density[test]);
    components.forEach((k, i) => {
      for (let test = 0; test < counts.length; test++) {
        scaled[i * stride + test] = likelihoods[k * stride + test] * factors[test];
      }
    });
    this.workspace.kernels.crossProducts(scaled.byteOffset, size, stride, 1 / this.total, products.byteOffset, size);
    return products.slice(0, size * size);
  }
}

/** The weights after one Newton step, which is halved until it gains. */
function newtonStep(mixture: Mixture, weights: Float64Array): Float64Array {
  const [before, gradient] = [mixture.moveTo(weights), mixture.gradient()];
  const used = indicesWhere(weights.length, (k) => weights[k] > 0);
  const curvature = mixture.curvature(used);
  const lengths = Float64Array.from(used, (_, i) => Math.sqrt(curvature[i * used.length + i]) || 1);
  const target = descend(
    curvature.map((entry, at) => entry / lengths[Math.floor(at / used.length)] / lengths[at % used.length]),
    lengths.map((length, i) => (2 * gradient[used[i]] - 1) / length),
    lengths.map((length, i) => length * weights[used[i]]),
  );
  for (let reach = 1; reach > 1e-3; reach /= 2) {
    const next = weights.slice();
    used.forEach((k, i) => (next[k] += reach * (target[i] / lengths[i] - weights[k])));
    if (mixture.moveTo(next) >= before) return next;
  }
  return weights;
}

/** `counts` says how much each test counts. */
export function fitWeights(model: MashModel, estimates: Estimates, counts: Float64Array): Float64Array {
  const { borrow, end } = loan();
  const mixture = new Mixture(likelihoodsOf(model, estimates), counts, borrow(WORKSPACES));
  const scales = model.scales.length;
  // It starts from the null, and from the first pattern at every other scale.
  let weights: Float64Array = new Float64Array(componentCount(model)).map((_, k) =>
    k === 0 ? 0.5 : k <= scales && (scales - k) % 2 === 0 ? 1 / scales : 0,
  );
  for (let step = 0; step < MOST_STEPS; step++) {
    const sum = weights.reduce((a, b) => a + b);
    weights = weights.map((weight) => weight / sum);
    mixture.moveTo(weights);
    const gradient = mixture.gradient();
    if (mixture.total * (Math.max(...gradient) - 1) < TOLERANCE) break;
    for (const pattern of model.patterns.keys()) {
      const best = indices(scales, 1 + pattern * scales).reduce((a, b) => (gradient[b] > gradient[a] ? b : a));
      if (gradient[best] > 1) weights[best] ||= ENTERING;
    }
    mixture.moveTo(weights);
    const factors = mixture.gradient();
    weights = newtonStep(
      mixture,
      weights.map((weight, k) => weight * factors[k]),
    );
  }
  end();
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}
