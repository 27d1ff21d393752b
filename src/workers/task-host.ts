import { lassoTask } from '../methods/lasso/task';
import { ifsTask } from '../methods/mrmr/ifs';
import { rankingTask } from '../methods/mrmr/ranking';
import { statesTask } from '../methods/mrmr/states';
import type { Task } from '../methods/runner';
import { scanTask } from '../methods/scan/task';
import { setsTask } from '../methods/sets/task';

const TASKS: Task<never, never, unknown>[] = [lassoTask, scanTask, statesTask, rankingTask, ifsTask, setsTask];

function idle(): never {
  throw new Error('A unit came before its task.');
}

let work: (unit: never) => unknown = idle;

/** What a pool's thread exposes. It works on one task at a time. */
export const taskHost = {
  open(name: string, shared: unknown): void {
    const task = TASKS.find((candidate) => candidate.name === name);
    if (!task) throw new Error(`There is no task named ${name}.`);
    work = task.open(shared as never);
  },
  /** Lets go of the task's memory. */
  rest(): void {
    work = idle;
  },

  work(unit: unknown): unknown {
    return work(unit as never);
  },
};

export type TaskHost = typeof taskHost;
