import { analysisNamed } from '../analyses';
import { isAskedFor } from './state/at-hand';
import { addFiles } from './state/load';
import { useStudy } from './state/study';
import { goTo, useView } from './state/view';

/** Whatever the user drops or chooses, on any screen. */
export function openFiles(files: File[]): void {
  if (files.length === 0) return;
  goTo('study');
  void addFiles(files);
}

/** On a screen that takes a reference file, the user stays there if that is what was dropped. So too for a file that was asked for. */
export function dropFiles(files: File[]): void {
  const kind = analysisNamed(useView.getState().screen)?.reference;
  if (kind || files.some((file) => isAskedFor(useStudy.getState().study, file))) void addFiles(files, undefined, kind);
  else openFiles(files);
}
