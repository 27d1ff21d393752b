import { chunks, indices, union } from '../numerics/indices';
import { type Catalog, hasPositions, lociOf } from './catalog';
import { InputError } from './input-error';
import { LocusIndex } from './locus-index';
import type { Scope } from './settings';
import { basesText, thousands } from './words';

const MOST_VARIANTS_UNWINDOWED = 5000;
export const DEFAULT_WINDOW = 1_000_000;

export function describeScope(scope: Scope): string {
  if (scope === 'all') return 'all variants';
  return scope === 'chromosome' ? 'the variants on its chromosome' : `the variants within ${basesText(scope)}`;
}

/** The scope of a method that fits all of a gene's variants together, where the user gave none. */
export function jointScope(catalog: Catalog, chosen: Scope | null): Scope {
  if (chosen !== null) return chosen;
  const count = catalog.variants.ids.length;
  if (count <= MOST_VARIANTS_UNWINDOWED) return 'all';
  if (hasPositions(catalog.variants) && hasPositions(catalog.genes)) return DEFAULT_WINDOW;
  throw new InputError(
    `With ${thousands(count)} variants, each gene is fitted to those within ${basesText(DEFAULT_WINDOW)}, ` +
      'which needs positions for variants and genes. Add them, or set the scope to all.',
  );
}

/** Which variants each gene is tested against. */
export class ScopeMap {
  private readonly catalog: Catalog;
  private readonly scope: Scope;
  private readonly index: LocusIndex | undefined;
  private readonly all: Int32Array;
  private readonly byChromosome = new Map<number, Int32Array>();

  constructor(catalog: Catalog, scope: Scope) {
    this.catalog = catalog;
    this.scope = scope;
    this.all = indices(catalog.variants.ids.length);
    if (scope === 'all') return;
    for (const kind of ['variants', 'genes'] as const) {
      if (hasPositions(catalog[kind])) continue;
      throw new InputError(
        `Testing a gene against ${describeScope(scope)} needs positions, and the ${kind} have none.`,
      );
    }
    if (scope !== 'chromosome' && catalog.unit === 'cM') {
      throw new InputError(
        'A window needs variant positions in bases, not centimorgans. Use the scope chromosome or all.',
      );
    }
    this.index = new LocusIndex(catalog.variants);
  }

  /** Ascending. Genes with the same scope may share one array: do not change it. */
  variantsOf(gene: number): Int32Array {
    const { index, scope } = this;
    if (!index) return this.all;
    const lists = lociOf(this.catalog.genes, gene).map((locus) => {
      if (typeof scope === 'number') return union([Int32Array.from(index.near(locus, scope))]);
      const list = this.byChromosome.get(locus.chromosome) ?? union([Int32Array.from(index.near(locus, Infinity))]);
      this.byChromosome.set(locus.chromosome, list);
      return list;
    });
    return lists.length === 1 ? lists[0] : union(lists);
  }

  /** The genes that have a scope, in blocks of at most `size` neighbours, which share most of their variants. */
  geneBlocks(size: number): Int32Array[] {
    const { ids, loci } = this.catalog.genes;
    if (this.scope === 'all') return chunks(indices(ids.length), size);
    const { first, chromosome, start } = loci;
    const placed = indices(ids.length).filter((gene) => first[gene + 1] > first[gene]);
    placed.sort((a, b) => start[first[a]] - start[first[b]] || a - b);
    return this.catalog.chromosomes.flatMap((_, index) =>
      chunks(
        placed.filter((gene) => chromosome[first[gene]] === index),
        size,
      ),
    );
  }
}
