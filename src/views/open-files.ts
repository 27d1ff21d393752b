import { addFiles } from '../state/load';
import { goTo } from '../state/view';

/** Whatever the user drops or chooses, on any screen. */
export function openFiles(files: File[]): void {
  if (files.length === 0) return;
  goTo('study');
  void addFiles(files);
}
