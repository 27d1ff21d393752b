import { mention } from '../base/setting';
import { describeSet } from './contexts/summary';
import { sexLinkedVariants } from './covariates/sexes';
import { describeCross } from './cross/describe';
import { isInbred } from './cross/designs';
import { describeScale } from './expression/scale';
import { hasPositions } from './genome/catalog';
import { describeCis } from './genome/cis';
import { describeRelatedness } from './relatedness/describe';
import { STUDY_SETTINGS } from './settings';
import type { WholeStudy } from './study';
import { describeTraits } from './traits/describe';

function describeX({ catalog, cohort }: WholeStudy): string | false {
  if (cohort.sexLinked) return 'Variants on X are tested within each sex, and within each direction of a cross.';
  return (
    sexLinkedVariants(catalog).includes(1) &&
    !isInbred(catalog.cross?.type ?? '') &&
    'No two sexes could be told apart, so X is tested like any chromosome. If there are both, add a covariate named sex.'
  );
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
    describeCross(catalog, settings),
    kept.libraries &&
      `The expression is raw counts, so it is scaled by TMM to counts per million. To turn this off, set ${mention(STUDY_SETTINGS, 'normalise')} to none.`,
    kept.relatedness && describeRelatedness(kept.relatedness, settings),
    describeX(study),
    !cohort.contexts && `Effects on the measured scale are in ${describeScale(cohort.scale)}.`,
    ...describeTraits(study),
    hasCis && `Cis is ${describeCis(catalog)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}
