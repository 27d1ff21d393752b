// An analysis sees one phenotype set of a study with contexts: a context, their mean, or the difference of two.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { quoted, someOf } from '../../base/words';
import { indices, pick, positionIn } from '../../numerics/arrays/indices';
import { narrow, type MatrixView } from '../../numerics/matrices/matrix-view';
import type { PackedRows } from '../../numerics/matrices/packed-rows';
import type { Comparison } from '../covariates/comparable';
import { perMillion } from '../expression/counts';
import { selectGenes } from '../genome/catalog';
import type { Covariate, Dataset } from '../load/dataset';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import { datasetOfTraits, type TraitSet } from '../traits/set';
import type { Context, ContextCohort, Coverage, KeptContext } from './context';
import { ALL_CONTEXTS, entriesFor, entriesForAll, MEAN, TRAITS } from './names';

export type SetChoice = Pick<StudySettings, 'in' | 'minus'>;

/** A set whose values were computed from the contexts. */
export interface DerivedSet extends Coverage {
  name: string;
  values: PackedRows;
  /** Those that it was made from. For a difference, the second is subtracted from the first. */
  contexts: KeptContext[];
  /** For a difference. */
  comparison?: Comparison;
}

export type KeptSet = { name: string; context: number } | DerivedSet | TraitSet;

export function nameOfSet({ in: first, minus }: SetChoice): string {
  return minus === null ? (first ?? MEAN) : `${first} − ${minus}`;
}

/** The numbers of the contexts that the chosen set is made from. */
export function contextsChosen({ contexts = [] }: Dataset, choice: SetChoice): number[] {
  const names = contexts.map(({ name }) => name);
  const numberOf = (key: keyof SetChoice): number => {
    const name = choice[key] ?? '';
    const number = names.includes(name)
      ? names.indexOf(name)
      : names.findIndex((own) => own.toLowerCase() === name.toLowerCase());
    if (number >= 0) return number;
    const known =
      names.length > 0 ? `Its contexts are ${someOf(names, 8)}.` : 'It has one expression matrix, and no contexts.';
    throw new InputError(
      `The study has no context named ${quoted(name)}, which ${mention(STUDY_SETTINGS, key)} asks for. ${known}`,
    );
  };
  if (choice.minus === null) {
    const isOfAll =
      choice.in === null || choice.in === ALL_CONTEXTS || (names.length > 0 && choice.in.toLowerCase() === MEAN);
    return isOfAll ? [...names.keys()] : [numberOf('in')];
  }
  if (choice.in === null || numberOf('in') === numberOf('minus')) {
    throw new InputError(
      `A difference needs two contexts: one under ${mention(STUDY_SETTINGS, 'in')}, and another under ${mention(STUDY_SETTINGS, 'minus')}.`,
    );
  }
  return [numberOf('in'), numberOf('minus')];
}

/** Those of the individuals, and then those of each context and of the traits that no earlier one has. */
export function allCovariates({ covariates, contexts = [], traits }: Dataset): Covariate[] {
  const all = [...covariates, ...contexts.flatMap((context) => context.covariates), ...(traits?.covariates ?? [])];
  return all.filter(({ name }, i) => all.findIndex((other) => other.name === name) === i);
}

function narrowed(joined: Dataset, { individuals, genes }: Coverage, own: Covariate[]): Omit<Dataset, 'expression'> {
  const { catalog, samples, genotypes, kinship, covariates } = joined;
  const shared = covariates.filter(({ name }) => !own.some((other) => other.name === name));
  return {
    ...joined,
    catalog: { ...catalog, genes: selectGenes(catalog.genes, genes) },
    samples: pick(samples, individuals),
    genotypes: narrow(genotypes, individuals),
    kinship:
      kinship &&
      narrow(
        kinship,
        individuals,
        individuals.map((individual) => kinship.rows[individual]),
      ),
    covariates: [...shared.map((covariate) => ({ ...covariate, cells: pick(covariate.cells, individuals) })), ...own],
    contexts: undefined,
  };
}

export function contextAt({ contexts = [] }: Dataset, number: number): Context {
  return contexts[number];
}

/** The dataset that the set would be, had it come as the only matrix. */
export function datasetOfSet(joined: Dataset, set: KeptSet): Dataset {
  const { name } = set;
  if ('traits' in set) return datasetOfTraits(joined, set);
  if ('context' in set) {
    const context = contextAt(joined, set.context);
    const { expression, quantity, covariates } = context;
    return { ...narrowed(joined, context, covariates), expression, quantity, set: { name, isDerived: false } };
  }
  const expression = { values: set.values, rows: indices(set.genes.length), columns: indices(set.individuals.length) };
  return { ...narrowed(joined, set, []), expression, set: { name, isDerived: true } };
}

/** A set need not have every sample, gene and covariate that the settings name. Derived values are scaled and filtered already. */
export function settingsWithin({ set, samples, covariates }: Dataset, settings: StudySettings): StudySettings {
  if (!set) return settings;
  const { dropSamples } = settings;
  const known = (names: string[]): string[] => names.filter((name) => covariates.some((own) => own.name === name));
  const own = {
    ...settings,
    dropSamples: [...dropSamples, ...entriesFor(set.name, dropSamples)].filter((name) => samples.includes(name)),
    ignoreCovariates: known(settings.ignoreCovariates),
    adjustFor: known(settings.adjustFor),
    categorical: known(settings.categorical),
  };
  const asGiven = { ...own, normalise: 'none' as const, measuredScale: 'given' as const, maxFloor: 1, genes: [] };
  if (set.name === TRAITS) {
    const subset = own.subset && known([own.subset.covariate]).length > 0 ? own.subset : null;
    return { ...asGiven, subset, expressionPcs: 0 };
  }
  return set.isDerived ? { ...asGiven, subset: null, ...(set.name === ALL_CONTEXTS && { expressionPcs: 0 }) } : own;
}

/** Those of the listed samples that the study has nowhere. */
export function unknownSamples({ samples, contexts = [], traits }: Dataset, listed: string[]): string[] {
  const names = contexts.map(({ name }) => name);
  return [...entriesForAll(names, listed), ...names.flatMap((name) => entriesFor(name, listed))].filter(
    (name) => !samples.includes(name) && !traits?.samples.includes(name),
  );
}

/** What a context has kept, by the numbers of the joined dataset. */
export function coverageOf(joined: Dataset, kept: KeptContext): Coverage {
  const { individuals, genes } = contextAt(joined, kept.context);
  return {
    individuals: kept.samples.map((sample) => individuals[sample]),
    genes: kept.genes.map((gene) => genes[gene]),
  };
}

/** The context, for a cohort of these individuals and genes. */
export function contextCohortOf(joined: Dataset, kept: KeptContext, cohort: Coverage): ContextCohort {
  const [{ name, expression }, own] = [contextAt(joined, kept.context), coverageOf(joined, kept)];
  const rows = cohort.genes.map((gene) => expression.rows[kept.genes[positionIn(own.genes, gene)]] ?? -1);
  const view: MatrixView = perMillion(narrow(expression, kept.samples, rows), kept.libraries);
  return {
    name,
    individuals: own.individuals.map((individual) => positionIn(cohort.individuals, individual)),
    expression: view,
    scale: kept.scale,
    adjustment: kept.adjustment,
  };
}
