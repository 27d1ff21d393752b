import { analysisNamed } from '../analyses';
import { addFiles } from './state/load';
import { goTo, useView } from './state/view';

/** Whatever the user drops or chooses, on any screen. */
export function openFiles(files: File[]): void {
  if (files.length === 0) return;
  goTo('study');
  void addFiles(files);
}

/** On a screen that takes a reference file, the user stays there if that is what was dropped. */
export function dropFiles(files: File[]): void {
  const kind = analysisNamed(useView.getState().screen)?.reference;
  if (kind) void addFiles(files, undefined, kind);
  else openFiles(files);
}
