import * as v from 'valibot';
import { counted, exactPercent, percent, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { placeText } from '../../engine/reporting/columns';
import { SUPPORT_CITATION } from '../../engine/egenes/words';
import { secondsOfTests } from '../../engine/running/forecast';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { positionIn } from '../../numerics/arrays/indices';
import { foundersIn, chromosomeOf, firstLocus, variantId, type Catalog } from '../../study/genome/catalog';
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
import { linksTask } from './links-task';
import { HOTSPOT_CUTOFFS, HOTSPOT_SETTINGS } from './settings';
import { shuffledLeadsTask } from './shuffle-task';
import { hotspotsTable, regulatorsTable, targetsTable } from './tables';
import { THINNING, areUnplaced, workHotspots, type HotspotPart } from './work';

export const CANDIDATE_CAVEAT =
  'A candidate regulator is not shown to be the cause. A cause that changes a protein need not change its own expression, and is then missed.';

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
        `${counted(unplaced, 'gene')} with no position ${unplaced === 1 ? 'was' : 'were'} left out, since cis cannot be told from trans without one.`,
  ];
  return sentences.map((sentence) => (sentence ? ` ${sentence}` : '')).join('');
}

/**
 * The hotspot that a variant leads, or whose span holds it, or else that took the loci counted there. A count above the
 * threshold always has a significant one: had none taken any of its loci, it would be one itself. −1 for none.
 */
export function hotspotAt({ variants }: Catalog, result: HotspotResult, alpha: number, variant: number): number {
  const [{ lead, start, end }, { counts }] = [result.hotspots, result];
  const [own, row] = [firstLocus(variants, variant), positionIn(counts.variant, variant)];
  if (lead.includes(variant)) return lead.indexOf(variant);
  const spanning = lead.findIndex(
    (other, i) => own?.chromosome === chromosomeOf(variants, other) && start[i] <= own.start && own.start <= end[i],
  );
  const choices = [spanning, counts.hotspot[row], counts.firstHotspot[row]].filter((hotspot) => hotspot >= 0);
  return choices.find((hotspot) => hotspot < supportedHotspots(result, alpha).length) ?? choices.at(0) ?? -1;
}

const ROLES = { regulators: 'a candidate regulator', targets: 'a target', shoulders: 'on a shoulder' };

export const hotspots: Analysis<typeof HOTSPOT_SETTINGS, typeof HOTSPOT_CUTOFFS, HotspotResult, HotspotPart> = {
  name: 'hotspots',
  label: 'Trans hotspots',
  title: 'Trans hotspots',
  question: 'Which loci affect many genes, and through which gene?',
  manual: 'trans-hotspots',
  usualOn: ['sparse', 'dense cross'],
  description: 'find the places that act on more genes than chance gathers, and rank the genes beside them',
  place: 1.2,
  settings: HOTSPOT_SETTINGS,
  cutoffs: HOTSPOT_CUTOFFS,
  takesPositions: () => true,
  tasks: [shuffledLeadsTask, linksTask],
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
      shoulders: columnsSchema(HOTSPOT_TABLES.shoulders, { gene: genes, variant: variants }),
      regulators: columnsSchema(HOTSPOT_TABLES.regulators, { gene: genes }),
      counts: columnsSchema(HOTSPOT_TABLES.counts, { variant: variants }),
      loci: columnsSchema(HOTSPOT_TABLES.loci, { gene: genes, variant: variants }),
      shuffles: columnsSchema(HOTSPOT_TABLES.shuffles),
    }),
  variantColumns: variantColumnsOf,
  tableNames: ['hotspots', 'regulators', 'targets', 'shoulders'],
  tables: ({ catalog, result, values }) => [
    hotspotsTable(catalog, result, values.alpha),
    regulatorsTable(catalog, result),
    targetsTable(catalog, result, 'targets'),
    targetsTable(catalog, result, 'shoulders'),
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
    `For hotspots, each gene’s independent loci were found among ${describeScope(result.scope)}, at a gene-level q ≤ ${fdr} (Ongen and others, 2016).${caveatsText(catalog, result)} At each variant, the genes were counted that had a trans locus whose lead had r² ≥ 0.8 with it. The largest count was taken as a hotspot, the loci in LD with it (r² ≥ 0.3) were set aside, and this was repeated. A hotspot was significant at p ≤ ${alpha}, against the largest count in each of ${shuffles} permutations (seed ${seed}) that preserved the correlation between genes.${result.regulators.gene.length > 0 ? ' Nearby genes with a cis locus were ranked as candidate regulators, by the median share of the targets’ LOD that was lost when their expression was a covariate.' : ''}`,
  citations: [SUPPORT_CITATION],
  aboutGene: [
    {
      find({ catalog, result, values }, gene) {
        const { lead, genes } = result.hotspots;
        const significant = supportedHotspots(result, values.alpha).length;
        const statements = (['regulators', 'targets', 'shoulders'] as const).flatMap((table) =>
          Array.from(
            result[table].hotspot.filter((hotspot, row) => hotspot < significant && result[table].gene[row] === gene),
            (hotspot) => ({
              variant: variantId(catalog, lead[hotspot]),
              about: `this gene is ${ROLES[table]} of hotspot ${hotspot + 1}, at ${placeText(catalog, lead[hotspot])}, which has ${counted(genes[hotspot], 'target')}.`,
            }),
          ),
        );
        return { statements };
      },
    },
  ],
  aboutVariant: [
    {
      label: 'Hotspot',
      find({ catalog, result, values }, variant) {
        const [own, { targets }] = [hotspotAt(catalog, result, values.alpha, variant), result];
        const rows = supportedHotspots(result, values.alpha).includes(own) ? rowsOfHotspot(targets, own) : [];
        return {
          areTargets: true,
          about: `The genes of hotspot ${own + 1}.`,
          items: Array.from(rows, (row) => ({
            gene: targets.gene[row],
            variant: targets.variant[row],
            detail: foundersIn(catalog) ? '' : targets.effect[row] < 0 ? '↓' : '↑',
          })),
        };
      },
    },
    {
      label: 'Candidate regulators',
      find({ catalog, result, values }, variant) {
        const [own, { regulators }] = [hotspotAt(catalog, result, values.alpha, variant), result];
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
  profile: ({ result: { scope } }) => ({ scope }),
  leadingGene: ({ regulators, targets }) => regulators.gene.at(0) ?? targets.gene.at(0),
};
