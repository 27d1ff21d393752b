import { chunks } from '../numerics/indices';
import { sampleCount, type Cohort } from '../study/cohort';
import { variantsInAUnit } from './association/compile';

/** Each gene is rotated again for each unit, so under a mixed model they are larger. */
const LARGER_WHEN_MIXED = 8;

/** Cuts an ascending list of variants into units' worth. Under a mixed model, each has one model. */
export function variantUnits(cohort: Cohort, variants: Int32Array): Int32Array[] {
  const size = variantsInAUnit(sampleCount(cohort));
  const groups = cohort.relatedness?.groups;
  if (!groups) return chunks(variants, size);
  return chunks(variants, LARGER_WHEN_MIXED * size).flatMap((chunk) =>
    Array.from(new Set(chunk.map((variant) => groups[variant])), (group) =>
      chunk.filter((variant) => groups[variant] === group),
    ),
  );
}
