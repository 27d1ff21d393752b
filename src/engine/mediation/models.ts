// The three ways in which a locus, a gene and a target can be linked (Schadt and others, 2005).
import type { Evidence } from './evidence';

export const MODELS = {
  causal: 'locus → gene → target',
  reactive: 'locus → target → gene',
  independent: 'gene ← locus → target',
};
export type Model = keyof typeof MODELS;

/** Strong evidence, in BIC. */
export const DECISIVE = 6;
/** A gene needs this LOD at the locus to be a candidate. */
export const LEAST_EQTL_LOD = 3;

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
