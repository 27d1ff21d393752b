import type { Spawned } from '../../engine/threads/thread';

/** `start` makes a worker that runs browser-worker.ts under the name given. */
export function watchWorker(start: (name: string) => Worker): Spawned {
  const name = `alteqtl-worker-${crypto.getRandomValues(new Uint32Array(2)).join('-')}`;
  const worker = start(name);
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
