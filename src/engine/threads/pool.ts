import { transfer } from 'comlink';
import { ALONE, type Chore, type Crew } from '../../base/work';
import type { Progress, Runner } from '../runner';
import type { TaskHost } from './task-host';
import { type Spawned, Thread } from './thread';

/** With a second unit waiting in each thread's queue, no thread idles while its last part travels. */
const UNITS_IN_FLIGHT = 2;

/** Threads that share the units of one batch at a time. */
export class Pool {
  private readonly threads: Thread<TaskHost>[];

  constructor(spawn: () => Spawned, size: number) {
    this.threads = Array.from({ length: size }, () => new Thread(spawn()));
  }

  runner(onProgress: (progress: Progress) => void = () => {}): Runner {
    return async (task, batch) => {
      const { stage, count: total } = batch;
      let next = 0;
      let done = 0;
      onProgress({ stage, done, total });

      const feed = async (thread: Thread<TaskHost>): Promise<void> => {
        while (next < total) {
          const index = next++;
          const unit = batch.unit(index);
          const part = await thread.call((host) => host.work(transfer(unit, task.owned?.(unit) ?? [])));
          batch.take(part as Parameters<typeof batch.take>[0], index);
          onProgress({ stage, done: ++done, total });
        }
      };
      const threads = this.threads.slice(0, total);
      // Messages keep their order, so units can follow `open` without waiting for it.
      const opened = threads.map((thread) => thread.call((host) => host.open(task.name, batch.shared)));
      const feeds = Array.from({ length: UNITS_IN_FLIGHT }, () => threads.map(feed)).flat();
      await Promise.all([...opened, ...feeds]);
    };
  }

  /** A lone thread would only take turns with the reading one, and is left out. */
  crew(): Crew {
    const { threads } = this;
    if (threads.length === 1) return ALONE;
    const waiting = threads.map(() => 0);
    return {
      size: threads.length,
      async run<About, Part>({ name }: Chore<About, Part>, bytes: Uint8Array, about: About): Promise<Part> {
        const at = waiting.indexOf(Math.min(...waiting));
        waiting[at]++;
        const { part } = await threads[at].call((host) => host.doChore(name, transfer(bytes, [bytes.buffer]), about));
        waiting[at]--;
        return part as Part;
      },
    };
  }

  get isWhole(): boolean {
    return this.threads.every((thread) => !thread.isStopped);
  }

  rest(): void {
    for (const thread of this.threads) thread.call((host) => host.rest()).catch(() => {});
  }

  /** Ends the threads. A run in progress fails with Cancelled. */
  close(): void {
    for (const thread of this.threads) thread.stop();
  }
}
