// Filters, scales and adjusts each context on its own samples, before anything is derived from them.
import { group } from 'd3';
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { quoted } from '../../base/words';
import { narrow } from '../../numerics/matrices/matrix-view';
import { adjustFor } from '../covariates/adjustment';
import { perMillion } from '../expression/counts';
import { measuredScaleOf } from '../expression/scale';
import { countsIn, covariatesWithPcs } from '../load/adjust';
import type { Dataset } from '../load/dataset';
import { filterGenes, isListedGene, NOT_LISTED } from '../load/filters';
import type { Kept } from '../load/kept';
import { samplesAndCovariates } from '../load/prepare';
import { keepUnless, type Removal } from '../load/removals';
import { STUDY_SETTINGS, type StudySettings } from '../settings';
import type { KeptContext } from './context';
import { contextAt, datasetOfSet, settingsWithin } from './sets';
import { contextsText } from './summary';

export interface KeptContexts extends Pick<Kept, 'removals' | 'warnings'> {
  contexts: KeptContext[];
}

function keepContext(
  joined: Dataset,
  context: number,
  given: StudySettings,
  isListed: (gene: number) => boolean,
): KeptContexts {
  const { name, genes: numbers } = contextAt(joined, context);
  const dataset = datasetOfSet(joined, { name, context });
  const settings = { ...settingsWithin(dataset, given), genes: [] };
  const removals: Removal[] = [];
  const { samples, covariates } = samplesAndCovariates(dataset, settings, removals);
  const expression = narrow(dataset.expression, samples);
  const { libraries, warnings } = countsIn(expression, dataset.quantity, settings);
  const passing = new Set(filterGenes(dataset.catalog.genes, expression, settings, removals, libraries !== undefined));
  const genes = keepUnless('gene', dataset.catalog.genes.ids, removals, (gene) =>
    passing.has(gene) && !isListed(numbers[gene]) ? NOT_LISTED : undefined,
  ).filter((gene) => passing.has(gene));
  const asked = covariatesWithPcs(dataset, covariates, { samples, libraries }, settings);
  const { adjustment, used } = adjustFor(asked, samples.length, removals);
  const scale = measuredScaleOf(perMillion(expression, libraries), settings, dataset.quantity);
  return {
    contexts: [{ context, samples, genes, adjustment, adjustedFor: used.map((own) => own.name), scale, libraries }],
    removals,
    warnings: warnings.map((warning) => `In ${name}: ${warning}`),
  };
}

export function keepContexts(joined: Dataset, numbers: number[], settings: StudySettings): KeptContexts {
  const isListed = isListedGene(joined.catalog.genes, settings);
  const parts = numbers.map((context) => {
    try {
      return keepContext(joined, context, settings, isListed);
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`In ${contextAt(joined, context).name}: ${error.message}`)
        : error;
    }
  });
  const alike = group(
    parts.flatMap(({ removals }, i) =>
      removals.map((removal) => ({ removal, name: contextAt(joined, numbers[i]).name })),
    ),
    ({ removal }) => JSON.stringify(removal),
  );
  return {
    contexts: parts.flatMap(({ contexts }) => contexts),
    removals: Array.from(alike.values(), (same) => ({
      ...same[0].removal,
      reason: `in ${same.length === parts.length ? 'every context' : contextsText(same.map(({ name }) => name))}, ${same[0].removal.reason}`,
    })),
    warnings: parts.flatMap(({ warnings }) => warnings),
  };
}

/** Effects can be compared only where all contexts are on one scale. */
export function refuseUnlikeScales(joined: Dataset, contexts: KeptContext[]): void {
  const [linear, logged] = [true, false].map((isLog) => contexts.find(({ scale }) => scale.isLog === isLog));
  if (!linear || !logged) return;
  const [a, b] = [linear, logged].map(({ context }) => quoted(contextAt(joined, context).name));
  throw new InputError(
    `The values in ${a} look linear, like counts or TPM, and those in ${b} do not, so their effects cannot be compared. ` +
      `Give every context on one scale. If they are on one already, say which under ${mention(STUDY_SETTINGS, 'measuredScale')}.`,
  );
}
