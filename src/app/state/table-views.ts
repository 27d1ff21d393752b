import { create } from 'zustand';
import type { Sort } from '../results/table-order';

export interface TableView {
  search?: string;
  sort?: Sort;
}

/** By the table's name. It outlasts a change of screen, and a reload. */
export const useTableViews = create<Partial<Record<string, TableView>>>(() => ({}));

export function changeTableView(name: string, change: TableView): void {
  useTableViews.setState((all) => ({ [name]: { ...all[name], ...change } }));
}
