// What `scanTile` reads and writes. A program has, for each variant:
//
//   a header, which is all if it says that there are no terms
//   each term:                  a term header, then its entries, whose rows are the tile's
//   each missing sample:        its row offset
//   each row of the whitening:  its entries, whose rows are the terms' sums
//
// A term lists only the samples where it differs from its commonest value or, if it continues,
// from the same term of the variant before. Neighbouring markers differ in few samples.

/** A tile has a row for every sample, with a double for each gene. The kernel's loops are unrolled for this width. */
export const TILE_GENES = 16;
export const ROW_BYTES = 8 * TILE_GENES;

/** Byte offsets of four i32 and an f64. `group` is itself a byte offset, among the groups. */
export enum HeaderAt {
  terms = 0,
  nuisanceTerms = 4,
  missing = 8,
  group = 12,
  leastRSquared = 16,
}
export const HEADER_BYTES = HeaderAt.leastRSquared + 8;

/** Byte offsets of two i32. */
export enum TermAt {
  entries = 0,
  continues = 4,
}
export const TERM_HEADER_BYTES = TermAt.continues + 4;

/** An entry is a row's byte offset as an i32, then its weight as an f64. */
export const ROW_OFFSET_BYTES = 4;
export const ENTRY_BYTES = ROW_OFFSET_BYTES + 8;

/** The census bins R² by its leading bits as a float: evenly within each octave, from 2^−octaves to 1. */
export const CENSUS_OCTAVES = 24;
export const OCTAVE_BITS = 5;
export const OCTAVE_BINS = 1 << OCTAVE_BITS;
export const CENSUS_BINS = CENSUS_OCTAVES * OCTAVE_BINS + 1;

/** A group of variants starts with rows of doubles for each gene's best test so far. `sum` is that of the first term after the nuisance. */
export enum BestAt {
  rSquared = 0,
  variant = TILE_GENES,
  sum = 2 * TILE_GENES,
}
export const BEST_DOUBLES = BestAt.sum + TILE_GENES;
/** Its census follows, as 32-bit counts. */
export const GROUP_DOUBLES = BEST_DOUBLES + ((CENSUS_BINS + 1) >> 1);

/** A hit is a test to report, as doubles. */
export enum HitAt {
  variant,
  lane,
  rSquared,
  sum,
}
export const HIT_DOUBLES = HitAt.sum + 1;

/** A tile of null genes has rows of the same bytes, in single precision. */
export const TILE_NULLS = ROW_BYTES >> 2;
