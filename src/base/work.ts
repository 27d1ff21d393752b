import { loan, type Borrow } from './stock';

/** Work that is cut into short, independent units, so that it can run on any thread and in any order. */
export interface Task<Shared, Unit, Part> {
  name: string;
  /** Called once on each thread. What it returns does a unit, and may keep what it borrows between units. */
  open(shared: Shared, borrow: Borrow): (unit: Unit) => Part | Promise<Part>;
  /** Memory that a unit alone holds. It moves to the thread that does the unit. */
  unitBuffers?(unit: Unit): ArrayBufferLike[];
  /** Memory that a part alone holds. It moves back. */
  partBuffers?(part: Part): ArrayBufferLike[];
}

export type AnyTask = Task<never, never, unknown>;

export interface OpenTask<Unit, Part> {
  work(unit: Unit): Promise<Part>;
  /** Lets go of the task's memory. */
  close(): void;
}

/** Wherever units are done. */
export interface Workers {
  /** The threads beside the caller's own. */
  size: number;
  open<Shared, Unit, Part>(task: Task<Shared, Unit, Part>, shared: Shared): OpenTask<Unit, Part>;
}

/** Does every unit on the calling thread. */
export const HERE: Workers = {
  size: 0,
  open(task, shared) {
    const { borrow, end } = loan();
    const work = task.open(shared, borrow);
    return { work: async (unit) => work(unit), close: end };
  },
};

export interface Progress {
  stage: string;
  done: number;
  total: number;
}

const UNITS_AHEAD = 3;

/** For units that come as a stream: starts enough ahead to keep the workers busy, and gives their parts in order. */
export async function* inOrder<Unit, Part>(
  units: AsyncIterable<Unit>,
  workers: Workers,
  start: (unit: Unit) => Promise<Part>,
): AsyncGenerator<Part> {
  const started: Promise<Part>[] = [];
  for await (const unit of units) {
    const part = start(unit);
    // A failure is heard in its turn, unless reading has stopped by then.
    part.catch(() => {});
    if (started.push(part) > UNITS_AHEAD * workers.size) yield* started.splice(0, 1);
  }
  yield* started;
}
