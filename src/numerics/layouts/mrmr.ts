// What the mRMR kernels read and write. Samples are bits, and each stratum starts a new word.
//
// A three-state record has, for each stratum, its counts (i32 low, i32 high) and then pairs of a word of low bits and
// a word of high bits. It ends with its entropy term, Σf(z) − Σf(x,z), where f(k) = k·log2 k.
// Class masks have, for each stratum and class, its counts (i32 size, i32 spare) and then its words.

export const COUNTS_BYTES = 8;
export const WORD_BYTES = 8;
export const WORD_SAMPLES = 8 * WORD_BYTES;
export const PAIR_BYTES = 2 * WORD_BYTES;
export const ENTROPY_BYTES = 8;

/** The size of a stratum, as i32. */
export enum StratumAt {
  words,
  samples,
}
export const STRATUM_INTS = StratumAt.samples + 1;

/** A gene's score is its relevance less its redundancy, its relevance over its redundancy, or its relevance. */
export enum RankingCode {
  mid,
  miq,
  maxrel,
}

/** One step of a ranking, as doubles. */
export enum RankAt {
  gene,
  relevance,
  redundancy,
  score,
}
export const RANK_DOUBLES = RankAt.score + 1;
