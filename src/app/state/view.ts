import { create } from 'zustand';
import { FIRST_VIEW, type Screen, type Selection, type View } from '../../project/project';
import type { Catalog } from '../../study/genome/catalog';

export const useView = create<View>(() => FIRST_VIEW);

export function select(selection: Selection): void {
  useView.setState({ selection });
}

/** By number, in some result's own catalog. */
export function selectIn(
  { variants, genes }: Catalog,
  { gene, variant, partner }: { gene?: number; variant?: number; partner?: number },
): void {
  select({ gene: genes.ids[gene ?? -1], variant: variants.ids[variant ?? -1], partner: variants.ids[partner ?? -1] });
}

export function goTo(screen: Screen, tab?: string): void {
  useView.setState(({ tabs }) => ({ screen, tabs: tab ? { ...tabs, [screen]: tab } : tabs }));
}

export function setShowCandidates(showCandidates: boolean): void {
  useView.setState({ showCandidates });
}
