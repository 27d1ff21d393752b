import { type Endpoint, type Remote, wrap } from 'comlink';
import { InputError } from '../../base/input-error';

/** A Web Worker or a worker thread, just started. */
export interface Spawned {
  endpoint: Endpoint;
  terminate(): void;
  /** Settles if the thread stops for any reason. */
  stopped: Promise<unknown>;
}

export class Cancelled extends Error {
  override name = 'Cancelled';
}

export class ThreadLost extends InputError {}

/** A thread whose calls fail, rather than hang, once it is dead. */
export class Thread<Api> {
  private readonly spawned: Spawned;
  private readonly remote: Remote<Api>;
  private readonly waiting = new Set<(error: Error) => void>();
  private end: Error | undefined;

  constructor(spawned: Spawned) {
    this.spawned = spawned;
    this.remote = wrap<Api>(spawned.endpoint);
    void spawned.stopped.then(() =>
      this.stop(
        new ThreadLost('A background thread stopped before it finished, perhaps for lack of memory. Try again.'),
      ),
    );
  }

  get isStopped(): boolean {
    return this.end !== undefined;
  }

  call<Result>(request: (remote: Remote<Api>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.end) throw this.end;
      this.waiting.add(reject);
      void request(this.remote)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** A busy thread hears no message, so the only way to cancel is to end it. */
  stop(reason: Error = new Cancelled()): void {
    if (this.end) return;
    this.end = reason;
    this.spawned.terminate();
    for (const reject of this.waiting) reject(reason);
  }
}
