// The traits as a phenotype set: a dataset whose genes are the traits, and have no position.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { someOf } from '../../base/words';
import { indices } from '../../numerics/arrays/indices';
import { packRows } from '../../numerics/matrices/packed-rows';
import { TRAITS } from '../contexts/names';
import { isWanted } from '../covariates/adjustment';
import { buildLoci, type Genes } from '../genome/catalog';
import type { Covariate, Dataset } from '../load/dataset';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import { valuesOfTrait } from './columns';

export interface TraitSet {
  name: string;
  traits: string[];
}

export const NO_TRAITS = `The study has no traits. Add a table of them (--traits), which may be a cross file. Or list the phenotypes that are traits under ${mention(STUDY_SETTINGS, 'traitPhenotypes')}.`;

export function isOfTraits({ in: first, minus }: Pick<StudySettings, 'in' | 'minus'>): boolean {
  return first?.toLowerCase() === TRAITS && minus === null;
}

/** A column that is adjusted for is no trait. */
export function isTrait(column: Covariate, settings: StudySettings): boolean {
  const { name, asTrait } = column;
  const isChosen = asTrait === 'usual' ? !settings.ignoreTraits.includes(name) : settings.addTraits.includes(name);
  return isChosen && (asTrait === 'usual' || asTrait === 'asked') && !isWanted(column, settings);
}

export function traitsChosen({ traits }: Dataset, settings: StudySettings): string[] {
  const possible = (traits?.covariates ?? []).filter(({ asTrait }) => asTrait === 'usual' || asTrait === 'asked');
  const names = possible.map(({ name }) => name);
  for (const key of ['ignoreTraits', 'addTraits'] as const) {
    const unknown = settings[key].filter((name) => !names.includes(name));
    if (unknown.length === 0) continue;
    throw new InputError(
      `No table of traits has a column of numbers, or of two categories, named ${someOf(unknown)}, which ${mention(STUDY_SETTINGS, key)} lists.${names.length > 0 ? ` They have ${someOf(names, 8)}.` : ''}`,
    );
  }
  return possible.filter((column) => isTrait(column, settings)).map(({ name }) => name);
}

export function asGenes(names: string[]): Genes {
  return { ids: names, symbols: names.map(() => ''), loci: buildLoci(names.length, () => []) };
}

export function datasetOfTraits({ traits, ...joined }: Dataset, set: TraitSet): Dataset {
  if (!traits) throw new InputError(NO_TRAITS);
  const { samples, columns, covariates, kinship } = traits;
  const rows = set.traits.map((name) => valuesOfTrait(covariates.find((own) => own.name === name) as Covariate));
  return {
    ...joined,
    catalog: { ...joined.catalog, genes: asGenes(set.traits) },
    samples,
    genotypes: { ...joined.genotypes, columns },
    expression: {
      values: packRows(samples.length, rows),
      rows: indices(rows.length),
      columns: indices(samples.length),
    },
    quantity: undefined,
    contexts: undefined,
    covariates,
    kinship,
    set: { name: TRAITS, isDerived: false },
  };
}
