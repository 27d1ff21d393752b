import type { Crew } from '../formats/crew';
import type { Loaded, ReadFile } from '../formats/project/project';
import type { ReadOptions } from '../formats/settings';
import type { Progress } from '../methods/runner';
import type { Dataset } from '../study/dataset';
import { joinContents } from '../study/join';
import { contentsOf, readFound, type FoundFile } from './inputs';

export interface Joined {
  files: ReadFile[];
  dataset: Dataset;
}

export interface Loading {
  found: FoundFile[];
  settings: Loaded['settings'];
  onProgress: (progress: Progress) => void;
  crew: Crew;
}

export async function readAndJoin(
  { found, settings, onProgress, crew }: Loading,
  holdsFor?: (file: FoundFile) => ReadOptions['holds'],
): Promise<Joined> {
  const files: ReadFile[] = [];
  for (const file of found) {
    files.push(...(await readFound(file, { ...settings, holds: holdsFor?.(file) }, onProgress, crew)));
  }
  return { files, dataset: joinContents(contentsOf(files), settings) };
}
