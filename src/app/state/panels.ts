import { create } from 'zustand';
import type { Figure } from '../../plot/kit/figure';

/** The figures chosen for the page of panels, each as it was when it was added. They last until the tab is closed. */
export const usePanels = create<{ figures: Figure[] }>(() => ({ figures: [] }));

export function changePanels(change: (figures: Figure[]) => Figure[]): void {
  usePanels.setState(({ figures }) => ({ figures: change(figures) }));
}
