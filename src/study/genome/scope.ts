import { remembered } from '../../base/remembered';
import { indices, union } from '../../numerics/arrays/indices';
import { commonRuns, countInRuns, expandRuns, NO_RUNS, runsOf, uniteRuns, type Runs } from '../../numerics/arrays/runs';
import { once } from '../../base/once';
import { hasPositions, lociOf, type Catalog, type Locus } from './catalog';
import { InputError } from '../../base/input-error';
import { LocusIndex } from './locus-index';
import type { Scope } from '../settings';
import { basesText, thousands } from '../../base/words';

const MOST_VARIANTS_UNWINDOWED = 5000;
const MOST_TESTS_UNWINDOWED = 1e9;
export const DEFAULT_WINDOW = 1_000_000;

export function describeScope(scope: Scope): string {
  if (scope === 'all') return 'all variants';
  return scope === 'chromosome' ? 'the variants on its chromosome' : `the variants within ${basesText(scope)} of it`;
}

/** The scope of a method that fits all of a gene's variants together, where the user gave none. */
export function jointScope(catalog: Catalog, chosen: Scope | null): Scope {
  if (chosen !== null) return chosen;
  const count = catalog.variants.ids.length;
  if (count <= MOST_VARIANTS_UNWINDOWED) return 'all';
  if (hasPositions(catalog.variants) && hasPositions(catalog.genes)) return DEFAULT_WINDOW;
  throw new InputError(
    `With ${thousands(count)} variants, each gene is fitted to those within ${basesText(DEFAULT_WINDOW)}, ` +
      'which needs positions for variants and genes. Add them, or test all variants.',
  );
}

/** The scope of a scan, where the user gave none. */
export function scanScope(catalog: Catalog, chosen: Scope | null): Scope {
  const { variants, genes, unit } = catalog;
  const canWindow = unit === 'bp' && hasPositions(variants) && hasPositions(genes);
  return (
    chosen ?? (canWindow && variants.ids.length * genes.ids.length > MOST_TESTS_UNWINDOWED ? DEFAULT_WINDOW : 'all')
  );
}

/** What one shard works on: some genes with all their variants, or some variants with all their genes. Both ascend. */
export interface ShardMembers {
  genes?: Int32Array;
  variants?: Int32Array;
}

/** Which variants each gene is tested against. */
export class ScopeMap {
  private readonly ownVariants: Int32Array | undefined;
  private readonly genes: Int32Array;
  private readonly catalog: Catalog;
  private readonly scope: Scope;
  private readonly index: LocusIndex | undefined;
  private readonly geneIndex = once(() => new LocusIndex(this.catalog.genes));
  private readonly allVariants = once(() => indices(this.catalog.variants.ids.length));
  private readonly allRuns = once(() =>
    this.ownVariants ? runsOf(this.ownVariants) : Int32Array.of(0, this.catalog.variants.ids.length),
  );
  private readonly byChromosome = new Map<number, Runs>();
  private readonly listOf = remembered(expandRuns);

  constructor(catalog: Catalog, scope: Scope, shard: ShardMembers = {}) {
    this.catalog = catalog;
    this.scope = scope;
    this.ownVariants = shard.variants;
    this.genes = shard.genes ?? indices(catalog.genes.ids.length);
    if (scope === 'all') return;
    for (const kind of ['variants', 'genes'] as const) {
      if (hasPositions(catalog[kind])) continue;
      throw new InputError(
        `Testing a gene against ${describeScope(scope)} needs positions, and the ${kind} have none.`,
      );
    }
    if (scope !== 'chromosome' && catalog.unit === 'cM') {
      throw new InputError(
        'A window needs variant positions in bases, not centimorgans. Test each gene’s chromosome, or all variants.',
      );
    }
    this.index = new LocusIndex(catalog.variants);
  }

  /** Of the study, or of its shard. */
  get variants(): Int32Array {
    return this.ownVariants ?? this.allVariants();
  }

  /** A gene's variants. Genes with the same scope may share one array: do not change it. */
  runsOf(gene: number): Runs {
    const { index, scope, ownVariants } = this;
    if (!index) return this.allRuns();
    const near = (locus: Locus, distance: number): Runs =>
      ownVariants ? commonRuns(index.runsNear(locus, distance), this.allRuns()) : index.runsNear(locus, distance);
    return lociOf(this.catalog.genes, gene)
      .map((locus) => {
        if (typeof scope === 'number') return near(locus, scope);
        const runs = this.byChromosome.get(locus.chromosome) ?? near(locus, Infinity);
        this.byChromosome.set(locus.chromosome, runs);
        return runs;
      })
      .reduce(uniteRuns, NO_RUNS);
  }

  /** The same as an ascending list. */
  variantsOf(gene: number): Int32Array {
    return this.index ? this.listOf(this.runsOf(gene)) : this.variants;
  }

  /** The genes whose scope holds a variant, ascending. */
  genesOf(variant: number): Int32Array {
    const { scope } = this;
    if (scope === 'all') return this.genes;
    const distance = scope === 'chromosome' ? Infinity : scope;
    return union(lociOf(this.catalog.variants, variant).map((locus) => this.geneIndex().near(locus, distance)));
  }

  /** The pairs of a variant and a gene in scope. */
  countPairs(): number {
    return this.genes.reduce((total, gene) => total + countInRuns(this.runsOf(gene)), 0);
  }

  /** The genes that have a scope, with neighbours together, since those share most of their variants. */
  genesInOrder(): Int32Array {
    if (this.scope === 'all') return this.genes;
    const { first, chromosome, start } = this.catalog.genes.loci;
    return this.genes
      .filter((gene) => first[gene + 1] > first[gene])
      .sort((a, b) => chromosome[first[a]] - chromosome[first[b]] || start[first[a]] - start[first[b]] || a - b);
  }
}

const pairCounts = remembered<Catalog, [], Map<Scope, number>>(() => new Map());

/** The pairs of a variant and a gene in the whole study's scope. */
export function pairsIn(catalog: Catalog, scope: Scope): number {
  const count = pairCounts(catalog).get(scope) ?? new ScopeMap(catalog, scope).countPairs();
  pairCounts(catalog).set(scope, count);
  return count;
}
