import { chunks } from '../numerics/indices';
import { TILE_GENES } from '../numerics/layouts/scan';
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

/** Every test of a unit may be a hit, which it must hold. */
const TESTS_IN_A_UNIT = 2 ** 20;
const MOST_GENES = { windowed: 64, shared: 512 };

/** Genes of one scope share a unit by the hundreds; those with windows, only with their neighbours. */
export function genesInAUnit(cohort: Cohort, isShared: boolean): number {
  const variants = Math.min(cohort.genotypes.variants, variantsInAUnit(sampleCount(cohort)));
  return Math.min(
    MOST_GENES[isShared ? 'shared' : 'windowed'],
    TILE_GENES * Math.ceil(TESTS_IN_A_UNIT / variants / TILE_GENES),
  );
}
