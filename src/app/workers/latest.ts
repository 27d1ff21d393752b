import type { Remote } from 'comlink';
import { type Spawned, Thread } from '../../engine/threads/thread';

/** One thread for one kind of request. The latest wins: a call still running fails with Cancelled. */
export class Latest<Api> {
  private readonly spawn: () => Spawned;
  private thread: Thread<Api> | undefined;
  private running: object | undefined;

  constructor(spawn: () => Spawned) {
    this.spawn = spawn;
  }

  /** Cancels any call, and has an idle thread waiting for the next. */
  ready(): Thread<Api> {
    if (this.running) this.stop();
    if (!this.thread || this.thread.isStopped) this.thread = new Thread(this.spawn());
    return this.thread;
  }

  async call<Result>(request: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    const thread = this.ready();
    const token = (this.running = {});
    try {
      return await thread.call(request);
    } finally {
      if (this.running === token) this.running = undefined;
    }
  }

  /** Cancels any call, and frees the thread's memory. */
  stop(): void {
    this.thread?.stop();
    this.running = undefined;
  }
}
