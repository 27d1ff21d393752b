import { transfer } from 'comlink';
import { once } from '../../base/once';
import { defaults } from '../../base/setting';
import { sha256Of } from '../../base/sha256';
import { HERE, type Workers } from '../../base/work';
import { prepareStudy } from '../../engine/contexts/derive';
import { runnerOn } from '../../engine/running/runner';
import { Pool } from '../../engine/threads/pool';
import type { StudyContents } from '../../formats/contents';
import { inspect, readFile, type Inspection } from '../../formats/read';
import type { GwasColumns } from '../../formats/references/gwas/settings';
import type { ColumnChoices } from '../../formats/references/gwas/table';
import { gwasColumnChoices, readReferences } from '../../formats/references/read';
import type { Places, References, Shape } from '../../formats/references/references';
import { fileSource } from '../../formats/files/source';
import type { Unpacked } from '../../project/container';
import { unpackProject } from '../../project/file';
import { DESIGNS, type Design } from '../../simulate/designs';
import { simulatedFiles } from '../../simulate/files';
import { shelfOf } from '../../study/genotypes/on-disk';
import type { Dataset } from '../../study/load/dataset';
import { joinStudy } from '../../study/load/join';
import type { Steps } from '../../study/load/load';
import type { Kept } from '../../study/load/kept';
import { readOptionsFor } from '../../study/load/sieve';
import { overviewOf } from '../../study/overview';
import { type JoinSettings, type StudySettings } from '../../study/settings';
import { buffersIn, withoutKnownArrays } from './long-arrays';
import { watchWorker } from './watch';

/** A file up to this size is read before helpers could start. */
const SMALL_FILE_BYTES = 500_000;
/** More would wait on the reading thread. */
const MOST_HELPERS = 8;
/** Each repaint takes a core from the reading. */
const PROGRESS_STEP_MS = 250;

const helpers = Math.min(navigator.hardwareConcurrency, MOST_HELPERS);
/** Copies of this worker. They start with the first task, and end when it does. */
const started = once(
  () => new Pool(() => watchWorker((name) => new Worker(location.href, { type: 'module', name })), helpers),
);
const workers: Workers = { size: helpers, open: (task, shared) => started().open(task, shared) };

/** The explorer's slow steps that are not cut into units. */
export const studyHost = {
  inspect: (file: File): Promise<Inspection> => inspect(fileSource(file)),

  async read(
    file: File,
    { role, settings, companions, surroundings }: Parameters<Steps<File>['read']>[1],
    onRead: (share: number) => void,
  ): Promise<Partial<StudyContents>> {
    let toldAt = performance.now();
    const contents = await readFile(fileSource(file), {
      role,
      settings: readOptionsFor(settings, surroundings),
      companions: companions.map(fileSource),
      workers: file.size > SMALL_FILE_BYTES ? workers : HERE,
      onRead(share) {
        if (performance.now() - toldAt < PROGRESS_STEP_MS) return;
        toldAt = performance.now();
        onRead(share);
      },
    });
    return transfer(contents, buffersIn(contents));
  },

  checksum: (file: File): Promise<string> => sha256Of(fileSource(file).bytes()),

  /** A dataset, less the arrays that the caller already holds. */
  async join(contents: StudyContents, settings: JoinSettings): Promise<unknown> {
    const light = withoutKnownArrays(await joinStudy(contents, settings, workers), contents);
    return transfer(light, buffersIn(light));
  },

  readReferences: (
    kind: keyof References,
    file: File,
    shape?: Shape,
    study?: Places,
    columns?: GwasColumns,
  ): Promise<References> => readReferences(kind, fileSource(file), shape, study, columns),
  gwasColumnChoices: (file: File): Promise<ColumnChoices> => gwasColumnChoices(fileSource(file)),
  async unpackProject(file: File): Promise<Unpacked> {
    const unpacked = await unpackProject(fileSource(file));
    return transfer(unpacked, unpacked.buffers);
  },

  simulate(name: string): File[] {
    const design = (DESIGNS as Record<string, Design>)[name];
    return Object.values(simulatedFiles(design.simulate(defaults(design.settings))));
  },

  prepare: (dataset: Dataset, settings: StudySettings, files: Map<string, File>): Promise<Kept> =>
    prepareStudy(dataset, settings, shelfOf(files, fileSource, workers), runnerOn(workers)),
  overviewOf,
};

export type StudyHost = typeof studyHost;
