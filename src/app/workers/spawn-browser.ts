import { Pool } from '../../engine/threads/pool';
import type { Spawned } from '../../engine/threads/thread';
import { watchWorker } from './watch';

export function spawnBrowserWorker(): Spawned {
  return watchWorker((name) => new Worker(new URL('./browser-worker.ts', import.meta.url), { type: 'module', name }));
}

export function runThreads(): number {
  return Math.min(navigator.hardwareConcurrency, 16);
}

/** A thread for each core, up to `most`. */
export function browserPool(most = Infinity): Pool {
  return new Pool(spawnBrowserWorker, Math.min(runThreads(), most));
}
