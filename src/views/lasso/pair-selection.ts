import { indexOfId } from '../../state/lookup';
import type { Run } from '../../state/runs';
import { type Selection, select } from '../../state/view';

/** The first of `rows` that the selection names: its pair, or else one of its gene or its variant. */
export function pairNamedBy(
  { loaded, result: { pairs } }: Run<'lasso'>,
  rows: Int32Array,
  selection: Selection,
): number | undefined {
  const { variants, genes } = loaded.study.catalog;
  const gene = indexOfId(genes, selection.gene);
  const [variant, partner] = [selection.variant, selection.partner].map((id) => indexOfId(variants, id));
  const holds = (row: number, wanted: number): boolean =>
    wanted < 0 || pairs.a[row] === wanted || pairs.b[row] === wanted;
  const ofGene = (row: number): boolean => gene < 0 || pairs.gene[row] === gene;
  return (
    rows.find((row) => ofGene(row) && holds(row, variant) && holds(row, partner)) ??
    (gene < 0 ? undefined : rows.find(ofGene))
  );
}

export function selectPair({ loaded, result: { pairs } }: Run<'lasso'>, row: number): void {
  const { variants, genes } = loaded.study.catalog;
  select({
    gene: genes.ids[pairs.gene[row]],
    variant: variants.ids[pairs.a[row]],
    partner: variants.ids[pairs.b[row]],
  });
}
