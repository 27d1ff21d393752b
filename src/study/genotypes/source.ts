import { sliceView, type MatrixView } from '../../numerics/matrices/matrix-view';
import { hasDosages } from '../../numerics/matrices/packed-rows';
import type { Genotypes } from '../cross/probabilities';

/** Hands out genotypes on request, so that no caller depends on where they are kept. */
export interface GenotypeSource {
  variants: number;
  /** A guide to the memory that they will take. For a file on disk, its first variants stand for all. */
  hasDosages?: boolean;
  /** How many there are, where it gives founders' probabilities. */
  founders?: number;
  /** A row for each of these variants, in a copy that is the caller's own. */
  read(variants: ArrayLike<number>): Promise<Genotypes>;
}

export function inMemory(view: MatrixView): GenotypeSource {
  return {
    variants: view.rows.length,
    hasDosages: hasDosages(view.values),
    read: async (variants) => sliceView(view, variants),
  };
}

/** The same genotypes, with sample i given those of sample `order[i]`. */
export function reordered(source: GenotypeSource, order: Int32Array): GenotypeSource {
  return {
    ...source,
    async read(variants) {
      const view = await source.read(variants);
      return { ...view, columns: order.map((sample) => view.columns[sample]) };
    },
  };
}
