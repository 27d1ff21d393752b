import { group } from 'd3';
import { neighbours, unitReader, unitsOf } from '../../engine/association/units';
import { beats } from '../../engine/association/tests';
import { nullsIn, workEGenes } from '../../engine/egenes/egenes';
import { logGenePOf, logPNeeded, type GeneNull } from '../../engine/egenes/gene-null';
import { GenePlan } from '../../engine/egenes/plan';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import type { LocusModels } from '../../engine/egenes/locus-models';
import { withoutPcs } from '../../engine/egenes/without-pcs';
import { pruned, withVariants } from '../../engine/ld/prune';
import { explainedBy } from '../../engine/mediation/models';
import { evidenceTask, FOUND_FIELDS } from '../../engine/mediation/tasks';
import { gather, type Runner } from '../../engine/running/runner';
import { joinColumns, takeRows, type Columns } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { chunks, indices, indicesWhere, positionIn, positionsIn, union } from '../../numerics/arrays/indices';
import { commonRuns, type Runs } from '../../numerics/arrays/runs';
import { readBlock } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { chromosomeOf, firstLocus, hasPositions, type Catalog } from '../../study/genome/catalog';
import { LocusIndex } from '../../study/genome/locus-index';
import { WHOLE_GENOME, withWholeKinship } from '../../study/relatedness/relatedness';
import type { Subject } from '../../study/study';
import { CLOSE_PROXY, LINK_FIELDS, IN_LD, linksTask } from './links-task';
import type { HotspotSettings } from './settings';
import { SHUFFLED_FIELDS, shuffledLeadsTask } from './shuffle-task';

/** Each gene is scanned once for each shuffle, so a study with more genotypes than `calls` is thinned to each r² in turn. */
export const THINNING = [
  { calls: 20_000_000, rSquared: CLOSE_PROXY },
  { calls: 100_000_000, rSquared: 0.5 },
  { calls: 100_000_000, rSquared: IN_LD },
];
const IN_A_UNIT = { shuffledValues: 2_000_000, leads: 200 };
/** On each side of a lead, in the order of the variants. */
const NEIGHBOURS = 250;

export interface HotspotPart {
  /** Where the variants were thinned: those that were left. The rest of the part numbers its variants along these. */
  thinned?: { variants: Int32Array; rSquared: number };
  /** Whether the study has expression PCs, which were left out. */
  lacksPcs: boolean;
  eGenes: EGenesPart;
  /** The leads that shuffles give, outside cis. */
  shuffled: Columns<'shuffle' | 'variant' | 'logGeneP'>;
  links: Columns<(typeof LINK_FIELDS)[number]>;
  mediation: Columns<'gene' | 'variant' | 'mediator' | 'explained'>;
}

/** Without positions no locus is known to be trans, so every locus is counted. With them, only those in trans are. */
export function areUnplaced({ variants, genes }: Catalog): boolean {
  return !hasPositions(variants) || !hasPositions(genes);
}

async function shuffledLeads(
  plan: GenePlan,
  eGenes: EGenesPart,
  settings: HotspotSettings,
  run: Runner,
): Promise<HotspotPart['shuffled']> {
  const { catalog, cohort } = plan.subject;
  const nulls = nullsIn(eGenes);
  const shuffled = { ...cohort, relatedness: cohort.relatedness && withWholeKinship(cohort.relatedness) };
  const most = Math.ceil(IN_A_UNIT.shuffledValues / sampleCount(cohort) / settings.shuffles);
  const units = unitsOf(neighbours(shuffled, plan.genes(), (gene) => plan.scopeOf(gene), most));
  const read = unitReader(shuffled);
  const parts = await gather(run, shuffledLeadsTask, {
    stage: 'Scanning shuffled samples',
    shared: settings,
    count: units.length,
    unit: async (index) => ({
      ...(await read(units[index].variants, units[index].items)),
      mixed: cohort.relatedness?.models?.[WHOLE_GENOME],
      about: units[index].items.map((gene) => ({
        id: catalog.genes.ids[gene],
        scope: plan.scopeOf(gene),
        least: logPNeeded(nulls.get(gene) as GeneNull, toLog(settings.fdr) - 1e-9, 0),
      })),
    }),
  });
  const { shuffle, gene, variant, logP } = joinColumns(SHUFFLED_FIELDS, parts);
  const leads = new Map<number, number>();
  gene.forEach((own, row) => {
    const key = own * settings.shuffles + shuffle[row];
    const rival = leads.get(key);
    if (rival === undefined || beats(logP[row], variant[row], logP[rival], variant[rival])) leads.set(key, row);
  });
  const isUnplaced = areUnplaced(catalog);
  const isCounted = (cis: Runs | undefined, lead: number): boolean =>
    cis ? commonRuns(cis, Int32Array.of(lead, lead + 1)).length === 0 : isUnplaced;
  const logGeneP = logP.map((value, row) => logGenePOf(nulls.get(gene[row]) as GeneNull, value, 0));
  return takeRows(
    { shuffle, variant, logGeneP },
    [...leads.values()].filter((row) => isCounted(plan.cisOf(gene[row]), variant[row])),
  );
}

/** A real lead keeps all that it is linked to, and a shuffled one only its close proxies. */
async function linksOf(
  { catalog, cohort }: Subject,
  real: Int32Array,
  shuffled: Int32Array,
  run: Runner,
): Promise<HotspotPart['links']> {
  const count = catalog.variants.ids.length;
  const groups = chunks(union([real, shuffled]), IN_A_UNIT.leads);
  const nearTo = (lead: number): Int32Array =>
    indices(2 * NEIGHBOURS + 1, lead - NEIGHBOURS).filter(
      (other) =>
        other >= 0 && other < count && chromosomeOf(catalog.variants, other) === chromosomeOf(catalog.variants, lead),
    );
  const parts = await gather(run, linksTask, {
    stage: 'Finding each lead’s proxies',
    shared: null,
    count: groups.length,
    async unit(index) {
      const near = Array.from(groups[index], nearTo);
      const variants = union(near);
      return {
        block: await readBlock(cohort, variants),
        variants,
        leads: Array.from(groups[index], (lead, i) => ({
          row: positionIn(variants, lead),
          near: positionsIn(variants, near[i]),
          least: positionIn(real, lead) >= 0 ? IN_LD : CLOSE_PROXY,
        })),
      };
    },
  });
  return joinColumns(LINK_FIELDS, parts);
}

async function mediationOf(
  plan: GenePlan,
  loci: LocusModels,
  rows: Int32Array,
  run: Runner,
): Promise<HotspotPart['mediation']> {
  const { catalog, cohort } = plan.subject;
  const index = new LocusIndex(catalog.genes);
  const distinct = new Map(Array.from(rows, (row) => [`${loci.gene[row]} ${loci.variant[row]}`, row]));
  const sorted = Int32Array.from(catalog.unit === 'cM' ? [] : distinct.values()).sort(
    (a, b) => loci.variant[a] - loci.variant[b],
  );
  // A unit carries the mixed model of each of its variants.
  const byModel = group(sorted, (row) => cohort.relatedness?.groups[loci.variant[row]]).values();
  const groups = [...byModel].flatMap((own) => chunks(Int32Array.from(own), IN_A_UNIT.leads));
  const read = unitReader(cohort);
  const parts = await gather(run, evidenceTask, {
    stage: 'Adjusting for the genes nearby',
    shared: { byClass: false },
    count: groups.length,
    async unit(number) {
      const own = Array.from(groups[number], (locus) => {
        // The cause may lie anywhere up to the next marker.
        const place = firstLocus(catalog.variants, loci.variant[locus]);
        const near = place ? union([index.near(plan.index().widened(place), catalog.cisDistance)]) : new Int32Array(0);
        return { locus, variant: loci.variant[locus], target: loci.gene[locus], near };
      });
      const genes = union([Int32Array.from(own, ({ target }) => target), ...own.map(({ near }) => near)]);
      return {
        ...(await read(union([Int32Array.from(own, ({ variant }) => variant)]), genes)),
        questions: own.map(({ target, near, ...rest }) => ({
          ...rest,
          target: positionIn(genes, target),
          mediators: positionsIn(genes, near),
        })),
      };
    },
  });
  const found = joinColumns(FOUND_FIELDS, parts);
  return {
    gene: found.locus.map((locus) => loci.gene[locus]),
    variant: found.locus.map((locus) => loci.variant[locus]),
    mediator: found.gene,
    explained: found.lod.map((lod, row) => explainedBy({ lod, lodGiven: found.lodGiven[row] })),
  };
}

async function thin(study: Subject, run: Runner): Promise<Pick<HotspotPart, 'thinned'> & { subject: Subject }> {
  let subject = study;
  let thinned: HotspotPart['thinned'];
  for (const { calls, rSquared } of THINNING) {
    const { variants, founders = 1 } = subject.cohort.genotypes;
    if (variants * founders * sampleCount(study.cohort) <= calls) break;
    const before: Int32Array | undefined = thinned?.variants;
    thinned = { variants: (await pruned(subject, rSquared, run)).map((row) => before?.[row] ?? row), rSquared };
    subject = withVariants(study, thinned.variants);
  }
  return { subject, thinned };
}

export async function workHotspots(study: Subject, settings: HotspotSettings, run: Runner): Promise<HotspotPart> {
  const { subject, thinned } = await thin(await withoutPcs(study, run), run);
  const plan = new GenePlan(subject, { ...settings, byClass: false, scope: settings.scope ?? 'all' });
  const eGenes = await workEGenes(plan, run, 'loci');
  const { loci } = eGenes;
  const trans = indicesWhere(loci.gene.length, (row) => loci.isCis[row] === 0);
  const shuffled = await shuffledLeads(plan, eGenes, settings, run);
  const links = await linksOf(
    subject,
    union([trans.map((row) => loci.variant[row])]),
    union([Int32Array.from(shuffled.variant)]),
    run,
  );
  return {
    ...(thinned && { thinned }),
    lacksPcs: study.cohort.adjustment.withoutPcs !== undefined,
    eGenes,
    shuffled,
    links,
    mediation: await mediationOf(plan, loci, trans, run),
  };
}
