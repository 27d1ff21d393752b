import { analysisNamed } from '../analyses';
import { isAskedFor } from './state/at-hand';
import { addFiles } from './state/load';
import { useStudy } from './state/study';
import { goTo, useView } from './state/view';

/**
 * Whatever the user drops or chooses. On a screen that takes a reference file, the user stays there unless the files
 * turn out to be the study's own. So too for a file that was asked for.
 */
export function openFiles(files: File[]): void {
  if (files.length === 0) return;
  const [{ screen }, { study }] = [useView.getState(), useStudy.getState()];
  const kind = study && (screen === 'variant' ? 'interactions' : analysisNamed(screen)?.reference);
  if (!kind && !files.some((file) => isAskedFor(study, file))) goTo('study');
  void addFiles(files, undefined, kind);
}
