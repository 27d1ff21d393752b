import { indicesWhere } from '../numerics/indices';
import { percent } from '../base/words';

/** Work that is cut into short, independent units, so that it can run anywhere and in any order. */
export interface Task<Shared, Unit, Part> {
  name: string;
  /** Called once on each thread. What it returns does a unit, and may keep scratch memory between units. */
  open(shared: Shared): (unit: Unit) => Part;
  /** Memory that a unit alone holds. It moves to the thread that does the unit. */
  owned?(unit: Unit): ArrayBufferLike[];
}

export interface Batch<Shared, Unit, Part> {
  /** What the user is told is happening. */
  stage: string;
  shared: Shared;
  count: number;
  /** Units are made as they are needed, so that their copies of the data never pile up. */
  unit(index: number): Unit;
  /** Called once for each unit, in any order. */
  take(part: Part, index: number): void;
}

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

export type Runner = <Shared, Unit, Part>(
  task: Task<Shared, Unit, Part>,
  batch: Batch<Shared, Unit, Part>,
) => Promise<void>;

/** Runs a batch, and gives its parts in the order of their units. */
export async function gather<Shared, Unit, Part>(
  run: Runner,
  task: Task<Shared, Unit, Part>,
  batch: Omit<Batch<Shared, Unit, Part>, 'take'>,
): Promise<Part[]> {
  const parts: Part[] = [];
  await run(task, { ...batch, take: (part, index) => (parts[index] = part) });
  return parts;
}

/** Runs every unit on the calling thread. */
export const runHere: Runner = (task, batch) => {
  const work = task.open(batch.shared);
  for (let index = 0; index < batch.count; index++) batch.take(work(batch.unit(index)), index);
  return Promise.resolve();
};

/** The finished parts of one run, by the number of their batch and unit. */
export interface PartMemory {
  recall(batch: number): Promise<Map<number, unknown>>;
  keep(batch: number, unit: number, part: unknown): void;
}

/** A runner that does only the units which an earlier, interrupted, run of the same work left undone. */
export function resuming(run: Runner, memory: PartMemory): Runner {
  let batches = 0;
  return async (task, batch) => {
    const number = batches++;
    const done = await memory.recall(number);
    for (const [index, part] of done) batch.take(part as Parameters<typeof batch.take>[0], index);
    const left = indicesWhere(batch.count, (index) => !done.has(index));
    await run(task, {
      stage: done.size > 0 ? `${batch.stage}, resumed at ${percent(done.size / batch.count)}` : batch.stage,
      shared: batch.shared,
      count: left.length,
      unit: (i) => batch.unit(left[i]),
      take(part, i) {
        memory.keep(number, left[i], part);
        batch.take(part, left[i]);
      },
    });
  };
}
