import type { Basis } from '../numerics/basis';
import { readRow, sliceView, type MatrixView } from '../numerics/matrix-view';
import { permutation, randomStream } from '../numerics/random';
import { rankNormalise } from '../numerics/rank-normal';
import { fillWithMean } from '../numerics/vectors';
import type { StudySettings } from './settings';

/** The covariates, in the forms that the methods use. */
export interface Adjustment {
  /** Spans the intercept and every covariate. */
  basis: Basis;
  /** Spans the intercept and the numeric covariates. */
  numericBasis: Basis;
  /** Each sample's combination of the categorical covariates, numbered from 0. */
  strata: Int32Array;
}

/** All that a study knows about individuals. */
export interface Cohort {
  genotypes: MatrixView;
  expression: MatrixView;
  transform: StudySettings['transform'];
  adjustment: Adjustment;
}

export function sampleCount(cohort: Pick<Cohort, 'expression'>): number {
  return cohort.expression.columns.length;
}

/** A variant's genotypes, NaN where missing. */
export function readGenotypes(cohort: Cohort, variant: number, out?: Float64Array): Float64Array {
  return readRow(cohort.genotypes, variant, out);
}

/** A gene's transformed expression, with its mean in place of a missing value. */
export function readExpression(
  cohort: Pick<Cohort, 'expression' | 'transform'>,
  gene: number,
  out?: Float64Array,
): Float64Array {
  const values = readRow(cohort.expression, gene, out);
  if (cohort.transform === 'rank-normal') rankNormalise(values);
  fillWithMean(values);
  return values;
}

/** A compact copy with only these variants and genes, numbered from 0, to send to a worker. */
export function sliceCohort(cohort: Cohort, variants: ArrayLike<number>, genes: ArrayLike<number>): Cohort {
  return {
    ...cohort,
    genotypes: sliceView(cohort.genotypes, variants),
    expression: sliceView(cohort.expression, genes),
  };
}

/** The memory that a slice alone holds, which can be handed to a worker rather than copied. */
export function buffersOf({ genotypes, expression }: Cohort): ArrayBufferLike[] {
  return [genotypes.values.bytes.buffer, expression.values.bytes.buffer];
}

/** Breaks the tie between genotypes on one side, and expression and covariates on the other. */
export function shuffleCohort(cohort: Cohort, seed: number): Cohort {
  const { columns } = cohort.genotypes;
  const order = permutation(columns.length, randomStream([seed, 'shuffle']));
  return { ...cohort, genotypes: { ...cohort.genotypes, columns: order.map((i) => columns[i]) } };
}
