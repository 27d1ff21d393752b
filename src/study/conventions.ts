import { mention } from '../base/setting';
import { counted, someOf, thousands } from '../base/words';
import { describeSet } from './contexts/summary';
import { sexLinkedVariants } from './covariates/sexes';
import { describeScale } from './expression/scale';
import { hasPositions } from './genome/catalog';
import { describeCis } from './genome/cis';
import { describeRelatedness } from './relatedness/describe';
import { STUDY_SETTINGS } from './settings';
import type { WholeStudy } from './study';

function describeX({ catalog, cohort }: WholeStudy): string | false {
  if (cohort.sexLinked) return 'Variants on X are tested within each sex, and within each direction of a cross.';
  return (
    sexLinkedVariants(catalog).includes(1) &&
    'No two sexes could be told apart, so X is tested like any chromosome. If there are both, add a covariate named sex.'
  );
}

function describeTraits({ cohort: { traits }, origin: { kept } }: WholeStudy): string | undefined {
  if (!traits || !kept.traits) return undefined;
  const { samples, adjustedFor } = kept.traits;
  const withExpression = traits.individuals.filter((individual) => individual >= 0).length;
  return `The traits are ${someOf(traits.names, 5)}. They are mapped in ${counted(samples.length, 'individual')}, of whom ${thousands(withExpression)} have expression${adjustedFor.length > 0 ? `, and adjusted for ${someOf(adjustedFor, 6)}` : ''}.`;
}

/** What was done to the study unasked, a sentence or two for each thing. */
export function conventionsOf(study: WholeStudy): string[] {
  const {
    catalog,
    cohort,
    settings,
    origin: { kept },
  } = study;
  const hasCis = catalog.unit === 'bp' && hasPositions(catalog.variants) && hasPositions(catalog.genes);
  return [
    study.set && describeSet(study.set),
    kept.libraries &&
      `The expression is raw counts, so it is scaled by TMM to counts per million. To turn this off, set ${mention(STUDY_SETTINGS, 'normalise')} to none.`,
    kept.relatedness && describeRelatedness(kept.relatedness, settings),
    describeX(study),
    !cohort.contexts && `Effects on the measured scale are in ${describeScale(cohort.scale)}.`,
    describeTraits(study),
    hasCis && `Cis is ${describeCis(catalog)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}
