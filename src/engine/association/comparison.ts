// What a scan of genotype × covariate did unasked, as it is stored and as it is told.
import * as v from 'valibot';
import { counted, percent } from '../../base/words';
import { COMPARABLE, type Comparison } from '../../study/covariates/comparable';
import { CONTRAST_SCALES, describeContrastScale } from '../../study/expression/pseudocount';

/** @internal */
export const CONTRAST_SCALE_SCHEMA = v.object({ name: v.picklist(CONTRAST_SCALES), floor: v.number() });

/** @internal */
export const COMPARISON_SCHEMA = v.object({
  scale: CONTRAST_SCALE_SCHEMA,
  isStandardised: v.boolean(),
  faintGenes: v.number(),
});

export const COMPARABLE_TEXT = `In each group, a gene must be above the floor, the value that stands for no expression, in ${percent(1 - COMPARABLE.shareAtFloor)} of the samples, and counts need a mean of ${COMPARABLE.meanReads} reads.`;

const STANDARDISED_TEXT =
  'Each group was standardised apart, so only standardised effects are compared. A gene that merely varies more in one group will seem to differ. To compare the effects themselves, give the expression as it was before it was standardised.';

/** Results from before the scale was chosen have no comparison, and say so. */
export function comparisonText(comparison: Comparison | undefined): string {
  if (!comparison) {
    return 'Slopes were compared by an earlier rule, which took the measured scale as it was. Run the scan again to allow for a pseudocount.';
  }
  const { scale, isStandardised, faintGenes } = comparison;
  const onScale = isStandardised
    ? STANDARDISED_TEXT
    : `Slopes were compared on ${describeContrastScale(scale)}, since none of the other scales tried gave ${scale.name === 'measured' ? 'clearly ' : ''}fewer differences.`;
  return faintGenes > 0
    ? `${onScale} ${counted(faintGenes, 'gene was', 'genes were')} too faint to compare. ${COMPARABLE_TEXT}`
    : onScale;
}
