// The single-effect regression of Wang, Sarkar, Carbonetto and Stephens (2020), for variants that all have
// the same variance. With z the variants' z-scores, s² their sampling variance and V the prior variance,
// let w = V / (V + s²). A variant's Bayes factor is then √(1 − w) · exp(w·z²/2).
import { portable } from '../../numerics/elementary';

const CONVERGED = 1e-9;
/** Where Newton's step points the wrong way, w comes down by at least this. */
const SHORTEST_DESCENT = 0.02;
const MOST_STEPS = 200;

export interface SingleEffect {
  /** w, as above. It is 0 where no effect is likelier than any. */
  shrinkage: number;
  logBayesFactor: number;
}

/** Fills `alpha` with each variant's chance of being the effect, at this w. Returns the moments of z² under it. */
function weigh(
  squares: Float64Array,
  largest: number,
  w: number,
  alpha: Float64Array,
): { logBayesFactor: number; mean: number; variance: number } {
  const { exp, log, log1p } = portable();
  let total = 0;
  let first = 0;
  let second = 0;
  for (let j = 0; j < squares.length; j++) {
    const weight = (alpha[j] = exp((w / 2) * (squares[j] - largest)));
    total += weight;
    first += weight * squares[j];
    second += weight * squares[j] * squares[j];
  }
  for (let j = 0; j < squares.length; j++) alpha[j] /= total;
  const mean = first / total;
  return {
    logBayesFactor: (log1p(-w) + w * largest) / 2 + log(total / squares.length),
    mean,
    variance: second / total - mean * mean,
  };
}

/**
 * Finds the prior variance of greatest likelihood, and fills `alpha`. The likelihood is level where
 * w = 1 − 1/E[z²]; Newton's method comes down to that from above, and no effect at all is the other candidate.
 */
export function fitSingleEffect(squares: Float64Array, alpha: Float64Array): SingleEffect {
  const largest = squares.reduce((a, b) => Math.max(a, b), 0);
  let [below, above] = [0, 1 - 1 / largest];
  for (let step = 1, w = above; w > CONVERGED; step++) {
    const { logBayesFactor, mean, variance } = weigh(squares, largest, w, alpha);
    const gap = 1 - 1 / mean - w;
    if (Math.abs(gap) <= CONVERGED || step === MOST_STEPS) {
      if (logBayesFactor <= 0) break;
      return { shrinkage: w, logBayesFactor };
    }
    if (gap > 0) below = w;
    else above = w;
    const newton = w + gap / (1 - variance / (2 * mean * mean));
    if (newton > below && newton < above) w = newton;
    else w = below > 0 ? (below + above) / 2 : Math.min(w + gap, w - SHORTEST_DESCENT);
  }
  return { shrinkage: 0, logBayesFactor: 0 };
}
