import type { Catalog } from '../../study/genome/catalog';
import type { References } from '../../formats/references/references';
import { percent, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { mrmr } from '../mrmr/definition';
import { finishMrmr, workMrmr, type MrmrPiece } from '../mrmr/run';
import { CANDIDATES_SETTING, EQTL_CUTOFFS, MRMR_SETTINGS } from '../mrmr/settings';
import { collectTests, type Collection } from '../../engine/association/collect';
import { LEAST_LOD } from '../scan/settings';
import { settle } from '../../engine/association/settle';
import {
  COMPARED,
  COMPARED_NAMES,
  confirmation,
  findingsOf,
  overlapOf,
  type CompareCutoffs,
  type CompareResult,
  type Overlap,
} from './overlap';
import { matchTruth, precisionCurves } from './precision';
import { curvesTable, methodsTable, overlapTable, type Judged } from './tables';

const COMPARE_CUTOFFS = {
  ...EQTL_CUTOFFS,
  fdr: { ...EQTL_CUTOFFS.fdr, help: 'The q for linear and ANOVA hits, and for mRMR’s support.' },
  candidates: CANDIDATES_SETTING,
};

export function overlapAt(catalog: Catalog, result: CompareResult, cutoffs: CompareCutoffs): Overlap {
  return overlapOf(findingsOf(result, cutoffs), catalog.genes.ids.length);
}

/** Undefined without a truth table. */
export function judge(
  catalog: Catalog,
  result: CompareResult,
  references: Pick<References, 'truth'>,
): Judged | undefined {
  if (references.truth.length === 0) return undefined;
  const truth = matchTruth(catalog, result.mrmr.scope, references.truth);
  return { truth, curves: precisionCurves(catalog, result, truth) };
}

export const compare: Analysis<
  typeof MRMR_SETTINGS,
  typeof COMPARE_CUTOFFS,
  CompareResult,
  MrmrPiece & { linear: Collection }
> = {
  name: 'compare',
  description: 'compare mRMR with LOD, linear and ANOVA scans, and with a truth table if there is one',
  settings: MRMR_SETTINGS,
  cutoffs: COMPARE_CUTOFFS,
  reference: 'truth',
  check(catalog, _, { truth }) {
    if (truth.length > 0) matchTruth(catalog, 'all', truth);
  },
  shardsBy: 'variants',
  scopeOf: (catalog, settings) => mrmr.scopeOf(catalog, settings),
  work: async (study, values, run) => ({
    ...(await workMrmr(study, values, run, LEAST_LOD)),
    linear: await collectTests(study, { byClass: false, scope: values.scope ?? 'all', fdr: values.fdr }, run),
  }),
  finish(catalog, pieces, values) {
    const classes = settle(pieces.map(({ anova }) => anova));
    return {
      mrmr: finishMrmr(catalog, pieces, values, classes),
      linear: settle(pieces.map(({ linear }) => linear)),
      classes,
    };
  },
  variantColumns: (result) => [
    ...mrmr.variantColumns(result.mrmr),
    result.linear.tests.variant,
    result.classes.tests.variant,
  ],
  tableNames: ['methods', 'overlap', 'precision-recall'],
  tables(catalog, result, cutoffs, references) {
    const [overlap, judged] = [overlapAt(catalog, result, cutoffs), judge(catalog, result, references)];
    return [
      methodsTable(overlap, judged),
      overlapTable(catalog, overlap, judged?.truth),
      ...(judged ? [curvesTable(judged)] : []),
    ];
  },
  counts(catalog, result, cutoffs, references) {
    const findings = findingsOf(result, cutoffs);
    const truth = judge(catalog, result, references)?.truth;
    return {
      ...Object.fromEntries(COMPARED.map((method) => [method, findings[method].rows.length])),
      ...(truth && { truePairs: truth.count, truthRowsUnmatched: truth.unmatched }),
    };
  },
  summary(catalog, result, cutoffs, references) {
    const [overlap, judged] = [overlapAt(catalog, result, cutoffs), judge(catalog, result, references)];
    const sentences = COMPARED.map((method) => {
      const { found, confirmed } = confirmation(overlap, method);
      const area = judged ? `; AUPR ${judged.curves[method].area.toFixed(3)}` : '';
      return `${COMPARED_NAMES[method]}: ${thousands(found)} found${found > 0 ? `, ${percent(confirmed / found)} confirmed by two others` : ''}${area}.`;
    });
    const unmatched = judged?.truth.unmatched
      ? [`Truth rows outside the study or the scope: ${thousands(judged.truth.unmatched)}.`]
      : [];
    return [...sentences, ...unmatched].join('\n');
  },
};
