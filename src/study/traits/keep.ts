import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { TRAITS } from '../contexts/names';
import type { Shelf } from '../genotypes/on-disk';
import type { Dataset } from '../load/dataset';
import type { KeptVariants } from '../load/filter-variants';
import { isListedGene } from '../load/filters';
import type { Kept } from '../load/kept';
import { prepare, refuseUnknownNames } from '../load/prepare';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import { datasetOfTraits, NO_TRAITS, traitsChosen } from './set';

async function keep(
  joined: Dataset,
  traits: string[],
  settings: StudySettings,
  shelf: Shelf,
  variants?: KeptVariants,
): Promise<Kept> {
  const set = { name: TRAITS, traits };
  return { ...(await prepare(datasetOfTraits(joined, set), settings, shelf, variants)), set };
}

/** The traits as the study's phenotype set. The list of genes narrows them, if it names any of them. */
export function keepTraits(joined: Dataset, settings: StudySettings, shelf: Shelf): Promise<Kept> {
  if (!joined.traits) throw new InputError(NO_TRAITS);
  refuseUnknownNames(joined, settings);
  const chosen = traitsChosen(joined, settings);
  if (chosen.length === 0) {
    throw new InputError(
      `None of the table’s columns is a trait. Name some under ${mention(STUDY_SETTINGS, 'addTraits')}.`,
    );
  }
  // This refuses a name that is neither a trait's nor a gene's.
  isListedGene(joined.catalog.genes, { ...settings, genes: settings.genes.filter((name) => !chosen.includes(name)) });
  const listed = chosen.filter((name) => settings.genes.includes(name));
  return keep(joined, listed.length > 0 ? listed : chosen, settings, shelf);
}

/** Adds the traits beside a set of expression. They have their own individuals, and take its variants. */
export async function withTraits(joined: Dataset, kept: Kept, settings: StudySettings, shelf: Shelf): Promise<Kept> {
  const chosen = traitsChosen(joined, settings);
  if (chosen.length === 0) return kept;
  const traits = await keep(joined, chosen, settings, shelf, kept).catch((error: unknown) => {
    throw error instanceof InputError ? new InputError(`For the traits: ${error.message}`) : error;
  });
  const further = traits.removals
    .filter((removal) => !kept.removals.some((known) => JSON.stringify(known) === JSON.stringify(removal)))
    .map((removal) =>
      removal.what === 'trait' ? removal : { ...removal, reason: `for the traits, ${removal.reason}` },
    );
  return { ...kept, traits, removals: [...kept.removals, ...further] };
}
