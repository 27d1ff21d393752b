// What is known from elsewhere. It names genes and variants by text, so it outlives any change to the study.

/** The true eQTLs, a row each. */
export interface Truth {
  source: string;
  variants: string[];
  genes: string[];
}

/** Links between genes or proteins, as indices into `names`. A score runs from 0 to 1, and is 1 where none is given. */
export interface Links {
  names: string[];
  from: Int32Array;
  to: Int32Array;
  scores: Float32Array;
}

/** One file of interactions, of gene sets, or of the symbols behind protein IDs. */
export interface Interactions {
  source: string;
  links?: Links;
  sets?: { name: string; genes: string[] }[];
  symbols?: [protein: string, symbol: string][];
}

export interface References {
  truth: Truth[];
  interactions: Interactions[];
}

export const NO_REFERENCES: References = { truth: [], interactions: [] };
