import type { Basis } from '../../numerics/basis';
import { addInto } from '../../numerics/columns';
import { portable } from '../../numerics/elementary';
import { standardise } from '../../numerics/standardise';
import { dot, rowOf } from '../../numerics/vectors';
import { padded, type Workspace } from '../../numerics/workspace';
import { fitSingleEffect } from './single-effect';

/** Sweeps stop when the evidence lower bound gains less than this, as in susieR. */
const CONVERGED = 1e-3;
const MOST_SWEEPS = 100;
/** A gene that the variants explain wholly keeps this share of its variance as noise. */
const LEAST_NOISE = 1e-10;

/** A chance below this is lost to rounding in the fitted values, and would only make slow, subnormal products. */
const NEGLIGIBLE = 1e-20;

interface Effect {
  /** Each variant's chance of being this effect. */
  alpha: Float64Array;
  /** Its expected contribution to expression; undefined while its prior variance is 0. */
  fitted?: Float64Array;
  /** The posterior variance of that contribution, summed over the samples. */
  spread: number;
  logBayesFactor: number;
  /** The KL divergence of its posterior from its prior. */
  divergence: number;
}

export interface SusieFit {
  /** For each effect with a prior variance above 0, each variant's chance of being it. */
  alphas: Float64Array[];
  /** Of each of those effects against none, as a natural log. */
  logBayesFactors: number[];
  converged: boolean;
}

/** The sum of single effects, for one set of variants and any number of genes. */
export class Susie {
  private readonly kernels: Workspace['kernels'];
  private readonly basis: Basis;
  private readonly variants: number;
  private readonly arrays: Record<'x' | 'residual' | 'products' | 'weights' | 'fitted', Float64Array>;

  constructor(
    workspace: Workspace,
    variants: number,
    genotypesOf: (variant: number, out: Float64Array) => void,
    basis: Basis,
  ) {
    const stride = padded(basis[0].length);
    this.kernels = workspace.kernels;
    this.basis = basis;
    this.variants = variants;
    this.arrays = workspace.arrange({
      x: [Float64Array, variants * stride],
      residual: [Float64Array, stride],
      products: [Float64Array, variants],
      weights: [Float64Array, variants],
      fitted: [Float64Array, stride],
    });
    for (let variant = 0; variant < variants; variant++) {
      genotypesOf(variant, this.column(variant));
      standardise(this.column(variant), basis);
    }
  }

  /** A variant's genotypes, adjusted, with mean 0 and variance 1. */
  column(variant: number): Float64Array {
    return rowOf(this.arrays.x, variant, this.arrays.residual.length).subarray(0, this.basis[0].length);
  }

  /** Iterative Bayesian stepwise selection: each effect in turn is fitted to what the others leave. */
  fit(expression: Float64Array, effectCount: number): SusieFit {
    const { residual } = this.arrays;
    residual.set(expression);
    if (standardise(residual.subarray(0, expression.length), this.basis) === 0) {
      return { alphas: [], logBayesFactors: [], converged: true };
    }
    // Each covariate projected out takes one sample's worth of noise with it.
    const samples = expression.length - (this.basis.length - 1);
    const effects: Effect[] = Array.from({ length: Math.min(effectCount, this.variants) }, () => ({
      alpha: new Float64Array(this.variants),
      spread: 0,
      logBayesFactor: 0,
      divergence: 0,
    }));
    let noise = expression.length / (samples - 1);
    let converged = false;
    for (let sweep = 0, before = -Infinity; sweep < MOST_SWEEPS && !converged; sweep++) {
      let isExhausted = false;
      for (const effect of effects) {
        // An empty effect that meets the very residual which the one before found empty stays empty.
        if (isExhausted && !effect.fitted) continue;
        this.update(effect, noise);
        isExhausted = !effect.fitted;
      }
      const expectedSquares = effects.reduce((sum, { spread }) => sum + spread, dot(residual, residual));
      const bound = effects.reduce(
        (sum, { divergence }) => sum - divergence,
        -(samples * portable().log(noise) + expectedSquares / noise) / 2,
      );
      converged = bound - before < CONVERGED;
      before = bound;
      noise = Math.max(LEAST_NOISE, expectedSquares / samples);
    }
    const present = effects.filter(({ fitted }) => fitted);
    return {
      alphas: present.map(({ alpha }) => alpha),
      logBayesFactors: present.map(({ logBayesFactor }) => logBayesFactor),
      converged,
    };
  }

  private update(effect: Effect, noise: number): void {
    const { x, residual, products, weights, fitted } = this.arrays;
    const { alpha } = effect;
    const length = this.basis[0].length;
    if (effect.fitted) addInto(residual, effect.fitted);
    this.kernels.productsWith(x.byteOffset, this.variants, residual.length, residual.byteOffset, products.byteOffset);
    for (let j = 0; j < weights.length; j++) weights[j] = (products[j] * products[j]) / (length * noise);
    const { shrinkage, logBayesFactor } = fitSingleEffect(weights, alpha);
    if (shrinkage === 0) {
      Object.assign(effect, { fitted: undefined, spread: 0, divergence: 0 });
      return;
    }

    // Given that variant j is the effect, its size has mean w·xⱼᵀr/n and variance w·σ²/n.
    let expectedSquare = shrinkage * noise;
    for (let j = 0; j < weights.length; j++) {
      const mean = (shrinkage * products[j]) / length;
      weights[j] = alpha[j] < NEGLIGIBLE ? 0 : alpha[j] * mean;
      expectedSquare += length * weights[j] * mean;
    }
    this.kernels.combineColumns(x.byteOffset, this.variants, residual.length, weights.byteOffset, fitted.byteOffset);
    effect.fitted = fitted.slice();
    effect.logBayesFactor = logBayesFactor;
    effect.spread = expectedSquare - dot(fitted, fitted);
    effect.divergence = (dot(residual, fitted) - expectedSquare / 2) / noise - logBayesFactor;
    for (let i = 0; i < residual.length; i++) residual[i] -= fitted[i];
  }
}
