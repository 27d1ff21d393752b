import { InputError } from '../../base/input-error';
import { thousands } from '../../base/words';
import { nullsIn, workEGenes, type EGenesPart } from '../../engine/egenes/egenes';
import { logGenePOf, thresholdsOf } from '../../engine/egenes/gene-null';
import { workLoci, type LocusModels } from '../../engine/egenes/loci';
import { GenePlan } from '../../engine/egenes/plan';
import { gather, type Runner } from '../../engine/runner';
import { joinColumns, takeRows, type Columns } from '../../numerics/columns';
import { toLog } from '../../numerics/false-discovery';
import { chunks, indices, indicesWhere, positionIn, positionsIn, runsOf, union } from '../../numerics/indices';
import { readBlock } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { chromosomeOf, firstLocus, locationOf } from '../../study/genome/catalog';
import { LocusIndex } from '../../study/genome/locus-index';
import type { Subject } from '../../study/study';
import { CLOSE_PROXY, LINK_FIELDS, LINKED, linksTask, MEDIATION_FIELDS, mediationTask } from './locus-tasks';
import type { HotspotSettings } from './settings';
import { SHUFFLED_FIELDS, shuffledLeadsTask } from './shuffle-task';

/** Each thread holds every variant, and scans each gene against them once for each shuffle. */
const MOST_CALLS = 20_000_000;
const IN_A_UNIT = { shuffledTests: 2e7, shuffledGenes: 5000, leads: 200 };
/** On each side of a lead, in the order of the variants. */
const NEIGHBOURS = 250;

export interface HotspotPart {
  eGenes: EGenesPart;
  loci: LocusModels;
  /** The leads that shuffles give, outside cis. */
  shuffled: Columns<'shuffle' | 'variant' | 'logGeneP'>;
  links: Columns<(typeof LINK_FIELDS)[number]>;
  mediation: Columns<(typeof MEDIATION_FIELDS)[number]>;
}

async function shuffledLeads(
  plan: GenePlan,
  eGenes: EGenesPart,
  settings: HotspotSettings,
  run: Runner,
): Promise<HotspotPart['shuffled']> {
  const { catalog, cohort } = plan.subject;
  const [nulls, variants] = [nullsIn(eGenes), indices(catalog.variants.ids.length)];
  const size = Math.min(IN_A_UNIT.shuffledTests / variants.length, IN_A_UNIT.shuffledGenes) / settings.shuffles;
  const groups = chunks(Int32Array.from(nulls.keys()), Math.ceil(size));
  const parts = await gather(run, shuffledLeadsTask, {
    stage: 'Scanning shuffled samples',
    shared: settings,
    count: groups.length,
    unit: async (index) => ({
      block: await readBlock(cohort, variants, groups[index]),
      genes: Array.from(groups[index], (gene) => {
        const own = nulls.get(gene);
        return {
          gene,
          id: catalog.genes.ids[gene],
          runs: runsOf(plan.variantsOf(gene)),
          least: own ? thresholdsOf(own, toLog(settings.fdr) - 1e-9).trans : Infinity,
        };
      }),
    }),
  });
  const { shuffle, gene, variant, logP } = joinColumns(SHUFFLED_FIELDS, parts);
  const logGeneP = logP.map((value, row) => {
    const own = nulls.get(gene[row]);
    return own ? logGenePOf(own, value, false) : 0;
  });
  return takeRows(
    { shuffle, variant, logGeneP },
    indicesWhere(gene.length, (row) => locationOf(catalog, variant[row], gene[row]) !== 'cis'),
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
          least: positionIn(real, lead) >= 0 ? LINKED : CLOSE_PROXY,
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
  const groups =
    catalog.unit === 'cM'
      ? []
      : chunks(
          Int32Array.from(distinct.values()).sort((a, b) => loci.variant[a] - loci.variant[b]),
          IN_A_UNIT.leads,
        );
  const parts = await gather(run, mediationTask, {
    stage: 'Adjusting for the genes nearby',
    shared: null,
    count: groups.length,
    async unit(number) {
      const own = Array.from(groups[number], (row) => {
        // The cause may lie anywhere up to the next marker.
        const locus = firstLocus(catalog.variants, loci.variant[row]);
        return {
          variant: loci.variant[row],
          target: loci.gene[row],
          mediators: locus ? union([index.near(plan.index().widened(locus), catalog.cisDistance)]) : new Int32Array(0),
        };
      });
      const genes = union([Int32Array.from(own, ({ target }) => target), ...own.map(({ mediators }) => mediators)]);
      return {
        block: await readBlock(
          cohort,
          own.map(({ variant }) => variant),
          genes,
        ),
        genes,
        loci: own.map(({ variant, target, mediators }) => ({
          variant,
          target: positionIn(genes, target),
          mediators: positionsIn(genes, mediators),
        })),
      };
    },
  });
  return joinColumns(MEDIATION_FIELDS, parts);
}

export async function workHotspots(subject: Subject, settings: HotspotSettings, run: Runner): Promise<HotspotPart> {
  const { catalog, cohort } = subject;
  if (catalog.variants.ids.length * sampleCount(cohort) > MOST_CALLS) {
    throw new InputError(
      `Hotspots take ${settings.shuffles} whole scans, and with these samples at most ${thousands(Math.floor(MOST_CALLS / sampleCount(cohort)))} variants. Thin them by linkage first, or take a region.`,
    );
  }
  const plan = new GenePlan(subject, { ...settings, byClass: false, scope: settings.scope ?? 'all' });
  const eGenes = await workEGenes(plan, run);
  const loci = await workLoci(plan, eGenes, run);
  const trans = indicesWhere(
    loci.gene.length,
    (row) => locationOf(catalog, loci.variant[row], loci.gene[row]) !== 'cis',
  );
  const shuffled = await shuffledLeads(plan, eGenes, settings, run);
  const links = await linksOf(
    subject,
    union([trans.map((row) => loci.variant[row])]),
    union([Int32Array.from(shuffled.variant)]),
    run,
  );
  return { eGenes, loci, shuffled, links, mediation: await mediationOf(plan, loci, trans, run) };
}
