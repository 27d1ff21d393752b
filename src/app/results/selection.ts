// Which row of a result the selection names. The first row is named only while nothing is selected, so that a screen
// never answers a question about one gene or variant with another.
import type { Picked } from '../state/view';

export function isUnselected({ gene, variant, absent }: Picked): boolean {
  return gene < 0 && variant < 0 && absent === undefined;
}

/** Whether a row is of the selected gene, holds the selected variant, and is the very row that was clicked. */
type Matches = Record<'gene' | 'variant', (row: number) => boolean> & { exactly?: (row: number) => boolean };

/** A selected gene decides. Among its rows, the one that agrees with most of the selection is taken. */
export function rowNamedBy(picked: Picked, rows: Int32Array, matches: Matches): number | undefined {
  if (picked.absent !== undefined) return undefined;
  const ofGene = (row: number): boolean => picked.gene < 0 || matches.gene(row);
  const ofBoth = (row: number): boolean => ofGene(row) && (picked.variant < 0 || matches.variant(row));
  const { exactly } = matches;
  return (
    (exactly && rows.find((row) => ofBoth(row) && exactly(row))) ??
    rows.find(ofBoth) ??
    (picked.gene < 0 ? undefined : rows.find(ofGene))
  );
}

export function pairNamedBy(
  { gene, a, b }: Record<'gene' | 'a' | 'b', Float64Array>,
  rows: Int32Array,
  picked: Picked,
): number | undefined {
  const holds = (row: number, variant: number): boolean => variant < 0 || a[row] === variant || b[row] === variant;
  return rowNamedBy(picked, rows, {
    gene: (row) => gene[row] === picked.gene,
    variant: (row) => holds(row, picked.variant) && holds(row, picked.partner),
  });
}
