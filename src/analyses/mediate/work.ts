import { InputError } from '../../base/input-error';
import { mention, nameSetting, type Values } from '../../base/setting';
import { quoted } from '../../base/words';
import { scanParts, strongestAmong, testsIn } from '../../engine/association/scan-parts';
import { GenePlan } from '../../engine/egenes/plan';
import { withoutPcs } from '../../engine/egenes/without-pcs';
import { mediate } from '../../engine/mediation/mediate';
import type { Mediated } from '../../engine/mediation/report';
import { hasExpression, targetNamed, transformedBeside, type Target } from '../../engine/mediation/targets';
import type { Runner } from '../../engine/running/runner';
import { expandRuns, NO_RUNS, runsWithout } from '../../numerics/arrays/runs';
import { columnsFromRows } from '../../numerics/matrices/columns';
import { variantNamed } from '../../study/genome/find';
import { ANALYSIS_SETTINGS } from '../../study/settings';
import type { Subject } from '../../study/study';
import { MODEL_SETTING } from '../traits/settings';

export const MEDIATE_SETTINGS = {
  target: nameSetting({
    label: 'Target',
    names: 'features',
    help: 'The gene, or the trait, whose locus is to be explained.',
    placeholder: 'GENE',
  }),
  at: nameSetting({
    label: 'Locus',
    names: 'features',
    whenEmpty: 'automatic',
    help: 'A variant’s ID, or a place such as 13:119Mb or 1:62cM. A trait needs one. For a gene, it is by default its strongest variant outside cis.',
    placeholder: 'VARIANT',
  }),
  model: MODEL_SETTING,
  seed: ANALYSIS_SETTINGS.seed,
};

type Settings = Values<typeof MEDIATE_SETTINGS>;

export const LOCUS_FIELDS = ['target', 'number', 'variant', 'start', 'end'] as const;

async function leadOf(
  study: Subject,
  { name, gene }: Target,
  { at, model, seed }: Settings,
  run: Runner,
): Promise<number> {
  const asker = mention(MEDIATE_SETTINGS, 'at');
  if (at !== null) {
    const variant = variantNamed(study.catalog, at);
    if (variant !== undefined) return variant;
    throw new InputError(
      `The study has no variant or place ${quoted(at)}, which ${asker} asks for. A filter may have removed it.`,
    );
  }
  if (study.catalog.variants.ids.length === 1) return 0;
  if (gene === undefined) {
    throw new InputError(`Give the locus of ${quoted(name)} under ${asker}. The Traits analysis finds it.`);
  }
  const [subject, byClass] = [await withoutPcs(study, run), model === 'anova'];
  const plan = new GenePlan(subject, { byClass, scope: 'all', seed, fdr: 1 });
  const variants = expandRuns(runsWithout(plan.scopeOf(gene), plan.cisOf(gene) ?? NO_RUNS));
  const request = { stage: 'Finding the target’s locus', byClass, leastLogP: Infinity, wantsBest: true };
  const best = testsIn(await scanParts(subject.cohort, Int32Array.of(gene), variants, request, run), 'best');
  const row = strongestAmong(best, best.variant.keys());
  if (row === undefined) throw new InputError(`${quoted(name)} has no variant outside cis. Name one under ${asker}.`);
  return best.variant[row];
}

export async function workMediate(subject: Subject, settings: Settings, run: Runner): Promise<Mediated> {
  const asker = mention(MEDIATE_SETTINGS, 'target');
  if (!hasExpression(subject.cohort)) {
    throw new InputError('Mediation needs expression, and the study has only traits.');
  }
  if (settings.target === null) throw new InputError(`Name the gene or the trait to be explained, under ${asker}.`);
  const target = targetNamed(subject, settings.target, asker);
  const variant = await leadOf(subject, target, settings, run);
  const asked = { locus: 0, variant, target: transformedBeside(subject.cohort, target), gene: target.gene };
  return {
    names: [target.name],
    loci: columnsFromRows(LOCUS_FIELDS, [{ target: 0, number: 1, variant, start: NaN, end: NaN }]),
    mediation: await mediate(subject, [asked], 1, settings.model === 'anova', run),
  };
}
