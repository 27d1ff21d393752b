import { transfer } from 'comlink';
import { loan } from '../../base/stock';
import type { AnyTask } from '../../base/work';
import { decodeTask } from '../../formats/disk/decode-task';
import { inflateTask } from '../../formats/text/bgzip';
import { recordsTask } from '../../formats/vcf/blocks';
import { probabilitiesTask } from '../../study/cross/probabilities-task';
import { subtractTask } from '../association/main-effects';
import { scanTask } from '../association/scan-task';
import { componentsTask } from '../checks/expression-pcs';
import { matchTask } from '../checks/match-task';
import { deriveTask } from '../contexts/derive';
import { setsTask } from '../contexts/sweep-task';
import { eGenesTask } from '../egenes/egenes';
import { nullFitTask, nullTask } from '../egenes/null-task';
import { effectsTask, geneScansTask } from '../egenes/threaded-scanner';
import { interactionTask } from '../epistasis/task';
import { pruneTask } from '../ld/prune';
import { callsTask, evidenceTask } from '../mediation/tasks';
import { adjustedVariantsTask, closePairsTask, familiesTask } from '../mixed/families';
import { decomposeTask, similarityTask } from '../mixed/models';
import { heritabilitiesTask, shuffleTask } from '../mixed/ready';
import { permuteTask } from '../traits/permutations';
import { deviationsTask } from '../variance/deviations';

/** What a pool's thread exposes. */
export interface TaskHost {
  open(id: number, name: string, shared: unknown): void;
  work(id: number, sent: { unit: unknown }): Promise<{ part: unknown }>;
  close(id: number): void;
}

/** A host for the tasks of the readers and the engine, and for those given. */
export function taskHost(analysisTasks: AnyTask[]): TaskHost {
  const tasks: AnyTask[] = [
    inflateTask,
    recordsTask,
    decodeTask,
    probabilitiesTask,
    scanTask,
    nullTask,
    nullFitTask,
    eGenesTask,
    geneScansTask,
    effectsTask,
    similarityTask,
    decomposeTask,
    adjustedVariantsTask,
    closePairsTask,
    familiesTask,
    heritabilitiesTask,
    subtractTask,
    deviationsTask,
    shuffleTask,
    pruneTask,
    matchTask,
    interactionTask,
    componentsTask,
    deriveTask,
    setsTask,
    evidenceTask,
    callsTask,
    permuteTask,
    ...analysisTasks,
  ];
  const opened = new Map<number, { task: AnyTask; work: (unit: never) => unknown; end: () => void }>();
  return {
    open(id, name, shared) {
      const task = tasks.find((known) => known.name === name);
      if (!task) throw new Error(`There is no task named ${name}.`);
      const { borrow, end } = loan();
      opened.set(id, { task, work: task.open(shared as never, borrow), end });
    },
    async work(id, { unit }) {
      const own = opened.get(id);
      if (!own) throw new Error('A unit came before its task.');
      const part = await own.work(unit as never);
      return transfer({ part }, own.task.partBuffers?.(part) ?? []);
    },
    close(id) {
      opened.get(id)?.end();
      opened.delete(id);
    },
  };
}
