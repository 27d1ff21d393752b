// Genes are made normal by breaking their ties at random. That would bury a trait with two values, or with many zeros, in
// noise. Such a trait keeps its ties, and has a null of its own.
import { observed } from '../../numerics/algebra/vectors';
import { readRow } from '../../numerics/matrices/matrix-view';
import type { Cohort } from '../../study/cohort';
import { TRAITS } from '../../study/contexts/names';

/** Of the measured individuals, that have one value. */
const LEAST_SHARE_TIED = 0.1;

export function keepsTies({ setName, expression }: Pick<Cohort, 'setName' | 'expression'>, row: number): boolean {
  if (setName !== TRAITS) return false;
  const sorted = observed(readRow(expression, row)).sort();
  const apart = Math.max(1, Math.ceil(LEAST_SHARE_TIED * sorted.length) - 1);
  return sorted.some((value, i) => value === sorted[i + apart]);
}
