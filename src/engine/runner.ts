import { percent } from '../base/words';
import type { Progress, Task, Workers } from '../base/work';
import { indicesWhere } from '../numerics/indices';

export interface Batch<Shared, Unit, Part> {
  /** What the user is told is happening. */
  stage: string;
  shared: Shared;
  count: number;
  /** Units are made as they are needed, so that their copies of the data never pile up. */
  unit(index: number): Unit | Promise<Unit>;
  /** Called once for each unit, in any order. */
  take(part: Part, index: number): void;
}

/** Does a batch of units, and so gives every analysis its threads, progress, Cancel and resuming. */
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

/** With a second unit waiting in each thread's queue, no thread idles while its last part travels. */
const UNITS_IN_FLIGHT = 2;

export function runnerOn(workers: Workers, onProgress: (progress: Progress) => void = () => {}): Runner {
  return async (task, batch) => {
    const { stage, count: total } = batch;
    let next = 0;
    let done = 0;
    onProgress({ stage, done, total });
    const opened = workers.open(task, batch.shared);
    const feed = async (): Promise<void> => {
      while (next < total) {
        const index = next++;
        batch.take(await opened.work(await batch.unit(index)), index);
        onProgress({ stage, done: ++done, total });
      }
    };
    await Promise.all(Array.from({ length: Math.max(1, UNITS_IN_FLIGHT * workers.size) }, feed));
    opened.close();
  };
}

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
