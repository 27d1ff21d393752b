import { Pool } from './pool';
import type { Spawned } from './thread';

export function spawnBrowserWorker(): Spawned {
  const name = `alteqtl-worker-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const worker = new Worker(new URL('./browser-worker.ts', import.meta.url), { type: 'module', name });
  return {
    endpoint: worker,
    terminate: () => worker.terminate(),
    stopped: new Promise((resolve) => {
      worker.addEventListener('error', resolve);
      worker.addEventListener('message', ({ data }) => {
        if (data === 'locked') void navigator.locks.request(name, resolve);
      });
    }),
  };
}

/** A thread for each core, up to `most`. */
export function browserPool(most = 16): Pool {
  return new Pool(spawnBrowserWorker, Math.min(navigator.hardwareConcurrency, most));
}
