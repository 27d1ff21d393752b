// Undo and redo for every setting and cutoff.
import { create } from 'zustand';
import { agreeOn } from '../../base/setting';
import { GROUPS, type AllSettings } from '../../project/project';
import { useSettings } from './settings';

const MOST_STEPS = 200;
/** Changes to one setting that come this close together, as in a drag, are one step. */
const SAME_GESTURE_MS = 600;

export const useHistory = create<{ past: AllSettings[]; future: AllSettings[] }>(() => ({ past: [], future: [] }));

let isTravelling = false;
let last = { changed: '', at: 0 };

function changedBetween(a: AllSettings, b: AllSettings): string {
  const keysIn = (group: string): string[] =>
    Object.entries(GROUPS[group]).flatMap(([key, setting]) =>
      agreeOn({ [key]: setting }, a[group], b[group]) ? [] : [key],
    );
  return [...new Set(Object.keys(GROUPS).flatMap((group) => (a[group] === b[group] ? [] : keysIn(group))))].join();
}

useSettings.subscribe((now, before) => {
  const changed = isTravelling ? '' : changedBetween(now, before);
  if (changed === '') return;
  const isSameGesture = changed === last.changed && performance.now() - last.at < SAME_GESTURE_MS;
  last = { changed, at: performance.now() };
  if (!isSameGesture) useHistory.setState(({ past }) => ({ past: [...past, before].slice(-MOST_STEPS), future: [] }));
});

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const history = useHistory.getState();
  const settings = history[from].at(-1);
  if (!settings) return;
  useHistory.setState({ [from]: history[from].slice(0, -1), [to]: [...history[to], useSettings.getState()] });
  last.changed = '';
  isTravelling = true;
  useSettings.setState(settings);
  isTravelling = false;
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

export function forgetHistory(): void {
  last.changed = '';
  useHistory.setState({ past: [], future: [] });
}
