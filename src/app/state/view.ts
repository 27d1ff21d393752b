import { create } from 'zustand';
import { textAt } from '../../numerics/arrays/texts';
import { FIRST_VIEW, type Selection, type View } from '../../project/project';
import type { Catalog } from '../../study/genome/catalog';
import { indexOfId } from '../../study/genome/feature-ids';

export const useView = create<View>(() => FIRST_VIEW);

export function select(selection: Selection): void {
  useView.setState({ selection });
}

/** A selection by number, in some result's own catalog. −1 is for what is not selected. */
export interface Picked extends Record<'gene' | 'variant' | 'partner', number>, Pick<Selection, 'part'> {
  /** The ID of what was selected, if that catalog lacks it. */
  absent?: string;
}

export function pickedIn({ genes, variants }: Catalog, selection: Selection): Picked {
  const [gene, variant] = [indexOfId(genes, selection.gene), indexOfId(variants, selection.variant)];
  const asked = selection.gene ?? selection.variant;
  if (asked !== undefined && (selection.gene === undefined ? variant : gene) < 0) {
    return { gene: -1, variant: -1, partner: -1, absent: asked };
  }
  return { gene, variant, partner: indexOfId(variants, selection.partner), part: selection.part };
}

export function selectIn({ variants, genes }: Catalog, { gene, variant, partner, part }: Partial<Picked>): void {
  const idOf = (number = -1): string | undefined => (number >= 0 ? textAt(variants.ids, number) : undefined);
  select({ gene: genes.ids[gene ?? -1], variant: idOf(variant), partner: idOf(partner), part });
}

export function goTo(screen: string, tab?: string): void {
  useView.setState(({ tabs }) => ({ screen, tabs: tab ? { ...tabs, [screen]: tab } : tabs }));
}

export function setShowCandidates(showCandidates: boolean): void {
  useView.setState({ showCandidates });
}
