import { mention } from '../../base/setting';
import { counted, listOf, quoted, someOf, thousands } from '../../base/words';
import { isWanted } from '../covariates/adjustment';
import { STUDY_SETTINGS } from '../settings';
import { joinedOf, type WholeStudy } from '../study';
import { countedLevel } from './columns';
import { isTrait } from './set';

function individualsText({ cohort: { traits }, origin: { kept } }: WholeStudy): string | undefined {
  if (!traits || !kept.traits) return undefined;
  const { samples, adjustedFor } = kept.traits;
  const withExpression = traits.individuals.filter((individual) => individual >= 0).length;
  return `The traits are ${someOf(traits.names, 5)}. They are mapped in ${counted(samples.length, 'individual')}, of whom ${thousands(withExpression)} have expression${adjustedFor.length > 0 ? `, and adjusted for ${someOf(adjustedFor, 6)}` : ''}.`;
}

/** What was made of the columns of the tables of traits, a sentence or two for each thing. */
export function describeTraits(study: WholeStudy): (string | false | undefined)[] {
  const { origin, settings } = study;
  const columns = joinedOf(origin).traits?.covariates.filter(({ asTrait }) => asTrait) ?? [];
  const worded = columns.filter((column) => isTrait(column, settings) && !column.numeric);
  const unused = (kind: 'asked' | 'never'): string[] =>
    columns
      .filter((own) => own.asTrait === kind && !isTrait(own, settings) && !isWanted(own, settings))
      .map(({ name }) => name);
  return [
    individualsText(study),
    worded.length > 0 &&
      `Counted as 1 are ${listOf(worded.map((own) => `${quoted(countedLevel(own))} in ${quoted(own.name)}`))}.`,
    unused('asked').length > 0 &&
      `These columns look like IDs or the design, and are traits only if you tick them, or list them under ${mention(STUDY_SETTINGS, 'addTraits')}: ${someOf(unused('asked'), 10)}.`,
    unused('never').length > 0 &&
      `These columns hold neither numbers nor just two categories, so they are not traits: ${someOf(unused('never'), 10)}.`,
  ];
}
