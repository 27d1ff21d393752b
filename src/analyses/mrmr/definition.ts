import * as v from 'valibot';
import { listOf, counted, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { exactLevel } from '../../engine/association/collect';
import { eGenesSchema, leadColumns } from '../../engine/egenes/egenes';
import {
  expectedText,
  genesAndLociText,
  hasEarlierRule,
  SUPPORT_CITATION,
  supportText,
} from '../../engine/egenes/words';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/reporting/result-schema';
import { VARIANCE_CITATION, VARIANCE_METHOD } from '../../engine/variance/variance-egenes';
import { pick } from '../../numerics/arrays/indices';
import { locationOf, variantId, type Catalog } from '../../study/genome/catalog';
import { describeScope } from '../../study/genome/scope';
import { chooseEqtls, cisAgainstTrans, countByShape, eqtlReach, responsesOf, shapeAt, variantsAmong } from './eqtls';
import { ifsTask } from './ifs';
import { rankingTask } from './ranking';
import {
  finishMrmr,
  STEP_FIELDS,
  TEST_FIELDS,
  trialOfMrmr,
  VARIANT_FIELDS,
  workMrmr,
  type MrmrPart,
  type MrmrResult,
} from './run';
import { EQTL_CUTOFFS, MRMR_SETTINGS, type EqtlCutoffs } from './settings';
import { SHAPES } from './shape';
import { statesTask } from './states';
import { eqtlColumns, rankingTable, variantsTable } from './tables';

/** How many genes respond in each way, such as "12 additive and 3 dominant". */
export function shapesText(result: MrmrResult, fdr: number, rows: Int32Array): string {
  const counts = countByShape(result, fdr, rows);
  const found = SHAPES.filter((shape) => counts[shape] > 0);
  return listOf(found.map((shape) => `${thousands(counts[shape])} ${shape === 'variance' ? 'in variance' : shape}`));
}

/** The significant genes in any variant's ranking. A shuffled control is held to the thresholds of the `real` run. */
export function responsesText(catalog: Catalog, result: MrmrResult, fdr: number, real?: MrmrResult): string {
  const rows = responsesOf(result, catalog, fdr, real);
  return `${counted(new Set(pick(result.steps.gene, rows)).size, 'significant gene')} at ${counted(rows.length, 'locus', 'loci')}`;
}

/** What the paper's own rule gives at these cutoffs. */
export function paperRuleText(catalog: Catalog, result: MrmrResult, cutoffs: EqtlCutoffs): string {
  const { candidates, supported } = chooseEqtls(result, cutoffs);
  if (candidates.length === 0) {
    const best = result.variants.peak.reduce((a, b) => Math.max(a, b), 0);
    return `No variant passes the paper’s rule, which is that expression predicts its genotype with an accuracy of ${cutoffs.accuracy}. The best reaches ${Math.floor(1000 * best) / 1000}.`;
  }
  const passing = `The mRMR paper’s rule, that expression predicts the genotype with an accuracy of ${cutoffs.accuracy}, gives ${counted(candidates.length, 'eQTL')} at ${counted(variantsAmong(result, candidates).size, 'variant')}`;
  return supported.length === 0
    ? `${passing}, and none is significant. Genes picked from thousands predict a genotype well even in pure noise.`
    : `${passing}, of which ${counted(supported.length, 'is', 'are')} significant, in ${genesAndLociText(eqtlReach(catalog, result, cutoffs))}.`;
}

export const mrmr: Analysis<typeof MRMR_SETTINGS, typeof EQTL_CUTOFFS, MrmrResult, MrmrPart> = {
  name: 'mrmr',
  label: 'mRMR',
  title: 'mRMR.eQTL',
  description: 'find the genes that together predict each variant (mRMR.eQTL)',
  question: 'Which genes respond to a variant, in any shape?',
  manual: 'mrmreqtl',
  usualOn: ['sparse'],
  place: 2.2,
  settings: MRMR_SETTINGS,
  cutoffs: EQTL_CUTOFFS,
  tasks: [statesTask, rankingTask, ifsTask],
  shardsBy: 'variants',
  scopeOf: (_, { scope }) => scope ?? 'all',
  work: (subject, values, run) => workMrmr(subject, values, run),
  trial: trialOfMrmr,
  finish: finishMrmr,
  exactQ: exactLevel,
  isOutdated: ({ eGenes }) => hasEarlierRule(eGenes),
  resultSchema: ({ variants, genes }) =>
    v.object({
      scope: SCOPE_SCHEMA,
      steps: columnsSchema([...STEP_FIELDS, ...TEST_FIELDS], { variant: variants, gene: genes }),
      variants: columnsSchema(VARIANT_FIELDS, { variant: variants }),
      eGenes: eGenesSchema({ variants, genes }),
      variance: eGenesSchema({ variants, genes }, { isOfVariance: true }),
    }),
  variantColumns: ({ steps, variants, eGenes, variance }) => [
    steps.variant,
    variants.variant,
    ...leadColumns(eGenes),
    ...leadColumns(variance),
  ],
  tableNames: ['eqtls', 'ranking', 'variants'],
  tables: ({ catalog, result, values: cutoffs }) => [
    {
      name: 'eqtls',
      columns: eqtlColumns(catalog, result, cutoffs.fdr),
      rows: chooseEqtls(result, cutoffs).candidates,
    },
    rankingTable(catalog, result, cutoffs.fdr),
    variantsTable(catalog, result),
  ],
  counts({ catalog, result, values: cutoffs }) {
    const { candidates, supported } = chooseEqtls(result, cutoffs);
    const { scores, test } = cisAgainstTrans(catalog, result, supported, cutoffs.fdr);
    const { genes, loci } = eqtlReach(catalog, result, cutoffs);
    const locations = { cis: 0, trans: 0, ambiguous: 0 };
    for (const row of supported) locations[locationOf(catalog, result.steps.variant[row], result.steps.gene[row])]++;
    return {
      candidates: candidates.length,
      variantsWithCandidates: variantsAmong(result, candidates).size,
      supported: supported.length,
      ...locations,
      genesWithEqtl: genes,
      loci,
      cisLoci: scores.cis.length,
      transLoci: scores.trans.length,
      ...countByShape(result, cutoffs.fdr, responsesOf(result, catalog, cutoffs.fdr)),
      ...(test && { cisAboveTransLogP: test.logP }),
    };
  },
  summary({ catalog, result, values }) {
    const shapes = shapesText(result, values.fdr, responsesOf(result, catalog, values.fdr));
    return `Ranking each variant’s genes by minimum redundancy and maximum relevance (mRMR) finds ${responsesText(catalog, result, values.fdr)}${shapes && `: ${shapes}`}. ${paperRuleText(catalog, result, values)} ${expectedText(result.eGenes, values.fdr)}`;
  },
  chance: ({ catalog, result, values }, control) =>
    `${responsesText(catalog, control, values.fdr, result)}, and ${counted(chooseEqtls(control, values, result).candidates.length, 'eQTL')} by the paper’s rule`,
  methodsText: ({ result, values: { stateCut, maxGenes, ranking, distance, accuracy, fdr, seed, supportedOnly } }) =>
    `Following Huang and Cai (2013), each gene was compared with ${describeScope(result.scope)}, after its expression was cut into three states at its mean ± ${stateCut} SD. For each variant${supportedOnly ? ' that could have a significant gene' : ''}, up to ${counted(maxGenes, 'gene')} were ranked by the ${MRMR_SETTINGS.ranking.choices?.[ranking]} criterion (Peng, Long and Ding, 2005). ` +
    `The fewest top-ranked genes that best predicted the genotype, by the leave-one-out accuracy of the nearest neighbour (${distance === 'cosine' ? 'cosine' : 'Euclidean'} distance), were chosen if that accuracy reached ${accuracy}. ` +
    `${supportText(result.eGenes, { fdr, seed })} A ranked gene was significant if its ANOVA with the variant passed the gene’s threshold${result.variance ? `, or its variance test did. ${VARIANCE_METHOD}` : '.'}`,
  citations: [
    'Huang and Cai (2013). An information-theoretic machine learning approach to expression QTL analysis. PLoS ONE 8, e67899.',
    'Peng, Long and Ding (2005). Feature selection based on mutual information: criteria of max-dependency, max-relevance, and min-redundancy. IEEE Transactions on Pattern Analysis and Machine Intelligence 27, 1226–1238.',
    SUPPORT_CITATION,
    VARIANCE_CITATION,
  ],
  aboutVariant: [
    {
      label: 'mRMR',
      find: ({ result, values }, variant) => ({
        about: 'The significant genes in its ranking, with the shape of each effect.',
        items: Array.from(
          chooseEqtls(result, values).significant.filter((row) => result.steps.variant[row] === variant),
          (row) => ({ gene: result.steps.gene[row], variant, detail: shapeAt(result, values.fdr, row) }),
        ),
      }),
    },
  ],
  aboutGene: [
    {
      label: 'mRMR',
      find: ({ catalog, result, values }, gene) => ({
        variants: Array.from(
          responsesOf(result, catalog, values.fdr).filter((row) => result.steps.gene[row] === gene),
          (row) => ({
            variant: variantId(catalog, result.steps.variant[row]),
            about: [shapeAt(result, values.fdr, row), `rank ${result.steps.rank[row]}`].filter(Boolean).join(', '),
          }),
        ),
      }),
    },
  ],
  profile: ({ result: { scope } }) => ({ scope }),
};
