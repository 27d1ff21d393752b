import type { Progress, Workers } from '../base/work';
import type { ReadOptions } from '../formats/settings';
import type { Loaded, ReadFile } from '../project/project';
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
  workers: Workers;
}

export async function readAndJoin(
  { found, settings, onProgress, workers }: Loading,
  holdsFor?: (file: FoundFile) => ReadOptions['holds'],
): Promise<Joined> {
  const files: ReadFile[] = [];
  for (const file of found) {
    files.push(...(await readFound(file, { ...settings, holds: holdsFor?.(file) }, onProgress, workers)));
  }
  return { files, dataset: joinContents(contentsOf(files), settings) };
}
