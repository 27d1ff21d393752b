// A panel is some of the individuals, with the null model under which a context, the mean or a contrast is tested in them.
import { spanOf, type Basis } from '../../numerics/algebra/basis';
import { indices, indicesWhere, pick } from '../../numerics/arrays/indices';
import { narrow } from '../../numerics/matrices/matrix-view';
import { sampleCount, type Cohort } from '../../study/cohort';
import { sidesOf, within } from '../../study/covariates/contrast';
import { sexGroupsGiven, type SexGroups } from '../../study/covariates/sexes';
import { AS_MEASURED } from '../../study/expression/pseudocount';
import { FEWEST_SAMPLES } from '../../study/load/filters';
import { kinshipAmong, type MixedModel, type Relatedness } from '../../study/relatedness/relatedness';
import { withSideModels } from '../association/by-covariate';
import type { SweepUnit } from '../association/units';
import { mixedModelsOf } from '../mixed/models';
import { named, type Runner } from '../running/runner';
import type { ContextModel } from './phenotypes';

export interface Panel {
  individuals: Int32Array;
  basis: Basis;
  sexes?: SexGroups;
  /** For Welch's test of two groups of individuals: each one's group. */
  groups?: Uint8Array;
}

/** Under a mixed model: a panel's, for the chromosomes of one unit. */
export type PanelModels = Record<'models', Map<number, MixedModel>> & Pick<SweepUnit, 'sideModels'>;

/** A contrast is a context minus the mean of the others. `panel` is a number among the panels. */
export interface TestedSet {
  kind: 'mean' | 'context' | 'contrast';
  context: number;
  panel: number;
}

export interface Design {
  sets: TestedSet[];
  panels: Panel[];
}

/** These members of a panel. `own` are further covariates, which only they have. */
export function narrowPanel({ individuals, basis, sexes, groups }: Panel, members: Int32Array, own: Basis = []): Panel {
  const narrowed = spanOf(
    own,
    basis.map((column) => within(members, column)),
  );
  return {
    individuals: members.map((member) => individuals[member]),
    basis: narrowed,
    sexes: sexes && sexGroupsGiven(Int32Array.from(pick(sexes.groups, members)), narrowed),
    groups: groups && Uint8Array.from(pick(groups, members)),
  };
}

/** Whether each of its groups has enough individuals, beyond those that the covariates use up. */
export function isLargeEnough({ individuals, basis, groups }: Panel): boolean {
  const sizes = groups ? sidesOf(groups).map(({ length }) => length) : [individuals.length];
  return sizes.every((size) => size >= Math.max(FEWEST_SAMPLES, basis.length + 4));
}

/** Individuals with both sides of a contrast give a paired test. Where they are few, those that have the context are compared with those that lack it. */
function contrastPanel(whole: Panel, own: Int32Array, contextsOf: Int32Array): Panel {
  const paired = own.filter((individual) => contextsOf[individual] > 1);
  const all = whole.individuals.length;
  if (2 * paired.length >= Math.min(own.length, all - own.length)) return narrowPanel(whole, paired);
  const groups = new Uint8Array(all);
  for (const individual of own) groups[individual] = 1;
  return { ...whole, groups };
}

/** The mean, every context and every contrast. Sets with the same individuals and covariates share a panel. */
export function designOf(cohort: Cohort, contexts: ContextModel[]): Design {
  const { adjustment, sexLinked } = cohort;
  const sexes = sexLinked && { groups: sexLinked.groups, directions: sexLinked.directions };
  const whole: Panel = { individuals: indices(sampleCount(cohort)), basis: adjustment.basis, sexes };
  const contextsOf = new Int32Array(whole.individuals.length);
  for (const { individuals } of contexts) for (const individual of individuals) contextsOf[individual]++;
  const [sets, panels, keys]: [TestedSet[], Panel[], string[]] = [[], [], []];
  function add(kind: TestedSet['kind'], context: number, panel: Panel, isOwn = false): void {
    if (!isLargeEnough(panel)) return;
    const key = isOwn ? `${kind} ${context}` : panel.individuals.join();
    if (!keys.includes(key)) keys[panels.push(panel) - 1] = key;
    sets.push({ kind, context, panel: keys.indexOf(key) });
  }
  add('mean', -1, whole);
  contexts.forEach(({ individuals, basis }, context) => {
    const panel = narrowPanel(whole, individuals, basis);
    add('context', context, panel, panel.basis.length > narrowPanel(whole, individuals).basis.length);
  });
  // The two contrasts of two contexts are one.
  contexts.slice(0, contexts.length > 2 ? undefined : 1).forEach(({ individuals }, context) => {
    const panel = contrastPanel(whole, individuals, contextsOf);
    add('contrast', context, panel, panel.groups !== undefined);
  });
  return { sets, panels };
}

/** Only the sets that pass the test, and their panels. */
export function narrowDesign({ sets, panels }: Design, isWanted: (set: TestedSet) => boolean): Design {
  const wanted = sets.filter(isWanted);
  const used = indicesWhere(panels.length, (panel) => wanted.some((set) => set.panel === panel));
  return { sets: wanted.map((set) => ({ ...set, panel: used.indexOf(set.panel) })), panels: pick(panels, used) };
}

const made = new WeakMap<Panel, Relatedness | undefined>();

async function relatednessIn(
  cohort: Cohort,
  relatedness: Relatedness,
  panel: Panel,
  run: Runner,
): Promise<Relatedness | undefined> {
  const { individuals, basis, sexes, groups } = panel;
  if (groups) return (await withSideModels(cohort, groups, run)).relatedness;
  if (basis === cohort.adjustment.basis) return relatedness;
  const own = { ...relatedness, source: kinshipAmong(individuals, relatedness.source) };
  const sexLinked = cohort.sexLinked && { ...cohort.sexLinked, ...sexes };
  return {
    ...own,
    models: await mixedModelsOf({ ...cohort, adjustment: { ...cohort.adjustment, basis }, sexLinked }, own, run),
  };
}

/** Makes each panel's mixed models, if the cohort has any, and gives a function that picks out those of a unit. */
export async function modelsOfPanels(
  cohort: Cohort,
  panels: Panel[],
  run: Runner,
): Promise<(unit: SweepUnit) => PanelModels[] | undefined> {
  const { relatedness } = cohort;
  for (const [number, panel] of panels.entries()) {
    if (!relatedness || made.has(panel)) continue;
    made.set(panel, await relatednessIn(cohort, relatedness, panel, named(run, `mixed models of panel ${number}`)));
  }
  return ({ relatedness: ofUnit }) =>
    ofUnit &&
    panels.map((panel) => {
      const { models = [], sideModels } = made.get(panel) ?? {};
      const needed = (all: MixedModel[]): Map<number, MixedModel> =>
        new Map(Array.from(ofUnit.models.keys(), (group) => [group, all[group]]));
      return { models: needed(models), sideModels: sideModels?.map(needed) };
    });
}

/** These rows of a unit's variants, in a panel's individuals. Panels with one `key` must be the same. */
export function unitOfPanel(
  unit: SweepUnit,
  rows: Int32Array,
  panel: Panel,
  key: string,
  models?: PanelModels,
): SweepUnit {
  const { block, variants, relatedness } = unit;
  const { individuals, basis, sexes, groups } = panel;
  const ofRows = (flags: Uint8Array): Uint8Array => Uint8Array.from(pick(flags, rows));
  return {
    panel: key,
    variants: rows.map((row) => variants[row]),
    genes: new Int32Array(0),
    block: {
      ...block,
      genotypes: {
        ...block.genotypes,
        ...narrow(
          block.genotypes,
          individuals,
          rows.map((row) => block.genotypes.rows[row]),
        ),
      },
      expression: narrow(block.expression, individuals),
      adjustment: { ...block.adjustment, basis },
      sexLinked: block.sexLinked && sexes && { ...sexes, variants: ofRows(block.sexLinked.variants) },
      contrast: groups && { groups, scale: AS_MEASURED },
    },
    relatedness: relatedness && models && { groups: ofRows(relatedness.groups), models: models.models },
    sideModels: models?.sideModels,
  };
}
