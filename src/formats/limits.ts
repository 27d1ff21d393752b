/** Documented in docs/formats.md. Past one of these a file is refused, early where that can be foreseen. */
export const LIMITS = {
  lineBytes: 64e6,
  inflatedBytes: 200e9,
  /** Of one matrix in memory: a hard call takes a quarter of a byte, a dosage two, any other number eight. */
  matrixBytes: 1.5e9,
  /** Of a cross's genotype probabilities: two bytes for each founder's, and eight for any other. */
  probabilityBytes: 200e6,
  rows: 5_000_000,
  /** Past either of these, in all its files, a study's genotypes stay on disk if their format allows. */
  inMemory: { variants: 250_000, bytes: 250e6 },
  variantsOnDisk: 30_000_000,
  /** The variants that stand for the whole genome: see sieve.ts. */
  background: { variants: 40_000, calls: 200e6 },
  /** Of covariates, which are held as text. */
  sheetCells: 5_000_000,
  /** Rows of a truth table or of interactions. STRING has about 14 million for a mammal. */
  links: 30_000_000,
  zipped: { workbook: { bytes: 50e6, inflatedBytes: 400e6 }, archive: { bytes: 250e6, inflatedBytes: 1e9 } },
};

/** After this many rows or bytes, the size of the whole matrix is foreseen from the share of the file read. */
export const SAMPLE = { rows: 100_000, bytes: 16e6 };
/** A forecast from the start of a file is trusted only when it is this far past a limit. */
export const FORECAST_MARGIN = 1.25;

/** Whether an amount has passed its limit, or plainly will, when it comes from this share of a file. */
export function willPass(amount: number, limit: number, share: number): boolean {
  return amount > limit * Math.min(1, FORECAST_MARGIN * share);
}

export function bytesText(bytes: number): string {
  if (bytes >= 1e9) return `${Number((bytes / 1e9).toPrecision(3))} GB`;
  return bytes >= 1e6 ? `${Number((bytes / 1e6).toPrecision(3))} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}
