import { once } from '../../base/once';
import { remembered } from '../../base/remembered';
import { positionIn, sameIndices } from '../../numerics/arrays/indices';
import { readRow } from '../../numerics/matrices/matrix-view';
import {
  commonRuns,
  expandRuns,
  NO_RUNS,
  runsWithin,
  runsWithout,
  uniteRuns,
  type Runs,
} from '../../numerics/arrays/runs';
import { scratchVector } from '../../numerics/arrays/scratch';
import { hasGaps } from '../../numerics/algebra/vectors';
import { readGenotypes, readSite, type Site } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { readMeasured } from '../../study/expression/read';
import { chromosomeOf, firstLocus, samePlace, selectLoci, type Loci, type Locus } from '../../study/genome/catalog';
import { LocusIndex } from '../../study/genome/locus-index';
import { linkedFiller, neighboursOf } from '../../study/genotypes/fill';
import { search, type FoundTests, type Query } from '../association/search';
import { unitReader, type SweepUnit } from '../association/units';
import type { Phenotype } from '../association/variant-set';
import type { Sweeper } from '../association/sweeper';
import { keepsTies } from '../traits/tied';
import { effectsOf, type Effect } from './effects';
import { directionsOf, normalGene } from './normal-gene';
import type { GenePlan, GeneRequest } from './plan';
import type { GeneGiven, GeneScan, GivenLead, Scanner } from './scanner';

/** For genotype × covariate, residuals are drawn in to this many SDs, so that one outlier in a small group makes no eGene. */
export const FURTHEST = 3;

export interface GenesUnit extends SweepUnit {
  /** For each gene: the ID that keys the breaking of its ties, its variants, and those of them that are cis. */
  ids: string[];
  scopes: Runs[];
  cis: (Runs | undefined)[];
  /** Of the unit's variants. */
  loci: Loci;
  samePlace: number;
}

export function genesUnitReader(plan: GenePlan): (variants: Int32Array, genes: number[]) => Promise<GenesUnit> {
  const { catalog, cohort } = plan.subject;
  const read = unitReader(cohort);
  const lociOf = remembered((loci: Loci, variants: Int32Array) => selectLoci(loci, variants));
  return async (variants, genes) => {
    const scopes = genes.map((gene) => plan.scopeOf(gene));
    const cis = genes.map((gene) => plan.cisOf(gene));
    return {
      ...(await read(variants, genes)),
      ids: genes.map((gene) => catalog.genes.ids[gene]),
      scopes,
      cis: cis.map((own, row) => (own && sameIndices(own, scopes[row]) ? scopes[row] : own)),
      loci: lociOf(catalog.variants.loci, variants),
      samePlace: samePlace(catalog),
    };
  };
}

function runsByChromosome(unit: GenesUnit): Map<number, Runs> {
  const { variants } = unit;
  const edges = new Map<number, number[]>();
  for (let first = 0, end = 1; first < variants.length; first = end++) {
    const chromosome = chromosomeOf(unit, first);
    while (variants[end] === variants[end - 1] + 1 && chromosomeOf(unit, end) === chromosome) end++;
    if (!edges.has(chromosome)) edges.set(chromosome, []);
    edges.get(chromosome)?.push(variants[first], variants[end - 1] + 1);
  }
  return new Map(Array.from(edges, ([chromosome, own]) => [chromosome, new Int32Array(own)]));
}

/** Scans genes against the variants that one unit holds. */
export class UnitScanner implements Scanner {
  private readonly unit: GenesUnit;
  private readonly sweeper: Sweeper;
  private readonly request: GeneRequest;
  private readonly rowOf: Map<number, number>;
  private readonly phenotypes = new Map<string, Phenotype | undefined>();
  private readonly filled = new Map<string, Float64Array>();
  private readonly chromosomes = once(() => runsByChromosome(this.unit));

  constructor(unit: GenesUnit, sweeper: Sweeper, request: GeneRequest) {
    [this.unit, this.sweeper, this.request] = [unit, sweeper, request];
    this.rowOf = new Map(Array.from(unit.genes, (gene, row) => [gene, row]));
  }

  async scan(scans: GeneScan[], _stage: string, keep?: (tests: FoundTests) => void): Promise<FoundTests> {
    const { block, ids, scopes } = this.unit;
    const model = this.sweeper.leastSquares(block);
    const phenotypeOf = (scan: GeneScan, row: number): Phenotype | undefined => {
      if (block.contrast) return { values: readMeasured(block, row), length: 1, given: [], furthest: FURTHEST };
      const values = readRow(block.expression, row, scratchVector(model.samples));
      return normalGene(
        model,
        values,
        this.filledGenotypes(scan),
        keepsTies(block, row) ? undefined : [this.request.seed, 'ties', ids[row]],
        this.unit.relatedness !== undefined,
      );
    };
    const queries: Query[] = [];
    for (const [id, scan] of scans.entries()) {
      const { gene, given, within, keptFrom, leastLod } = scan;
      const [row, key] = [this.rowOf.get(gene) ?? -1, `${gene} ${given.join()}`];
      const narrowed = (runs: Runs | undefined): Runs =>
        within && runs ? commonRuns(runs, within) : (runs ?? NO_RUNS);
      const [scope, cis] = [narrowed(scopes[row]), narrowed(this.unit.cis[row])];
      if (scan.measuresLd) {
        const [values] = cis.length > 0 && !block.contrast ? directionsOf(model, this.filledGenotypes(scan), []) : [];
        if (values) queries.push({ id, phenotype: { values, length: 1, given: [] }, scope: cis, bestFrom: 0 });
        continue;
      }
      if (!this.phenotypes.has(key)) this.phenotypes.set(key, phenotypeOf(scan, row));
      const phenotype = this.phenotypes.get(key);
      const bestFrom = leastLod === undefined ? 0 : undefined;
      for (const [own, runs] of phenotype ? this.heldByChromosome(scan, phenotype, scope) : []) {
        queries.push({
          id,
          phenotype: own,
          scope: runs,
          cis: runs === scope ? cis : commonRuns(cis, runs),
          bestFrom,
          keptFrom,
          leastLod,
        });
      }
    }
    return search(this.sweeper.setsOf(this.unit), queries, { keep });
  }

  async effects(leads: GivenLead[]): Promise<Effect[]> {
    const loci = leads.map(({ gene, variant, given, partners = [], genotypes }) => {
      const all = this.filledGenotypes({ gene, given: [...given, ...partners], genotypes });
      const tags = all.slice(given.length).filter((_, i) => partners[i] !== variant);
      return { row: this.rowOf.get(gene) ?? -1, variant, others: all.slice(0, given.length), partners: tags };
    });
    return loci.length > 0 ? effectsOf(this.unit, this.sweeper.setsOf(this.unit), loci, this.request.byClass) : [];
  }

  async genotypesOf(of: GeneGiven): Promise<Site[]> {
    return this.filledGenotypes(of);
  }

  widened(stretch: Locus): Locus {
    return new LocusIndex(this.unit).widened(stretch, this.unit.samePlace);
  }

  placeOf(variant: number): Locus | undefined {
    return firstLocus(this.unit, positionIn(this.unit.variants, variant));
  }

  variantsOn(chromosome: number): Runs {
    return this.chromosomes().get(chromosome) ?? NO_RUNS;
  }

  /**
   * Holding a locus fixed costs a sweep for each founder. Other chromosomes are independent of it, so there it is enough that
   * it has been taken out of the phenotype: such a test has the null distribution of any unconditional one.
   */
  private heldByChromosome(scan: GeneScan, phenotype: Phenotype, scope: Runs): [Phenotype, Runs][] {
    if (scan.given.length === 0 || !this.unit.block.genotypes.probabilities?.ofFounders) return [[phenotype, scope]];
    const chromosomes = scan.chromosomes ?? scan.given.map((variant) => this.placeOf(variant)?.chromosome ?? -1);
    if (chromosomes.includes(-1)) return [[phenotype, scope]];
    const linked = [-1, ...chromosomes].reduce(
      (runs, chromosome) => uniteRuns(runs, this.variantsOn(chromosome)),
      NO_RUNS,
    );
    return [
      [phenotype, commonRuns(scope, linked)],
      [{ ...phenotype, given: phenotype.given.slice(0, phenotype.gaps) }, runsWithout(scope, linked)],
    ];
  }

  private filledGenotypes({ gene, given, genotypes }: GeneGiven): Site[] {
    const { unit, filled } = this;
    const { block, variants } = unit;
    return (
      genotypes ??
      given.map((variant) => {
        const row = positionIn(variants, variant);
        const site = readSite(block, row, scratchVector(sampleCount(block)));
        if (!block.fillsFromLinkage || site.founders || !hasGaps(site.dosages)) return site;
        const near = neighboursOf(row, expandRuns(runsWithin(variants, unit.scopes[this.rowOf.get(gene) ?? -1])));
        const key = `${row} ${near.join()}`;
        const fill = linkedFiller(
          near.length,
          (i) => readGenotypes(block, near[i]),
          (i) => chromosomeOf(unit, near[i]),
        );
        if (!filled.has(key)) filled.set(key, fill(near.indexOf(row)));
        return { dosages: filled.get(key) as Float64Array };
      })
    );
  }
}
