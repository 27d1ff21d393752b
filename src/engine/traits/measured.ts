// A trait is fitted on the individuals that were measured for it.
import { spanOf } from '../../numerics/algebra/basis';
import { indicesWhere, pick } from '../../numerics/arrays/indices';
import { narrow, readRow, rowsOfView } from '../../numerics/matrices/matrix-view';
import type { Cohort } from '../../study/cohort';
import { within } from '../../study/covariates/contrast';
import { sexGroupsGiven } from '../../study/covariates/sexes';
import { reordered } from '../../study/genotypes/source';
import { FEWEST_SAMPLES } from '../../study/load/filters';
import { kinshipAmong } from '../../study/relatedness/relatedness';

export function measuredFor({ expression }: Cohort, row: number): Int32Array {
  const values = readRow(expression, row);
  return indicesWhere(values.length, (sample) => !Number.isNaN(values[sample]));
}

/** These rows of a cohort's expression, in these samples alone. Undefined if the covariates leave too few of them. */
export function among(cohort: Cohort, rows: Int32Array, samples: Int32Array): Cohort | undefined {
  const { adjustment, sexLinked, relatedness, expression } = cohort;
  const basis = spanOf(
    [],
    (adjustment.withoutPcs ?? adjustment.basis).map((column) => within(samples, column)),
  );
  if (samples.length < Math.max(FEWEST_SAMPLES, basis.length + 4)) return undefined;
  return {
    genotypes: reordered(cohort.genotypes, samples),
    expression: {
      ...narrow(rowsOfView(expression, rows), samples),
      factors: expression.factors && within(samples, expression.factors),
    },
    transform: cohort.transform,
    scale: cohort.scale,
    fillsFromLinkage: cohort.fillsFromLinkage,
    adjustment: { basis, numericBasis: basis, strata: new Int32Array(samples.length) },
    sexLinked: sexLinked && {
      ...sexLinked,
      ...sexGroupsGiven(Int32Array.from(pick(sexLinked.groups, samples)), basis),
    },
    relatedness: relatedness && {
      ...relatedness,
      source: kinshipAmong(samples, relatedness.source),
      models: undefined,
    },
  };
}
