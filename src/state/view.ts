import { create } from 'zustand';
import type { MethodName } from './methods';

export type Screen = 'start' | 'study' | MethodName;

/** By ID, so that it means the same in every result. With a partner, it is a pair. */
export interface Selection {
  gene?: string;
  variant?: string;
  partner?: string;
}

export interface View {
  screen: Screen;
  /** The open tab of each screen. */
  tabs: Partial<Record<Screen, string>>;
  selection: Selection;
  /** Whether lists hold the candidates too, or only the supported findings. */
  showCandidates: boolean;
}

export const FIRST_VIEW: View = { screen: 'study', tabs: {}, selection: {}, showCandidates: false };

export const useView = create<View>(() => FIRST_VIEW);

export function select(selection: Selection): void {
  useView.setState({ selection });
}

export function goTo(screen: Screen, tab?: string): void {
  useView.setState(({ tabs }) => ({ screen, tabs: tab ? { ...tabs, [screen]: tab } : tabs }));
}

export function setShowCandidates(showCandidates: boolean): void {
  useView.setState({ showCandidates });
}
