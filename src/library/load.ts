import type { Crew } from '../base/work';
import type { Loaded, ReadFile } from '../project/project';
import type { ReadOptions } from '../formats/settings';
import type { Progress } from '../engine/runner';
import type { Dataset } from '../study/load/dataset';
import { joinContents } from '../study/load/join';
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
