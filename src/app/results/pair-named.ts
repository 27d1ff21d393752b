import type { Picked } from '../state/view';

/** The first of `rows` that the selection names: its pair, or else one of its gene or its variant. */
export function pairNamedBy(
  pairs: Record<'gene' | 'a' | 'b', Float64Array>,
  rows: Int32Array,
  { gene, variant, partner }: Picked,
): number | undefined {
  const holds = (row: number, wanted: number): boolean =>
    wanted < 0 || pairs.a[row] === wanted || pairs.b[row] === wanted;
  const ofGene = (row: number): boolean => gene < 0 || pairs.gene[row] === gene;
  return (
    rows.find((row) => ofGene(row) && holds(row, variant) && holds(row, partner)) ??
    (gene < 0 ? undefined : rows.find(ofGene))
  );
}
