// The steps that Undo and Redo go through: every setting and cutoff, and every change to the files.
import { create } from 'zustand';
import { agreeOn } from '../../base/setting';
import { GROUPS, type AllSettings } from '../../project/project';
import { isTwin, type FileEntry } from './files';
import { useSettings } from './settings';
import { useStudy } from './study';

const MOST_STEPS = 200;
/** Changes to one setting that come this close together, as in a drag, are one step. */
const SAME_GESTURE_MS = 600;

export interface Step {
  settings: AllSettings;
  entries: FileEntry[];
}

export const useHistory = create<{ past: Step[]; future: Step[] }>(() => ({ past: [], future: [] }));

let isTravelling = false;
/** The files that Undo or Redo has asked for, until their study is ready. */
let destination: FileEntry[] | undefined;
let last = { changed: '', at: 0 };

function record(step: Step): void {
  useHistory.setState(({ past }) => ({ past: [...past, step].slice(-MOST_STEPS), future: [] }));
}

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
  if (!isSameGesture) record({ settings: before, entries: useStudy.getState().studyEntries });
});

export function areSameFiles(a: FileEntry[], b: FileEntry[]): boolean {
  return (
    a.length === b.length &&
    a.every((entry, i) => entry.role === b[i].role && (entry.file === b[i].file || isTwin(entry, b[i])))
  );
}

useStudy.subscribe(({ studyEntries }, before) => {
  if (areSameFiles(studyEntries, before.studyEntries)) return;
  const wasTravelledTo = destination !== undefined && areSameFiles(studyEntries, destination);
  destination = undefined;
  if (!wasTravelledTo && before.study) {
    record({ settings: { ...useSettings.getState(), study: before.study.settings }, entries: before.studyEntries });
  }
});

/** `arrive` puts a step into effect. */
export function travel(from: 'past' | 'future', to: 'past' | 'future', arrive: (step: Step) => void): void {
  const history = useHistory.getState();
  const step = history[from].at(-1);
  if (!step) return;
  const here = { settings: useSettings.getState(), entries: destination ?? useStudy.getState().studyEntries };
  useHistory.setState({ [from]: history[from].slice(0, -1), [to]: [...history[to], here] });
  last.changed = '';
  destination = areSameFiles(step.entries, useStudy.getState().studyEntries) ? undefined : step.entries;
  isTravelling = true;
  arrive(step);
  isTravelling = false;
}

export function forgetHistory(): void {
  last.changed = '';
  destination = undefined;
  useHistory.setState({ past: [], future: [] });
}
