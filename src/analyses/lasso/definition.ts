import { jointScope } from '../../study/genome/scope';
import { counted, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { LINKAGE_CAVEAT, PAIR_KINDS } from '../../engine/linkage';
import { finishLasso, workLasso, type LassoPiece, type LassoResult } from './run';
import { choosePairs, countByKind } from './select';
import { LASSO_SETTINGS, PAIR_CUTOFFS, type PairCutoffs } from './settings';
import { genesTable, pairColumns } from './tables';

function genesWithModel({ genes }: LassoResult): number {
  return genes.lambda.filter((lambda) => !Number.isNaN(lambda)).length;
}

/** Why a run has no supported pair at these cutoffs. */
export function whyNoneSupported(result: LassoResult, cutoffs: PairCutoffs): string {
  const { candidates } = choosePairs(result, cutoffs);
  if (genesWithModel(result) === 0) {
    return 'No gene has a model: for each, no set of variants predicts expression better than its mean does.';
  }
  if (candidates.length === 0) {
    return `${counted(genesWithModel(result), 'gene has', 'genes have')} a model, but no two variants trade their weights strongly enough to pass these cutoffs.`;
  }
  return (
    `${counted(candidates.length, 'candidate passes', 'candidates pass')} the paper’s rule. Support needs each of a pair’s variants to be an eQTL ` +
    `by itself (q ≤ ${cutoffs.fdr}), and no pair here has that. Weights trade in pure noise too, so a candidate alone is not a finding.`
  );
}

export const lasso: Analysis<typeof LASSO_SETTINGS, typeof PAIR_CUTOFFS, LassoResult, LassoPiece> = {
  name: 'lasso',
  description: 'find alternative eQTLs: pairs of variants that stand in for each other',
  settings: LASSO_SETTINGS,
  cutoffs: PAIR_CUTOFFS,
  shardsBy: 'genes',
  scopeOf: (catalog, { scope }) => jointScope(catalog, scope),
  work: workLasso,
  finish: finishLasso,
  variantColumns: ({ pairs }) => [pairs.a, pairs.b],
  tableNames: ['pairs', 'genes'],
  tables: (catalog, result, cutoffs) => [
    {
      name: 'pairs',
      columns: pairColumns(catalog, result, cutoffs.fdr),
      rows: choosePairs(result, cutoffs).candidates,
    },
    genesTable(catalog, result),
  ],
  counts(_, result, cutoffs) {
    const { candidates, supported } = choosePairs(result, cutoffs);
    return {
      genesFitted: result.genes.gene.length,
      genesWithModel: genesWithModel(result),
      unconvergedFits: result.genes.unconverged.reduce((a, b) => a + b, 0),
      candidates: candidates.length,
      supported: supported.length,
      ...countByKind(result, supported),
    };
  },
  summary(_, result, cutoffs) {
    const { candidates, supported } = choosePairs(result, cutoffs);
    if (supported.length === 0) return `No supported pair. ${whyNoneSupported(result, cutoffs)}`;
    const kinds = countByKind(result, supported);
    const byKind = PAIR_KINDS.map((kind) => `${thousands(kinds[kind])} ${kind}`).join(', ');
    return `${counted(supported.length, 'supported pair')} (${byKind}) among ${counted(candidates.length, 'candidate')}. ${LINKAGE_CAVEAT}`;
  },
};
