import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter';
import type { Spawned } from '../engine/threads/thread';

/** The build puts node-worker.ts beside every other script, under this name. */
const WORKER_SCRIPT = 'worker.js';

export function spawnNodeWorker(): Spawned {
  const worker = new Worker(new URL(WORKER_SCRIPT, import.meta.url));
  return {
    endpoint: nodeEndpoint(worker),
    terminate: () => void worker.terminate(),
    stopped: new Promise((resolve) => worker.on('error', resolve).on('exit', resolve)),
  };
}
