import { transfer } from 'comlink';
import type { OpenTask, Task, Workers } from '../../base/work';
import type { TaskHost } from './task-host';
import { Thread, type Spawned } from './thread';

/** Threads that take units as they come: each goes to the thread with the fewest waiting. */
export class Pool implements Workers {
  readonly size: number;
  private readonly threads: Thread<TaskHost>[];
  private readonly waiting: number[];
  private tasksOpened = 0;

  constructor(spawn: () => Spawned, size: number) {
    this.size = size;
    this.threads = Array.from({ length: size }, () => new Thread(spawn()));
    this.waiting = this.threads.map(() => 0);
  }

  open<Shared, Unit, Part>(task: Task<Shared, Unit, Part>, shared: Shared): OpenTask<Unit, Part> {
    const { threads, waiting } = this;
    const id = this.tasksOpened++;
    const openings = new Map<Thread<TaskHost>, Promise<void>>();
    return {
      async work(unit) {
        const at = waiting.indexOf(Math.min(...waiting));
        const thread = threads[at];
        // Messages keep their order, so a unit can follow `open` without waiting for it.
        const opening = openings.get(thread) ?? thread.call((host) => host.open(id, task.name, shared));
        openings.set(thread, opening);
        waiting[at]++;
        const working = thread.call((host) => host.work(id, transfer({ unit }, task.unitBuffers?.(unit) ?? [])));
        const [, { part }] = await Promise.all([opening, working]).finally(() => waiting[at]--);
        return part as Part;
      },
      close() {
        for (const thread of openings.keys()) thread.call((host) => host.close(id)).catch(() => {});
      },
    };
  }

  get isWhole(): boolean {
    return this.threads.every((thread) => !thread.isStopped);
  }

  /** Ends the threads. Work in progress fails with Cancelled. */
  close(): void {
    for (const thread of this.threads) thread.stop();
  }
}
