import { remembered } from '../../base/remembered';
import { pcCurve, type PcCurve } from '../../engine/checks/expression-pcs';
import { checkSamples, checkScope, type SampleCheck } from '../../engine/checks/samples';
import { MOST_GENES, SHIFTS } from '../../engine/checks/shifts';
import { isNarrowed } from '../../engine/checks/whole-genome';
import { DRAWS } from '../../engine/egenes/null-task';
import { sampleCount } from '../../study/cohort';
import { pairsIn } from '../../study/genome/scope';
import { prepare } from '../../study/load/prepare';
import { joinedOf, studyFrom, type WholeStudy } from '../../study/study';
import { Details } from './details';
import { studyOfSet } from './sets';

/** Tests times samples: a few seconds' work. */
const QUICK = 5e10;
const MOST_SAMPLES_UNASKED = 1500;

const checks = new Details(Infinity);

export const isQuickToCheck = remembered(
  ({ catalog: filtered, cohort, origin, settings, set }: WholeStudy): boolean => {
    const catalog = isNarrowed(settings) ? { ...origin.dataset.catalog, cisDistance: filtered.cisDistance } : filtered;
    const samples = sampleCount(cohort);
    const geneShare = Math.min(1, MOST_GENES / catalog.genes.ids.length);
    const tests =
      SHIFTS.length * geneShare * pairsIn(catalog, checkScope(catalog)) + DRAWS * catalog.variants.ids.length;
    return samples <= MOST_SAMPLES_UNASKED && tests * samples * (set?.contexts.length ?? 1) <= QUICK;
  },
);

export interface Checked {
  study: WholeStudy;
  check: SampleCheck;
}

/** The check of the study, or one for each of its contexts, whichever set is chosen. */
export function sampleChecksOf(given: WholeStudy): Promise<Checked[]> {
  const key = given.set
    ? [joinedOf(given.origin), JSON.stringify({ ...given.settings, in: null, minus: null })]
    : [given];
  return checks.make('samples', key, async (run) => {
    const checked = [];
    for (const context of given.set?.contexts ?? [undefined]) {
      const study = context === undefined ? given : await studyOfSet(given, { in: context, minus: null });
      checked.push({ study, check: await checkSamples(study, run) });
    }
    return checked;
  });
}

/** What the curve depends on: all but the number of PCs now chosen. */
export function curveKey({ origin, settings }: WholeStudy): [object, string] {
  return [origin.dataset, JSON.stringify({ ...settings, expressionPcs: 0 })];
}

export function pcCurveOf(study: WholeStudy): Promise<PcCurve> {
  const { origin } = study;
  const settings = { ...study.settings, expressionPcs: 0 };
  return checks.make('pcs', curveKey(study), async (run) =>
    pcCurve(
      study.settings.expressionPcs === 0
        ? study
        : studyFrom(
            { ...origin, kept: { ...(await prepare(origin.dataset, settings, origin.shelf)), set: origin.kept.set } },
            settings,
          ),
      run,
    ),
  );
}
