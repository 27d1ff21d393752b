// A study that has been read and filtered once, for many runs or shards. With it, each reads only the genotypes that it tests.
import { flagOf, type Settings } from '../base/setting';
import { quoted } from '../base/words';
import type { Workers } from '../base/work';
import { fileError, type Source } from '../formats/files/source';
import { checksumOf, pathSource } from '../library/files';
import { openProject, unpackProject, writeProject } from '../project/file';
import { defaultSettings, FIRST_VIEW } from '../project/project';
import { shelfOf } from '../study/genotypes/on-disk';
import { indexesIn } from '../study/load/dataset';
import type { Input } from '../study/load/inputs';
import { STUDY_SETTINGS, type StudySettings } from '../study/settings';
import { isWhole, type WholeStudy } from '../study/study';

/** It is a project with no results. */
export function indexFileOf(study: WholeStudy): ReadableStream<Uint8Array> {
  const settings = { ...defaultSettings(), study: study.settings };
  return writeProject({ study, runs: {}, referenceFiles: [], settings, view: FIRST_VIEW });
}

/**
 * Refuses an index of other files or settings. A file that stays on disk is not read through for its checksum: its size
 * is compared now, and each of its variants when that is read.
 */
export async function studyFromIndex(
  path: string,
  inputs: Input<Source>[],
  settings: StudySettings,
  workers: Workers,
): Promise<WholeStudy> {
  const atHand = new Map<string, Source>();
  const shelf = shelfOf(atHand, (source) => source, workers);
  const { study } = openProject(path, await unpackProject(await pathSource(path)), shelf);
  const refusal = (why: string): Error => fileError(path, `${why}. Write it again with --write-index.`);
  if (!isWhole(study)) throw refusal('holds results only');
  for (const [key, setting] of Object.entries<Settings[string]>(STUDY_SETTINGS)) {
    const [then, now] = [study.settings, settings].map((values) => setting.format(values[key as keyof StudySettings]));
    if (then !== now) throw refusal(`was made with ${flagOf(key)} ${quoted(then)}, and this run has ${quoted(now)}`);
  }
  if (inputs.length !== study.inputs.length) throw refusal('was made from another number of files');
  const onDisk = new Set(indexesIn(study.origin.dataset).map(({ sha256 }) => sha256));
  for (const [i, { file, context, role = 'companion' }] of inputs.entries()) {
    const { sha256, ...made } = study.inputs[i];
    const isSame =
      role === made.role &&
      context === made.context &&
      file.size === made.bytes &&
      (onDisk.has(sha256) || (await checksumOf(file)) === sha256);
    if (!isSame) throw refusal(`was not made from ${quoted(file.name)} as it now is`);
    atHand.set(sha256, file);
  }
  return study;
}
