// The Lasso as docs/methods.md states it. `x` is a list of standardised columns, and y is standardised.
import { dot, mean, sum } from './plain';

export const residualsOf = (x, y, w) => y.map((value, i) => value - sum(x.map((column, j) => column[i] * w[j])));

export function objective(x, y, w, lambda) {
  const r = residualsOf(x, y, w);
  return dot(r, r) / (2 * y.length) + lambda * sum(w.map(Math.abs));
}

export function dualityGap(x, y, w, lambda) {
  const n = y.length;
  const r = residualsOf(x, y, w);
  const shrink = Math.min(1, (n * lambda) / Math.max(...x.map((column) => Math.abs(dot(column, r)))));
  const distance = y.map((value, i) => value - shrink * r[i]);
  return objective(x, y, w, lambda) - (dot(y, y) - dot(distance, distance)) / (2 * n);
}

function sweep(x, y, w, lambda, order) {
  let r = residualsOf(x, y, w);
  for (const j of order) {
    const variance = dot(x[j], x[j]) / y.length;
    const pull = w[j] * variance + dot(x[j], r) / y.length;
    const updated = Math.abs(pull) > lambda ? (Math.sign(pull) * (Math.abs(pull) - lambda)) / variance : 0;
    r = r.map((value, i) => value - (updated - w[j]) * x[j][i]);
    w[j] = updated;
  }
}

export function converged(x, y, lambda, w = x.map(() => 0)) {
  for (let sweeps = 0; sweeps < 20_000 && dualityGap(x, y, w, lambda) > 1e-8; sweeps++) {
    sweep(x, y, w, lambda, x.keys());
  }
  return w;
}

const u64 = (value) => BigInt.asUintN(64, value);

function mix(bits) {
  const first = u64((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  const second = u64((first ^ (first >> 27n)) * 0x94d049bb133111ebn);
  return second ^ (second >> 31n);
}

/** One fit, drawing its start and its orders from the same SplitMix64 stream as the kernel. */
export function randomStartFit(x, y, lambda, tolerance, [high, low], fit) {
  let state = mix(u64((BigInt(high >>> 0) << 32n) + BigInt(low >>> 0) + BigInt(fit)));
  const next = () => mix((state = u64(state + 0x9e3779b97f4a7c15n)));
  const w = x.map(() => Number(next() >> 11n) / 2 ** 52 - 1);
  const order = [...x.keys()];
  do {
    for (let i = order.length - 1; i > 0; i--) {
      const other = Number(((next() >> 32n) * BigInt(i + 1)) >> 32n);
      [order[i], order[other]] = [order[other], order[i]];
    }
    sweep(x, y, w, lambda, order);
  } while (dualityGap(x, y, w, lambda) > tolerance / 2);
  return w;
}

/** The mean held-out squared error at each λ. */
export function heldOutErrors(x, y, lambdas, foldOf) {
  const errors = lambdas.map(() => 0);
  for (const fold of new Set(foldOf)) {
    const training = (values) => values.filter((_, i) => foldOf[i] !== fold);
    const centred = (values) => values.map((value) => value - mean(training(values)));
    const [columns, response] = [x.map(centred), centred(y)];
    const w = x.map(() => 0);
    lambdas.forEach((lambda, k) => {
      converged(columns.map(training), training(response), lambda, w);
      errors[k] += sum(residualsOf(columns, response, w).map((r, i) => (foldOf[i] === fold ? r * r : 0))) / y.length;
    });
  }
  return errors;
}
