// Significance, gene by gene. Benjamini–Hochberg over tests lets one strong effect, with its hundreds of tests in LD, buy
// a lax threshold for every gene that is noise. So the rate is controlled over genes, and each test is judged by what it
// says of its gene: its `logGeneP`, the −log10 p that the gene would have in the test's family if this were its strongest.
import * as v from 'valibot';
import type { Task } from '../../base/work';
import { joinByGene, rowAt, type Columns } from '../../numerics/matrices/columns';
import { benjaminiHochberg, toLog } from '../../numerics/statistics/false-discovery';
import { countInRuns, type Runs } from '../../numerics/arrays/runs';
import type { Cohort } from '../../study/cohort';
import { exactLevel } from '../association/collect';
import { neighbours, unitBuffers } from '../association/units';
import { sweeperFor } from '../association/sweeper';
import { FOUNDER_FIELDS, type FounderRows } from '../reporting/founder-effects';
import { columnsSchema, type Bounds } from '../reporting/result-schema';
import { named, type Runner } from '../running/runner';
import { widenIntervals } from './describe-leads';
import { fitNull, geneNullOf, type GeneNull, type ScopeNull } from './gene-null';
import { DRAWS, nullSweeper } from './null-task';
import { geneNulls } from './nulls';
import { GenePlan, type GeneRequest } from './plan';
import {
  GENE_FIELDS,
  LEAD_FIELDS,
  mapGenes,
  type Depth,
  type EGenesPart,
  type GeneToMap,
  type Stepwise,
} from './stepwise';
import { LOCUS_FIELDS, type LocusModels } from './locus-models';
import { checkStrongCount } from './strong';
import { threadedScanner } from './threaded-scanner';
import { genesUnitReader, UnitScanner, type GenesUnit } from './unit-scanner';
import { joinFamilies, withoutPcs } from './without-pcs';

const MOST_LOCI = 8;
/** For one study: a linear scan and an ANOVA, in two scopes. */
const MOST_REMEMBERED = 4;

/** Every gene that was tested, and its leads, in order of genes. A result from version 1 has none. */
export interface EGenes {
  genes: Columns<(typeof GENE_FIELDS)[number] | 'logGeneQ'>;
  leads: EGenesPart['leads'];
  transLacksPcs?: boolean;
  /** Set for a result of version 2, which had one FDR for cis and trans. */
  isPooled?: boolean;
  /** For a variance scan: 1 for each row of `genes` that is counted apart, and must not loosen the others' thresholds. */
  countedApart?: Float64Array;
}

/** @internal */
/** The eGenes of a variance scan must say which of them are counted apart. */
export function eGenesSchema(
  { variants, genes }: Bounds,
  { isOfVariance = false } = {},
): v.GenericSchema<unknown, EGenes | null> {
  return v.nullable(
    v.pipe(
      v.object({
        genes: columnsSchema([...GENE_FIELDS, 'logGeneQ'], { gene: genes }),
        leads: columnsSchema(LEAD_FIELDS, { gene: genes, variant: variants }),
        transLacksPcs: v.optional(v.boolean()),
        isPooled: v.optional(v.boolean()),
        countedApart: v.optional(v.instance(Float64Array)),
      }),
      v.check(({ genes: { gene }, countedApart }) =>
        countedApart ? countedApart.length === gene.length : !isOfVariance,
      ),
    ),
  );
}

export function nullsIn({ genes }: Pick<EGenesPart, 'genes'>): Map<number, GeneNull> {
  return new Map(Array.from(genes.gene, (gene, row) => [gene, rowAt(genes, row)]));
}

function stepwiseFor(
  { depth, ...request }: GeneRequest & { depth: Depth },
  { contrast }: Pick<Cohort, 'contrast'>,
  nulls: Map<number, GeneNull>,
): Stepwise {
  const mostLeads = contrast || depth === 'genes' ? 1 : MOST_LOCI;
  return { wantsLoci: depth === 'loci', least: toLog(exactLevel(request)), mostLeads, nulls };
}

function toMap(gene: number, scope: Runs, cis: Runs | undefined): GeneToMap {
  return { gene, variants: countInRuns(scope), cisVariants: cis ? countInRuns(cis) : NaN };
}

/** Does all that is asked of genes whose whole scopes are in one unit. Without `nulls`, it finds those too. */
export const eGenesTask: Task<GeneRequest & { depth: Depth }, GenesUnit & { nulls?: GeneNull[] }, EGenesPart> = {
  name: 'egenes',
  unitBuffers,
  open(shared, borrow) {
    const sweeper = sweeperFor(shared, borrow);
    const strongestOf = nullSweeper(sweeper, { ...shared, draws: DRAWS });
    function nullsOf(unit: GenesUnit): GeneNull[] {
      const scopes = [...new Set([...unit.scopes, ...unit.cis.flatMap((cis) => (cis?.length ? [cis] : []))])];
      const fits = new Map(strongestOf(unit, scopes).map((strongest, i) => [scopes[i], fitNull(strongest)]));
      return unit.cis.map((cis, row) => geneNullOf(fits.get(unit.scopes[row]) as ScopeNull, cis && fits.get(cis)));
    }
    return (unit) => {
      const genes = Array.from(unit.genes, (gene, row) => toMap(gene, unit.scopes[row], unit.cis[row]));
      const nulls = new Map((unit.nulls ?? nullsOf(unit)).map((own, row) => [unit.genes[row], own]));
      return mapGenes(new UnitScanner(unit, sweeper, shared), genes, stepwiseFor(shared, unit.block, nulls));
    };
  },
};

type Nulls = Map<number, GeneNull>;

async function findEGenes(plan: GenePlan, depth: Depth, run: Runner, known?: Nulls): Promise<EGenesPart> {
  const { subject, request } = plan;
  const groups = neighbours(subject.cohort, plan.genes(), (gene) => plan.scopeOf(gene));
  const units = groups.filter(({ pieces }) => pieces.length === 1);
  const others = groups.flatMap(({ items, pieces }) => (pieces.length === 1 ? [] : items));
  // No two units have the same windows, so each may as well sweep the null phenotypes while it has its variants ready.
  const sweepsOwnNulls = !known && typeof request.scope === 'number' && !subject.cohort.contrast;
  const nulls = known ?? (await geneNulls(plan, sweepsOwnNulls ? others : plan.genes(), run));
  const read = genesUnitReader(plan);
  const parts: EGenesPart[] = [];
  let strong = 0;
  await run(eGenesTask, {
    stage: depth === 'genes' ? 'Finding eGenes' : 'Finding eGenes and their loci',
    shared: { ...request, depth },
    count: units.length,
    async unit(index) {
      const { items, pieces } = units[index];
      return {
        ...(await read(pieces[0], items)),
        nulls: sweepsOwnNulls ? undefined : items.map((gene) => nulls.get(gene) as GeneNull),
      };
    },
    take(part, index) {
      parts[index] = part;
      checkStrongCount((strong = part.strong.reduce((total, { variants }) => total + variants.length, strong)));
    },
  });
  const genes = others.map((gene) => toMap(gene, plan.scopeOf(gene), plan.cisOf(gene)));
  parts.push(
    await mapGenes(threadedScanner(plan, run), genes, stepwiseFor({ ...request, depth }, subject.cohort, nulls)),
  );
  const joined = joinParts(parts);
  return {
    ...joined,
    loci: widenIntervals(plan, joined.loci, joined.loci.variant),
    strong: parts.flatMap((part) => part.strong),
  };
}

async function findByFamily(plan: GenePlan, depth: Depth, run: Runner, nulls?: Nulls): Promise<EGenesPart> {
  const { subject, request } = plan;
  const hasTrans = (gene: number): boolean => {
    const { variants, cisVariants } = toMap(gene, plan.scopeOf(gene), plan.cisOf(gene));
    return cisVariants < variants;
  };
  // Whether any gene has trans variants is asked of the whole study, so that its shards agree.
  const isSplit =
    subject.cohort.adjustment.withoutPcs &&
    new GenePlan({ ...subject, shard: undefined }, request).genes().some(hasTrans);
  if (!isSplit) return findEGenes(plan, depth, run, nulls);
  const near = await findEGenes(new GenePlan(subject, request, true), depth, run);
  const unadjusted = await withoutPcs({ ...subject, shard: { genes: plan.genes().filter(hasTrans).sort() } }, run);
  return joinFamilies(near, await findEGenes(new GenePlan(unadjusted, request), depth, run));
}

function joinParts(parts: EGenesPart[]): Omit<EGenesPart, 'strong'> {
  return {
    genes: joinByGene(
      GENE_FIELDS,
      parts.map((part) => part.genes),
    ),
    leads: joinByGene(
      LEAD_FIELDS,
      parts.map((part) => part.leads),
    ),
    loci: joinLoci(parts),
    founders: joinFounders(parts),
  };
}

export function joinFounders(parts: Pick<EGenesPart, 'founders'>[]): FounderRows {
  return joinByGene(
    FOUNDER_FIELDS,
    parts.map((part) => part.founders),
  );
}

/** The loci of all the shards, in order of genes. */
export function joinLoci(parts: Pick<EGenesPart, 'loci'>[]): LocusModels {
  return joinByGene(
    LOCUS_FIELDS,
    parts.map((part) => part.loci),
  );
}

const found = new WeakMap<Cohort, Map<string, { depth: Depth; part: EGenesPart }>>();

/** Lets a cohort that was made from another, and is the same for every test, use and add to the other's eGenes. */
export function shareEGenes(from: Cohort, to: Cohort): void {
  const known = found.get(from) ?? new Map();
  found.set(from, known).set(to, known);
}

/**
 * Each gene's null and strongest test, and more by `depth`. A whole study's are kept for the next analysis that needs them.
 * `nulls` spares finding them again, where other phenotypes of these samples have been tested in the same way.
 */
export async function workEGenes(plan: GenePlan, run: Runner, depth: Depth, nulls?: Nulls): Promise<EGenesPart> {
  const { subject, request } = plan;
  const key = JSON.stringify({ ...request, fdr: exactLevel(request), isOneLead: depth === 'genes' });
  const known = subject.shard ? undefined : found.get(subject.cohort);
  const earlier = known?.get(key);
  if (earlier && (earlier.depth === depth || earlier.depth === 'loci')) return earlier.part;
  const part = await findByFamily(plan, depth, named(run, `eGenes ${depth} ${key}`), nulls);
  known?.set(key, { depth, part });
  if (known && known.size > MOST_REMEMBERED) known.delete([...known.keys()][0]);
  return part;
}

export function finishEGenes(parts: EGenesPart[]): EGenes {
  const { genes, leads } = joinParts(parts);
  return {
    genes: { ...genes, logGeneQ: benjaminiHochberg(genes.logGeneP) },
    leads,
    ...(parts[0].transLacksPcs && { transLacksPcs: true }),
  };
}

/** Its columns that hold variants' numbers. */
export function leadColumns(eGenes: EGenes | null): Float64Array[] {
  return eGenes ? [eGenes.leads.variant] : [];
}
