import { transfer } from 'comlink';
import type { Chore } from '../../base/work';
import { inflateChore } from '../../formats/text/bgzip';
import { recordsChore } from '../../formats/vcf/blocks';
import { lassoTask } from '../../analyses/lasso/task';
import { ifsTask } from '../../analyses/mrmr/ifs';
import { rankingTask } from '../../analyses/mrmr/ranking';
import { statesTask } from '../../analyses/mrmr/states';
import type { Task } from '../runner';
import { scanTask } from '../association/task';
import { setsTask } from '../../analyses/sets/task';

const TASKS: Task<never, never, unknown>[] = [lassoTask, scanTask, statesTask, rankingTask, ifsTask, setsTask];

const CHORES: Chore<never, unknown>[] = [inflateChore, recordsChore];

function named<Item extends { name: string }>(items: Item[], name: string): Item {
  const found = items.find((item) => item.name === name);
  if (!found) throw new Error(`There is no work named ${name}.`);
  return found;
}

function idle(): never {
  throw new Error('A unit came before its task.');
}

let work: (unit: never) => unknown = idle;

/** What a pool's thread exposes. It works on one task at a time. */
export const taskHost = {
  open(name: string, shared: unknown): void {
    work = named(TASKS, name).open(shared as never);
  },
  /** Lets go of the task's memory. */
  rest(): void {
    work = idle;
  },

  work(unit: unknown): unknown {
    return work(unit as never);
  },

  async doChore(name: string, bytes: Uint8Array, about: unknown): Promise<{ part: unknown }> {
    const chore = named(CHORES, name);
    const part = await chore.run(bytes, about as never);
    return transfer({ part }, chore.owned(part));
  },
};

export type TaskHost = typeof taskHost;
