import { existsSync, readFileSync } from 'node:fs';

const SAMPLING_MS = 250;

/** Follows the peak of the tab's process, which holds its workers too. Only Linux tells it, and Chromium resets it now and then. */
export async function watchMemory(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const statuses = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => `/proc/${id}/status`);
  let peak = -Infinity;
  function megabytes() {
    for (const path of statuses.filter((status) => existsSync(status))) {
      peak = Math.max(peak, (/VmHWM:\s*(\d+)/.exec(readFileSync(path, 'utf8'))?.[1] ?? 0) / 1000);
    }
    return peak > 0 ? peak : NaN;
  }
  const timer = setInterval(megabytes, SAMPLING_MS).unref();
  browser.on('disconnected', () => clearInterval(timer));
  return megabytes;
}
