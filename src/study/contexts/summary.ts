// What is said of a phenotype set. It concerns no individual, so a results-only project keeps it.
import { counted, listOf, percent } from '../../base/words';
import { COMPARABLE } from '../covariates/comparable';
import { describeContrastScale } from '../expression/pseudocount';
import { describeScale } from '../expression/scale';
import type { Dataset } from '../load/dataset';
import { ALL_CONTEXTS, MEAN, TRAITS } from './names';
import { contextAt, type DerivedSet, type KeptSet } from './sets';

const MOST_NAMED = 8;

export const AS_GENES = 'In these results, each trait takes the place of a gene.';

export interface SetSummary {
  name: string;
  /** All the study's contexts. */
  contexts: string[];
  /** How a derived set was made, in sentences fit for a methods section. */
  method?: string;
}

export function contextsText(names: string[]): string {
  return names.length > MOST_NAMED ? counted(names.length, 'context') : listOf(names);
}

function methodOf(joined: Dataset, { name, contexts, comparison }: DerivedSet): string {
  const names = contexts.map(({ context }) => contextAt(joined, context).name);
  const ofCounts = contexts.some(({ libraries }) => libraries)
    ? 'Counts were scaled within each context by the trimmed mean of M values (Robinson and Oshlack, 2010). '
    : '';
  const isAdjusted = contexts.some(({ adjustedFor }) => adjustedFor.length > 0);
  const first = ofCounts + (isAdjusted ? 'Each context was adjusted for its own covariates. ' : '');
  if (name === ALL_CONTEXTS) return `${first}Expression was measured in ${contextsText(names)}.`;
  if (!comparison) {
    return `${first}The phenotype was each individual’s mean over ${contextsText(names)}, with each context standardised, so effects are in standard deviations.`;
  }
  const { scale, isStandardised } = comparison;
  const onScale = scale.name === 'measured' ? describeScale(contexts[0].scale) : describeContrastScale(scale);
  return [
    `${first}The phenotype was each individual’s expression in ${names[0]} minus that in ${names[1]}, in ${onScale}.`,
    isAdjusted &&
      'Where a gene had an eQTL for its mean, the covariates’ effects were estimated with that variant in the model.',
    isStandardised &&
      'The contexts had been standardised apart, so a gene that merely varies more in one will seem to respond.',
    `A gene had to be expressed in ${percent(1 - COMPARABLE.shareAtFloor)} of the samples of both contexts.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function summaryOfSet(joined: Dataset, set: KeptSet): SetSummary {
  const contexts = (joined.contexts ?? []).map(({ name }) => name);
  return { name: set.name, contexts, ...('values' in set && { method: methodOf(joined, set) }) };
}

/** To follow a title. */
export function labelOfSet(name: string): string {
  return name === MEAN ? 'mean of the contexts' : name;
}

export function describeSet({ name, contexts, method }: SetSummary): string {
  if (name === TRAITS) return 'The phenotypes were the individuals’ traits.';
  return method ?? `Of ${contextsText(contexts)}, only ${name} was analysed.`;
}

/** A title, with the phenotype set that it is of. */
export function withSetName(title: string, set: SetSummary | undefined): string {
  return set && set.name !== ALL_CONTEXTS && set.name !== title.toLowerCase()
    ? `${title}: ${labelOfSet(set.name)}`
    : title;
}

/** For the name of a file or a folder. Empty where a result is of no one set. */
export function fileNameOfSet(set: SetSummary | undefined): string {
  return set && set.name !== ALL_CONTEXTS ? set.name.replace(' − ', '-minus-').replace(/[^\p{L}\p{N}_-]+/gu, '_') : '';
}
