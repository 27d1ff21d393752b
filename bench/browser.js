import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/find-browser.js';
import { watchMemory } from '../scripts/tab-memory.js';
import { Lacking } from './measure.js';

/** Storage belongs to an address, so it needs the same port each time. */
const STORAGE_PORT = 4816;

/**
 * Opens a build's explorer. `work` is given the page, and the tab's peak memory so far in megabytes.
 * With a `profile` folder, storage is on disk and outlives the browser, as a user's does.
 */
export async function inExplorer(build, work, { profile, patienceMinutes = 1 } = {}) {
  if (!findBrowser()) throw new Lacking('Chromium is not installed. "npm test" gets it');
  const options = { executablePath: findBrowser(), viewport: { width: 1280, height: 800 } };
  const context = profile
    ? await chromium.launchPersistentContext(profile, options)
    : await (await chromium.launch(options)).newContext(options);
  const server = spawn(process.execPath, [build.command, '--port', profile ? STORAGE_PORT : 0], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stopped = once(server, 'exit');
  try {
    const [said] = await Promise.race([once(server.stdout, 'data'), stopped]);
    const page = await context.newPage();
    page.setDefaultTimeout(60_000 * patienceMinutes);
    await page.goto(/http\S+/.exec(said)[0]);
    return await work(page, await watchMemory(context.browser()));
  } finally {
    server.kill();
    await Promise.all([context.browser().close(), stopped]);
  }
}

export async function secondsOf(step) {
  const started = performance.now();
  await step();
  return (performance.now() - started) / 1000;
}

/** Locators retry at ever longer intervals, which would blur a time. This looks on every frame. */
export const shown = (page, selector, text = '') =>
  page.waitForFunction(([css, words]) => document.querySelector(css)?.textContent.includes(words), [selector, text]);

export const add = (page, files) => page.locator('input[type=file]').first().setInputFiles(files);

/** The screen may be in a menu, whose button is then pressed although it is hidden. */
export const goTo = (page, name) => page.locator('nav button').filter({ hasText: name }).first().dispatchEvent('click');

export const saved = (page) => page.getByText('Saved here').waitFor();
