import * as v from 'valibot';
import { remembered } from '../../base/remembered';
import { percent, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { collectTests, exactLevel, type Collection } from '../../engine/association/collect';
import { LEAST_LOD, withQValues, rankedEntries } from '../../engine/association/q-values';
import { eGenesSchema, finishEGenes, leadColumns, workEGenes } from '../../engine/egenes/egenes';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import { GenePlan } from '../../engine/egenes/plan';
import { STRONG_FIELDS, strongTable } from '../../engine/egenes/strong';
import { columnsSchema } from '../../engine/reporting/result-schema';
import type { References } from '../../formats/references/references';
import { byName } from '../../numerics/matrices/columns';
import type { Catalog } from '../../study/genome/catalog';
import { mrmr } from '../mrmr/definition';
import { finishMrmr, ofVariants, trialOfMrmr, workMrmr, type MrmrPart } from '../mrmr/run';
import { CANDIDATES_SETTING, EQTL_CUTOFFS, genesTaken, MRMR_SETTINGS } from '../mrmr/settings';
import {
  COMPARED,
  COMPARED_NAMES,
  confirmation,
  findingsOf,
  genesText,
  overlapOf,
  type CompareCutoffs,
  type CompareResult,
  type Overlap,
} from './overlap';
import { matchTruth, precisionCurves } from './precision';
import { curvesTable, methodsTable, overlapTable, type Judged } from './tables';

const COMPARE_CUTOFFS = {
  ...EQTL_CUTOFFS,
  fdr: {
    ...EQTL_CUTOFFS.fdr,
    help: 'The rate over genes that sets the thresholds of the linear and ANOVA scans, and of mRMR’s significant genes.',
  },
  candidates: CANDIDATES_SETTING,
};

export const overlapAt = remembered((catalog: Catalog, result: CompareResult, cutoffs: CompareCutoffs): Overlap => {
  return overlapOf(findingsOf(result, cutoffs), catalog.genes.ids.length);
});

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
  MrmrPart & { linear: Collection; linearEGenes: EGenesPart }
> = {
  name: 'compare',
  description: 'compare mRMR with LOD, linear and ANOVA scans, and with a truth table if there is one',
  label: 'Compare methods',
  title: 'Compare methods',
  question: 'Do mRMR and the scans find the same eQTLs?',
  manual: 'comparing-methods-and-enrichment',
  place: 1.5,
  settings: MRMR_SETTINGS,
  cutoffs: COMPARE_CUTOFFS,
  reference: 'truth',
  check(catalog, _, { truth }) {
    if (truth.length > 0) matchTruth(catalog, 'all', truth);
  },
  tasks: mrmr.tasks,
  shardsBy: 'variants',
  scopeOf: (catalog, settings) => mrmr.scopeOf(catalog, settings),
  trial: trialOfMrmr,
  work: async (study, values, run) => ({
    ...(await workMrmr(study, values, run, LEAST_LOD)),
    linear: await collectTests(
      ofVariants(study),
      { byClass: false, scope: values.scope ?? 'all', fdr: values.fdr },
      run,
    ),
    linearEGenes: await workEGenes(
      new GenePlan(study, { ...values, byClass: false, scope: values.scope ?? 'all' }),
      run,
      'leads',
    ),
  }),
  finish(catalog, parts, values) {
    const classes = withQValues(parts.map(({ anova }) => anova));
    const [ofLinear, ofAnova] = [parts.map((part) => part.linearEGenes), parts.map((part) => part.eGenes)];
    return {
      mrmr: finishMrmr(catalog, parts, values, classes),
      linear: withQValues(parts.map(({ linear }) => linear)),
      classes,
      strong: { linear: strongTable(ofLinear), anova: strongTable(ofAnova) },
      linearEGenes: finishEGenes(ofLinear),
    };
  },
  exactQ: exactLevel,
  isOutdated: (result) => mrmr.isOutdated(result.mrmr),
  resultSchema: (bounds) =>
    v.object({
      mrmr: mrmr.resultSchema(bounds),
      linear: v.object(rankedEntries(bounds)),
      classes: v.object(rankedEntries(bounds)),
      strong: v.object(
        byName(['linear', 'anova'] as const, () =>
          columnsSchema(STRONG_FIELDS, { variant: bounds.variants, gene: bounds.genes }),
        ),
      ),
      linearEGenes: eGenesSchema(bounds),
    }),
  variantColumns: (result) => [
    ...mrmr.variantColumns(result.mrmr),
    result.linear.tests.variant,
    result.classes.tests.variant,
    result.strong.linear.variant,
    result.strong.anova.variant,
    ...leadColumns(result.linearEGenes),
  ],
  tableNames: ['methods', 'overlap', 'precision-recall'],
  tables({ catalog, result, values: cutoffs, references }) {
    const [overlap, judged] = [overlapAt(catalog, result, cutoffs), judge(catalog, result, references)];
    return [
      methodsTable(overlap, judged),
      overlapTable(catalog, overlap, judged?.truth),
      ...(judged ? [curvesTable(judged)] : []),
    ];
  },
  counts({ catalog, result, values: cutoffs, references }) {
    const findings = findingsOf(result, cutoffs);
    const truth = judge(catalog, result, references)?.truth;
    return {
      ...Object.fromEntries(COMPARED.map((method) => [method, findings[method].rows.length])),
      ...(truth && { truePairs: truth.count, truthRowsUnmatched: truth.unmatched }),
    };
  },
  summary({ catalog, result, values: cutoffs, references }) {
    const [overlap, judged] = [overlapAt(catalog, result, cutoffs), judge(catalog, result, references)];
    const sentences = COMPARED.map((method) => {
      const { found, confirmed } = confirmation(overlap, method);
      const area = judged ? `; AUPR ${judged.curves[method].area.toFixed(3)}` : '';
      return `${COMPARED_NAMES[method]}: ${thousands(found)} found${found > 0 ? `, ${percent(confirmed / found)} confirmed by two others` : ''}${area}.`;
    });
    const unmatched = judged?.truth.unmatched
      ? [`Rows of the truth table that were not tested: ${thousands(judged.truth.unmatched)}.`]
      : [];
    return [...sentences, ...unmatched].join('\n');
  },
  chance: ({ result, values }, control) => genesText(findingsOf(control, values, result)),
  methodsText: (outcome) =>
    `mRMR was compared with three scans. ${mrmr.methodsText({ ...outcome, result: outcome.result.mrmr })} mRMR’s ${genesTaken(outcome.values.candidates)} were compared with marker regression at LOD ≥ 3, and with linear and ANOVA tests that passed their genes’ thresholds.`,
  citations: mrmr.citations,
  replication: {
    description: 'repeat the mRMR paper’s simulation study: the AUPR of four methods, over several seeds',
    scores({ catalog, result, references }) {
      const judged = judge(catalog, result, references);
      return COMPARED.map((method) => ({ method: COMPARED_NAMES[method], aupr: judged?.curves[method].area ?? NaN }));
    },
  },
};
