import { analysisNamed } from '../analyses';
import { addFiles } from './state/load';
import { addReferences } from './state/references';
import { goTo, useView } from './state/view';

/** Whatever the user drops or chooses, on any screen. */
export function openFiles(files: File[]): void {
  if (files.length === 0) return;
  goTo('study');
  void addFiles(files);
}

/** A bare list of names could be anything, so on the screens that take one, a drop is taken for that. */
export function dropFiles(files: File[]): void {
  const kind = analysisNamed(useView.getState().screen)?.reference;
  if (kind) void addReferences(files.map((file) => ({ file, kind })));
  else openFiles(files);
}
