// Lets a file be held in part, with the same result as if it were held whole: a reader leaves out only variants that the
// study's filters would remove, and none of the background.
import { chromosomeName, isNumbered } from './chromosomes';
import type { Matrix } from './contents';
import { LIMITS } from './limits';
import { overlaps, type Region } from './variant-filters';

export type People = Pick<Matrix, 'samples' | 'otherSampleNames' | 'traits'>;

export interface Sieve {
  region: Region | null;
  chromosomesWithGenes: string[];
  minFrequency: number;
  /** A file's columns that will be analysed. Undefined if that cannot be told yet. */
  analysed(people: People): Int32Array | undefined;
}

/** The k-th least of N draws is k/N, with an SD of √k/N. */
const MARGIN_SDS = 8;

/**
 * The background stands for the whole genome, in genotype PCs, whatever the filters. It is the variants whose IDs have
 * the least `backgroundDraw`, so it does not depend on a file's format or order.
 */
export function backgroundSize(samples: number): number {
  return Math.min(LIMITS.background.variants, Math.ceil(LIMITS.background.calls / samples));
}

/** Uniform from 0 to 1: FNV-1a, with MurmurHash3's last mixing steps. */
export function backgroundDraw(id: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** Whether a variant may prove to be of the background, when `seen` have come so far. */
export function mayBeBackground(id: string, seen: number, samples: number): boolean {
  const size = backgroundSize(samples);
  return backgroundDraw(id) * seen < size + MARGIN_SDS * Math.sqrt(size);
}

/** A chromosome with no gene on it may be X under a number, which is known only once the files are joined. */
export function mayLieInRegion(
  { region, chromosomesWithGenes }: Sieve,
  asWritten: string,
  start: number,
  end: number,
): boolean {
  if (!region) return true;
  const name = chromosomeName(asWritten);
  const mayBeAlias =
    !isNumbered(region.chromosome) && chromosomesWithGenes.length > 0 && !chromosomesWithGenes.includes(name);
  return overlaps(region, mayBeAlias ? region.chromosome : name, start, end);
}
