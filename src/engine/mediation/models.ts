// The three ways in which a locus, a gene and a target can be linked (Schadt and others, 2005).
import { remembered } from '../../base/remembered';
import { tailOf } from '../../numerics/statistics/distributions';
import { foundersIn, type Catalog } from '../../study/genome/catalog';
import { lodOf } from '../association/tests';
import type { Evidence } from './evidence';

export const MODELS = {
  causal: 'locus → gene → target',
  reactive: 'locus → target → gene',
  independent: 'gene ← locus → target',
};
export type Model = keyof typeof MODELS;

/** Strong evidence, in BIC. */
export const DECISIVE = 6;
const LEAST_EQTL_LOD = 3;
/** So many degrees of freedom for error make F a χ². */
const MANY = 10_000;

/** A gene needs this LOD at the locus to be a candidate. Among founders, it is the LOD that has the same p on their degrees of freedom. */
export const leastEqtlLod = remembered((catalog: Pick<Catalog, 'cross'>): number => {
  const founders = foundersIn(catalog)?.length;
  if (!founders) return LEAST_EQTL_LOD;
  const logP = tailOf(1, MANY).logP(1 - 10 ** ((-2 * LEAST_EQTL_LOD) / MANY));
  return Number(lodOf(tailOf(founders - 1, MANY).rSquaredBelow(logP), MANY).toFixed(1));
});

/**
 * Whether the gene takes away a decisive part of the locus's LOD. The causal model needs no link from the locus to the target,
 * so it also fits best wherever the individuals that have the gene are too few to show that link.
 */
export function lowersLod({ lod, lodGiven }: Pick<Evidence, 'lod' | 'lodGiven'>): boolean {
  return 2 * Math.LN10 * (lod - lodGiven) >= DECISIVE;
}

/** The BIC of a model's better rival, less its own. */
export function marginOf(bics: Pick<Evidence, Model>, model: Model = 'causal'): number {
  const { causal, reactive, independent } = bics;
  const rivals = {
    causal: Math.min(reactive, independent),
    reactive: Math.min(causal, independent),
    independent: Math.min(causal, reactive),
  };
  return rivals[model] - bics[model];
}

/** The share of the locus's LOD that goes when the gene is a covariate. */
export function explainedBy({ lod, lodGiven }: Pick<Evidence, 'lod' | 'lodGiven'>): number {
  return 1 - lodGiven / lod;
}
