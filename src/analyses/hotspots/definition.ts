import * as v from 'valibot';
import { counted, exactPercent, percent, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { placeText } from '../../engine/reporting/columns';
import { SUPPORT_CITATION } from '../../engine/egenes/words';
import { secondsOfTests } from '../../engine/running/forecast';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { chromosomeOf, firstLocus, type Catalog } from '../../study/genome/catalog';
import { describeScope } from '../../study/genome/scope';
import {
  finishHotspots,
  HOTSPOT_TABLES,
  rowsOfHotspot,
  supportedHotspots,
  thresholdOf,
  variantColumnsOf,
  type HotspotResult,
} from './finish';
import { linksTask, mediationTask } from './locus-tasks';
import { HOTSPOT_CUTOFFS, HOTSPOT_SETTINGS } from './settings';
import { shuffledLeadsTask } from './shuffle-task';
import { hotspotsTable, regulatorsTable, targetsTable } from './tables';
import { THINNING, areUnplaced, workHotspots, type HotspotPart } from './work';

export const CANDIDATE_CAVEAT =
  'These are candidates, not causes. A cause that changes a protein need not change its own expression, and is then missed.';

export function thresholdText(result: HotspotResult, alpha: number): string {
  const needed = thresholdOf(result, alpha);
  return Number.isFinite(needed)
    ? `A hotspot needs ${counted(needed, 'gene')}: at most ${exactPercent(alpha)} of ${result.shuffles.genes.length} shuffles gather that many anywhere.`
    : `${result.shuffles.genes.length} shuffles are too few to show a p of ${alpha}.`;
}

/** What was done to the study first, and what could not be. Each sentence has a space before it. */
export function caveatsText(catalog: Catalog, { thinned, lacksPcs }: HotspotResult): string {
  const unplaced = catalog.genes.ids.filter((_, gene) => chromosomeOf(catalog.genes, gene) < 0).length;
  const sentences = [
    thinned &&
      `The variants were first thinned to ${thousands(thinned.variants)}, by dropping each that had r² ≥ ${thinned.rSquared} with a neighbour.`,
    lacksPcs && 'The expression PCs were left out, since they would absorb the hotspots.',
    areUnplaced(catalog)
      ? 'Without positions for both genes and variants, cis cannot be told from trans, so every locus is counted, and a cluster of cis eQTLs can look like a hotspot.'
      : unplaced > 0 &&
        `This leaves out ${counted(unplaced, 'gene')} with no position, for which cis cannot be told from trans.`,
  ];
  return sentences.map((sentence) => (sentence ? ` ${sentence}` : '')).join('');
}

/** The largest hotspot whose span holds a variant. */
export function hotspotAt(
  { variants }: Catalog,
  { hotspots: { lead, start, end } }: HotspotResult,
  variant: number,
): number {
  const own = firstLocus(variants, variant);
  return lead.findIndex(
    (other, row) =>
      other === variant ||
      (own?.chromosome === chromosomeOf(variants, other) && start[row] <= own.start && own.start <= end[row]),
  );
}

export const hotspots: Analysis<typeof HOTSPOT_SETTINGS, typeof HOTSPOT_CUTOFFS, HotspotResult, HotspotPart> = {
  name: 'hotspots',
  label: 'Hotspots',
  title: 'Hotspots',
  description: 'find the places that act on more genes than chance gathers, and rank the genes beside them',
  place: 1.2,
  settings: HOTSPOT_SETTINGS,
  cutoffs: HOTSPOT_CUTOFFS,
  tasks: [shuffledLeadsTask, linksTask, mediationTask],
  shardsBy: 'genes',
  scopeOf: () => 'all',
  secondsOfTests: (subject, { scope, shuffles }) =>
    secondsOfTests(subject, scope ?? 'all', { shuffles, mostCalls: THINNING.at(-1)?.calls }),
  work: workHotspots,
  finish: finishHotspots,
  isOutdated: ({ isPooled }) => isPooled === true,
  resultSchema: ({ variants, genes }) =>
    v.object({
      scope: SCOPE_SCHEMA,
      lacksPcs: v.boolean(),
      isPooled: v.optional(v.boolean()),
      thinned: v.optional(v.object({ variants: v.number(), rSquared: v.number() })),
      hotspots: columnsSchema(HOTSPOT_TABLES.hotspots, { lead: variants }),
      targets: columnsSchema(HOTSPOT_TABLES.targets, { gene: genes, variant: variants }),
      regulators: columnsSchema(HOTSPOT_TABLES.regulators, { gene: genes }),
      counts: columnsSchema(HOTSPOT_TABLES.counts, { variant: variants }),
      loci: columnsSchema(HOTSPOT_TABLES.loci, { gene: genes, variant: variants }),
      shuffles: columnsSchema(HOTSPOT_TABLES.shuffles),
    }),
  variantColumns: variantColumnsOf,
  tableNames: ['hotspots', 'regulators', 'targets'],
  tables: ({ catalog, result, values }) => [
    hotspotsTable(catalog, result, values.alpha),
    regulatorsTable(catalog, result),
    targetsTable(catalog, result),
  ],
  counts: ({ result, values }) => ({
    hotspots: supportedHotspots(result, values.alpha).length,
    threshold: thresholdOf(result, values.alpha),
  }),
  summary({ catalog, result, values: { alpha } }) {
    const { length } = supportedHotspots(result, alpha);
    const first =
      length > 0
        ? ` The largest, at ${placeText(catalog, result.hotspots.lead[0])}, has ${counted(result.hotspots.genes[0], 'gene')}.`
        : '';
    return `${counted(length, 'hotspot')}.${first} ${thresholdText(result, alpha)}${caveatsText(catalog, result)}`;
  },
  // A control's own FDR would leave it no locus, so the run's own shuffles, at its own thresholds, say more.
  chance: ({ result: { shuffles } }) =>
    `${counted(shuffles.genes.toSorted()[shuffles.genes.length >> 1], 'gene')} at its busiest place, as the median of ${shuffles.genes.length} shuffles`,
  methodsText: ({ catalog, result, values: { fdr, shuffles, alpha, seed } }) =>
    `Each gene’s independent loci were found among ${describeScope(result.scope)} at q ≤ ${fdr} over genes, after Ongen and others (2016).${caveatsText(catalog, result)} For each variant, the genes with a trans locus whose lead had r² ≥ 0.8 with it were counted; the largest count was taken, the loci linked to it (r² ≥ 0.3) removed, and so on. A hotspot was supported at p ≤ ${alpha}, against the largest count in each of ${shuffles} shuffles (seed ${seed}) that kept the genes’ correlation and the real thresholds. Genes within the cis distance that had a cis locus were ranked by the median share of the targets’ LOD that went when their expression was adjusted for.`,
  citations: [SUPPORT_CITATION],
  aboutVariant: [
    {
      label: 'Hotspot',
      find({ catalog, result, values }, variant) {
        const [own, { targets }] = [hotspotAt(catalog, result, variant), result];
        const rows = supportedHotspots(result, values.alpha).includes(own) ? rowsOfHotspot(targets, own) : [];
        return {
          areTargets: true,
          about: `The genes of hotspot ${own + 1}.`,
          items: Array.from(rows, (row) => ({
            gene: targets.gene[row],
            variant: targets.variant[row],
            detail: targets.effect[row] < 0 ? '↓' : '↑',
          })),
        };
      },
    },
    {
      label: 'Regulators',
      find({ catalog, result, values }, variant) {
        const [own, { regulators }] = [hotspotAt(catalog, result, variant), result];
        const rows = supportedHotspots(result, values.alpha).includes(own) ? rowsOfHotspot(regulators, own) : [];
        return {
          about: `Genes nearby, by the share of the hotspot that they explain. ${CANDIDATE_CAVEAT}`,
          items: Array.from(rows, (row) => ({
            gene: regulators.gene[row],
            variant,
            detail: percent(regulators.explained[row]),
          })),
        };
      },
    },
  ],
  profile: ({ scope }) => ({ scope }),
  leadingGene: ({ regulators, targets }) => regulators.gene.at(0) ?? targets.gene.at(0),
};
