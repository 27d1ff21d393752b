// A context is a tissue, a condition, a time or a cell type in which some of the individuals were measured.
import type { Quantity } from '../../formats/contents';
import type { MatrixView } from '../../numerics/matrices/matrix-view';
import type { MeasuredScale } from '../cohort';
import type { Adjustment } from '../covariates/adjustment';
import type { Libraries } from '../expression/counts';
import type { Covariate } from '../load/dataset';

/** Which of a study's individuals and genes something was measured for. Both ascend. */
export interface Coverage {
  individuals: Int32Array;
  genes: Int32Array;
}

/** As it was read. Its expression has a row for each of its genes, and a column for each of its individuals. */
export interface Context extends Coverage {
  name: string;
  expression: MatrixView;
  quantity?: Quantity;
  /** Its own, with a cell for each of its individuals. */
  covariates: Covariate[];
}

/** What a context keeps under some settings. `samples` and `genes` are numbered within the context. */
export interface KeptContext {
  /** Its number among the dataset's contexts. */
  context: number;
  samples: Int32Array;
  genes: Int32Array;
  adjustment: Adjustment;
  adjustedFor: string[];
  scale: MeasuredScale;
  libraries?: Libraries;
}

/** A context as the methods see it. `individuals` are numbered among the cohort's samples. */
export interface ContextCohort {
  name: string;
  individuals: Int32Array;
  /** It has a row for each of the cohort's genes, which is −1 for a gene that this context lacks. */
  expression: MatrixView;
  scale: MeasuredScale;
  adjustment: Adjustment;
}

export function hasGene({ expression }: Pick<ContextCohort, 'expression'>, gene: number): boolean {
  return expression.rows[gene] >= 0;
}
