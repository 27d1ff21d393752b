import { once } from '../../base/once';
import { commonTo, positionIn, union } from '../../numerics/indices';
import { genotypesAt, readBlock, readGenotypes } from '../../study/block';
import { linkedFiller, NEIGHBOURS } from '../../study/genotypes/fill';
import { chromosomeOf, cisSpansOf } from '../../study/genome/catalog';
import { LocusIndex } from '../../study/genome/locus-index';
import { ScopeMap } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';

const MOST_GIVEN_HELD = 1000;

export interface GeneRequest {
  byClass: boolean;
  scope: Scope;
  seed: number;
  fdr: number;
}

/** Which genes of a study or shard are tested against which variants, and which of those are cis. */
export class GenePlan {
  readonly subject: Subject;
  readonly request: GeneRequest;
  /** The genes that have a variant in scope, with neighbours together. */
  readonly genes: Int32Array;
  readonly scopeMap: ScopeMap;
  readonly index: () => LocusIndex;
  private readonly given = new Map<string, Promise<Float64Array>>();

  constructor(subject: Subject, request: GeneRequest) {
    const { catalog, shard } = subject;
    this.subject = subject;
    this.request = request;
    this.scopeMap = new ScopeMap(catalog, request.scope, { genes: shard?.genes });
    this.index = once(() => new LocusIndex(catalog.variants));
    this.genes = Int32Array.from(this.scopeMap.geneBlocks(1).flatMap((genes) => [...genes])).filter(
      (gene) => this.variantsOf(gene).length > 0,
    );
  }

  /** Ascending. */
  variantsOf(gene: number): Int32Array {
    return this.scopeMap.variantsOf(gene);
  }

  /** A variant that a gene is tested given, with its gaps filled from its neighbours in the gene's scope. */
  givenGenotypes(gene: number, variant: number): Promise<Float64Array> {
    const isWindowed = typeof this.request.scope === 'number';
    // Windows are taken in order along the genome, so what lies behind is not needed again.
    if (isWindowed && this.given.size > MOST_GIVEN_HELD) this.given.clear();
    const key = isWindowed ? `${variant} ${gene}` : String(variant);
    const known = this.given.get(key) ?? this.filled(gene, variant);
    this.given.set(key, known);
    return known;
  }

  private async filled(gene: number, variant: number): Promise<Float64Array> {
    const { catalog, cohort } = this.subject;
    const [genotypes] = await genotypesAt(cohort, [variant]);
    if (!cohort.fillsFromLinkage || !genotypes.includes(NaN)) return genotypes;
    const scope = this.variantsOf(gene);
    const at = positionIn(scope, variant);
    const near = scope.subarray(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
    const block = await readBlock(cohort, near);
    return linkedFiller(
      near.length,
      (row) => readGenotypes(block, row),
      (row) => chromosomeOf(catalog.variants, near[row]),
    )(near.indexOf(variant));
  }

  /** The cis variants in a gene's scope, ascending. Undefined if they are none of it, or all. */
  cisOf(gene: number): Int32Array | undefined {
    const { catalog } = this.subject;
    const { scope } = this.request;
    if (catalog.unit === 'cM' || (typeof scope === 'number' && scope <= catalog.cisDistance)) return undefined;
    const inScope = this.variantsOf(gene);
    const near = union(cisSpansOf(catalog, gene).map((span) => this.index().near(span, 0)));
    const cis = scope === 'all' ? near : commonTo(inScope, near);
    return cis.length > 0 && cis.length < inScope.length ? cis : undefined;
  }
}
