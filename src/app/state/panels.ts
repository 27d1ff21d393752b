// The user's work on figures. It lasts until the tab is closed.
import { create } from 'zustand';
import type { Figure } from '../../plot/kit/figure';
import type { LabelEdits } from '../../plot/kit/labels';

/** The figures chosen for the page of panels, each as it was when it was added, but for its labels. */
export const usePanels = create<{ figures: Figure[] }>(() => ({ figures: [] }));

/** By the name of the figure's file. */
export const useLabelEdits = create<Partial<Record<string, LabelEdits>>>(() => ({}));

export function changePanels(change: (figures: Figure[]) => Figure[]): void {
  usePanels.setState(({ figures }) => ({ figures: change(figures) }));
}
