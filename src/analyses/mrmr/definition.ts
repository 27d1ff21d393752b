import { counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { chooseEqtls, cisAgainstTrans, variantsAmong } from './eqtls';
import { finishMrmr, workMrmr, type MrmrPiece, type MrmrResult } from './run';
import { EQTL_CUTOFFS, MRMR_SETTINGS, type EqtlCutoffs } from './settings';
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

export const mrmr: Analysis<typeof MRMR_SETTINGS, typeof EQTL_CUTOFFS, MrmrResult, MrmrPiece> = {
  name: 'mrmr',
  description: 'find the genes that together predict each variant (mRMR.eQTL)',
  settings: MRMR_SETTINGS,
  cutoffs: EQTL_CUTOFFS,
  shardsBy: 'variants',
  scopeOf: (_, { scope }) => scope ?? 'all',
  work: workMrmr,
  finish: finishMrmr,
  variantColumns: ({ steps, variants }) => [steps.variant, variants.variant],
  tableNames: ['eqtls', 'ranking', 'variants'],
  tables: (catalog, result, cutoffs) => [
    {
      name: 'eqtls',
      columns: eqtlColumns(catalog, result, cutoffs.fdr),
      rows: chooseEqtls(result, cutoffs).candidates,
    },
    rankingTable(catalog, result),
    variantsTable(catalog, result),
  ],
  counts(catalog, result, cutoffs) {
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
  summary(_, result, cutoffs) {
    const { candidates, supported } = chooseEqtls(result, cutoffs);
    if (supported.length === 0) return `No supported eQTL. ${whyNoEqtl(result, cutoffs)}`;
    return `${counted(supported.length, 'supported eQTL')} among ${counted(candidates.length, 'candidate')} at ${counted(variantsAmong(result, candidates).size, 'variant')}.`;
  },
};
