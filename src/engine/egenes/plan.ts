import { once } from '../../base/once';
import { commonRuns, NO_RUNS, uniteRuns, type Runs } from '../../numerics/arrays/runs';
import { readBlock, readGenotypes, readSite, type Site } from '../../study/block';
import { chromosomeOf, cisSpansOf, hasPositions, samePlace, type Locus } from '../../study/genome/catalog';
import { LocusIndex } from '../../study/genome/locus-index';
import { ScopeMap } from '../../study/genome/scope';
import { linkedFiller, neighboursOf } from '../../study/genotypes/fill';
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
  readonly scopeMap: ScopeMap;
  /** The genes that have a variant in scope, with neighbours together. */
  readonly genes = once((): Int32Array => {
    const genes = this.scopeMap.genesInOrder().filter((gene) => this.scopeOf(gene).length > 0);
    if (!this.isCisOnly) return genes;
    const firsts = new Map(Array.from(genes, (gene) => [gene, this.scopeOf(gene)[0]]));
    return genes.sort((a, b) => (firsts.get(a) ?? 0) - (firsts.get(b) ?? 0) || a - b);
  });
  readonly index = once(() => new LocusIndex(this.subject.catalog.variants));
  /** Whether a gene that has a position is tested against its cis variants alone. */
  readonly isCisOnly: boolean;
  private readonly given = new Map<string, Promise<Site>>();

  constructor(subject: Subject, { byClass, scope, seed, fdr }: GeneRequest, isCisOnly = false) {
    this.isCisOnly = isCisOnly;
    this.subject = subject;
    this.request = { byClass, scope, seed, fdr };
    this.scopeMap = new ScopeMap(subject.catalog, scope, { genes: subject.shard?.genes });
  }

  scopeOf(gene: number): Runs {
    return (this.isCisOnly && this.cisOf(gene)) || this.scopeMap.runsOf(gene);
  }

  /**
   * The cis variants in a gene's scope, or undefined if it has no usable position. A map in centimorgans cannot be compared
   * with a gene's bases, so there they are those on its chromosome.
   */
  cisOf(gene: number): Runs | undefined {
    const { catalog } = this.subject;
    const { scope } = this.request;
    const spans = cisSpansOf(catalog, gene);
    if (spans.length === 0 || !hasPositions(catalog.variants)) return undefined;
    if (typeof scope === 'number' && scope <= catalog.cisDistance) return this.scopeMap.runsOf(gene);
    const reach = catalog.unit === 'cM' ? Infinity : 0;
    const near = spans.reduce((runs, span) => uniteRuns(runs, this.index().runsNear(span, reach)), NO_RUNS);
    return scope === 'all' ? near : commonRuns(this.scopeMap.runsOf(gene), near);
  }

  /** The stretch, widened to the next variant on each side. */
  widened(stretch: Locus): Locus {
    return this.index().widened(stretch, samePlace(this.subject.catalog));
  }

  /** A variant that a gene is tested given, with its gaps filled from its neighbours in the gene's scope. */
  givenGenotypes(gene: number, variant: number): Promise<Site> {
    const isWindowed = typeof this.request.scope === 'number';
    // Windows are taken in order along the genome, so what lies behind is not needed again. Founders take too much room.
    if ((isWindowed || this.subject.cohort.genotypes.founders) && this.given.size > MOST_GIVEN_HELD) this.given.clear();
    const key = isWindowed ? `${variant} ${gene}` : String(variant);
    const known = this.given.get(key) ?? this.filled(gene, variant);
    this.given.set(key, known);
    return known;
  }

  private async filled(gene: number, variant: number): Promise<Site> {
    const { catalog, cohort } = this.subject;
    const site = readSite(await readBlock(cohort, [variant]), 0);
    if (!cohort.fillsFromLinkage || site.founders || !site.dosages.includes(NaN)) return site;
    const near = neighboursOf(variant, this.scopeMap.variantsOf(gene));
    const block = await readBlock(cohort, near);
    const dosages = linkedFiller(
      near.length,
      (row) => readGenotypes(block, row),
      (row) => chromosomeOf(catalog.variants, near[row]),
    )(near.indexOf(variant));
    return { dosages };
  }
}
