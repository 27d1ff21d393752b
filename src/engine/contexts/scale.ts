// Chooses the scale on which contexts are compared, by the rule of genotype × covariate.
import { countUpTo } from '../../numerics/algebra/vectors';
import { indices } from '../../numerics/arrays/indices';
import { NO_RUNS } from '../../numerics/arrays/runs';
import type { ContextCohort } from '../../study/contexts/context';
import { areStandardisedApart, COMPARABLE, holdsCounts } from '../../study/covariates/comparable';
import { hasFloor, measuredOverview, scalesToTry } from '../../study/expression/overview';
import { AS_MEASURED, type ContrastScale } from '../../study/expression/pseudocount';
import type { Subject } from '../../study/study';
import { LEAST_SHARE_LEFT, leastDifferent } from '../association/by-covariate';
import type { Runner } from '../running/runner';
import { designOf, narrowDesign } from './panels';
import type { ContextModel } from './phenotypes';
import { contextsOf, sweepSets, type Leads } from './sweep';
import type { Regions } from './sweep-task';

/** With many contexts, fewer genes give as many differences to choose by. */
const MOST_DIFFERENCES = 2000;

/** For the mean, which compares nothing. */
export function plainModelOf({ individuals, adjustment, scale }: ContextCohort): ContextModel {
  return { individuals, basis: adjustment.basis, scale, comparedOn: AS_MEASURED, areCounts: false };
}

/** Log ratios have no pseudocount and no background. Elsewhere, a background must leave most of the genes above it. */
function usableScales(context: ContextCohort): ContrastScale[] {
  const { genes, least } = measuredOverview(context);
  if (least < 0 && !hasFloor(context)) return [{ name: 'measured', floor: least }];
  const above = (floor: number): number =>
    genes.filter((values) => countUpTo(values, floor) <= COMPARABLE.shareAtFloor * values.length).length;
  return scalesToTry(context).filter(({ floor }) => floor === least || above(floor) >= LEAST_SHARE_LEFT * above(least));
}

/** Each context has its own floor on the chosen scale. `leads` are those of a sample of the genes, in order along the genome. */
export async function comparableModels(
  { catalog, cohort }: Subject,
  leads: Leads,
  run: Runner,
): Promise<{ models: ContextModel[]; isStandardised: boolean }> {
  const contexts = contextsOf(cohort);
  const usable = contexts.map(usableScales);
  const scales = usable[0].flatMap(({ name }) => {
    const models = contexts.flatMap((context, i) => {
      const comparedOn = usable[i].find((scale) => scale.name === name);
      return comparedOn ? { ...plainModelOf(context), comparedOn, areCounts: holdsCounts(context) } : [];
    });
    return models.length === contexts.length ? { name, models } : [];
  });
  const isStandardised = contexts.every((context) =>
    areStandardisedApart(context, [indices(context.individuals.length)]),
  );
  if (isStandardised || scales.length === 1) return { models: scales[0].models, isStandardised };
  // The scales are only ranked, for which least squares will do.
  const plain = { catalog, cohort: { ...cohort, relatedness: undefined } };
  const design = narrowDesign(designOf(cohort, scales[0].models), ({ kind }) => kind === 'contrast');
  const step = Math.ceil((leads.size * design.sets.length) / MOST_DIFFERENCES);
  const genes = Int32Array.from(leads.keys()).filter((_, i) => i % step === 0);
  const regionsOf = (gene: number): Regions => {
    const lead = leads.get(gene) ?? 0;
    return { near: Int32Array.of(lead, lead + 1), cis: NO_RUNS, far: NO_RUNS };
  };
  const request = { stage: 'Choosing the scale', design, genes, regionsOf, leads, seed: 0 };
  const chosen = await leastDifferent(
    scales,
    async ({ models }) => (await sweepSets(plain, { ...request, contexts: models }, run)).logP,
  );
  return { models: chosen.models, isStandardised };
}
