import * as v from 'valibot';
import { counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { exactLevel } from '../../engine/association/collect';
import { foundVariants } from '../../engine/gene-findings';
import { columnsSchema, SCOPE_SCHEMA } from '../../engine/result-schema';
import { describeScope } from '../../study/genome/scope';
import { chooseEqtls, cisAgainstTrans, variantsAmong } from './eqtls';
import { ifsTask } from './ifs';
import { rankingTask } from './ranking';
import { finishMrmr, STEP_FIELDS, VARIANT_FIELDS, workMrmr, type MrmrPart, type MrmrResult } from './run';
import { EQTL_CUTOFFS, MRMR_SETTINGS, type EqtlCutoffs } from './settings';
import { statesTask } from './states';
import { eqtlColumns, rankingTable, variantsTable } from './tables';

/** Why a run has no supported eQTL at these cutoffs. */
export function whyNoEqtl(result: MrmrResult, cutoffs: EqtlCutoffs): string {
  const { candidates } = chooseEqtls(result, cutoffs);
  if (candidates.length === 0) {
    const best = result.variants.peak.reduce((a, b) => Math.max(a, b), 0);
    return `No variant’s genotype can be predicted from expression with an accuracy of ${cutoffs.accuracy}; the best reaches ${best.toFixed(2)}.`;
  }
  return (
    `${counted(candidates.length, 'candidate passes', 'candidates pass')} the paper’s rule, but none is an eQTL by itself (q ≤ ${cutoffs.fdr}). ` +
    'Genes picked from thousands predict a genotype well even in pure noise, so a candidate alone is not a finding.'
  );
}

export const mrmr: Analysis<typeof MRMR_SETTINGS, typeof EQTL_CUTOFFS, MrmrResult, MrmrPart> = {
  name: 'mrmr',
  label: 'mRMR',
  title: 'mRMR.eQTL',
  description: 'find the genes that together predict each variant (mRMR.eQTL)',
  place: 3,
  settings: MRMR_SETTINGS,
  cutoffs: EQTL_CUTOFFS,
  tasks: [statesTask, rankingTask, ifsTask],
  shardsBy: 'variants',
  scopeOf: (_, { scope }) => scope ?? 'all',
  work: workMrmr,
  finish: finishMrmr,
  exactQ: exactLevel,
  resultSchema: ({ variants, genes }) =>
    v.object({
      scope: SCOPE_SCHEMA,
      steps: columnsSchema([...STEP_FIELDS, 'logQ'], { variant: variants, gene: genes }),
      variants: columnsSchema(VARIANT_FIELDS, { variant: variants }),
    }),
  variantColumns: ({ steps, variants }) => [steps.variant, variants.variant],
  tableNames: ['eqtls', 'ranking', 'variants'],
  tables: ({ catalog, result, values: cutoffs }) => [
    {
      name: 'eqtls',
      columns: eqtlColumns(catalog, result, cutoffs.fdr),
      rows: chooseEqtls(result, cutoffs).candidates,
    },
    rankingTable(catalog, result),
    variantsTable(catalog, result),
  ],
  counts({ catalog, result, values: cutoffs }) {
    const { candidates, supported } = chooseEqtls(result, cutoffs);
    const { scores, test } = cisAgainstTrans(catalog, result, supported);
    return {
      candidates: candidates.length,
      variantsWithCandidates: variantsAmong(result, candidates).size,
      supported: supported.length,
      cis: scores.cis.length,
      trans: scores.trans.length,
      ambiguous: scores.ambiguous.length,
      ...(test && { cisAboveTransLogP: test.logP }),
    };
  },
  summary({ result, values: cutoffs }) {
    const { candidates, supported } = chooseEqtls(result, cutoffs);
    if (supported.length === 0) return `No supported eQTL. ${whyNoEqtl(result, cutoffs)}`;
    return `${counted(supported.length, 'supported eQTL')} among ${counted(candidates.length, 'candidate')} at ${counted(variantsAmong(result, candidates).size, 'variant')}.`;
  },
  chance({ values }, control) {
    const { candidates, supported } = chooseEqtls(control, values);
    return `${counted(supported.length, 'supported eQTL')} and ${counted(candidates.length, 'candidate')}`;
  },
  methodsText: ({ result, values: { stateCut, maxGenes, ranking, distance, accuracy, fdr } }) =>
    `Following Huang and Cai (2013), with each gene set against ${describeScope(result.scope)}, expression was cut into three states at ± ${stateCut} SD and up to ${counted(maxGenes, 'gene')} ranked for each variant by the ${MRMR_SETTINGS.ranking.choices?.[ranking]} criterion (Peng, Long and Ding, 2005). ` +
    `The fewest genes with the best leave-one-out nearest-neighbour accuracy (${distance === 'cosine' ? 'cosine' : 'Euclidean'} distance) were candidates if it reached ${accuracy}, and supported if their own ANOVA had q ≤ ${fdr}.`,
  citations: [
    'Huang and Cai (2013). An information-theoretic machine learning approach to expression QTL analysis. PLoS ONE.',
    'Peng, Long and Ding (2005). Feature selection based on mutual information: criteria of max-dependency, max-relevance, and min-redundancy. IEEE Transactions on Pattern Analysis and Machine Intelligence 27, 1226–1238.',
  ],
  aboutGene: [
    {
      label: 'mRMR',
      find: ({ catalog, result, values }, gene) => ({
        variants: foundVariants(catalog, result.steps, chooseEqtls(result, values).supported, gene),
      }),
    },
  ],
  profile: ({ scope }) => ({ scope }),
};
