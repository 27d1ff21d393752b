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

export async function readAndJoin(
  found: FoundFile[],
  settings: Loaded['settings'],
  onProgress: (progress: Progress) => void,
  holdsFor?: (file: FoundFile) => ReadOptions['holds'],
): Promise<Joined> {
  const files: ReadFile[] = [];
  for (const file of found) {
    files.push(...(await readFound(file, { ...settings, holds: holdsFor?.(file) }, onProgress)));
  }
  return { files, dataset: joinContents(contentsOf(files), settings) };
}
