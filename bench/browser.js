import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findBrowser } from '../scripts/find-browser.js';
import { watchMemory } from '../scripts/tab-memory.js';
import { scratch, simulated } from './data.js';
import { alteqtl, median } from './measure.js';

const PATIENCE_MS = 1_800_000;
/** Storage belongs to an address, so it needs the same port each time. */
const STORAGE_PORT = 4816;

/** With a `profile` folder, storage is on disk and outlives the browser, as a user's does. */
export async function inExplorer(work, profile) {
  const server = await preview({ preview: { port: profile ? STORAGE_PORT : 0 } });
  const options = { executablePath: findBrowser(), viewport: { width: 1280, height: 800 } };
  const context = profile
    ? await chromium.launchPersistentContext(profile, options)
    : await (await chromium.launch(options)).newContext(options);
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(server.resolvedUrls.local[0]);
    const megabytes = await watchMemory(context.browser());
    return { ...(await work(page, megabytes)), megabytes: megabytes() };
  } finally {
    await context.browser().close();
    await server.close();
  }
}

/** Seconds from adding the files until they are read and joined, as `read` in run.json. */
async function load(page, files) {
  const joined = page.evaluate(
    () =>
      new Promise((done) => {
        let started;
        addEventListener('change', () => (started ??= performance.now()), true);
        const check = () =>
          document.querySelector('main')?.textContent.includes('Filtering variants') &&
          done((performance.now() - started) / 1000);
        new MutationObserver(check).observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
  );
  await page.waitForTimeout(1000);
  await page.locator('input[type=file]').first().setInputFiles(Object.values(files));
  await page.getByRole('button', { name: /^Run/ }).waitFor();
  return joined;
}

export function timeInBrowser({ screen, fields = {} }, files) {
  return inExplorer(async (page) => {
    const reading = await load(page, files);
    if (!screen) return { seconds: reading };
    await page.getByLabel('Transform', { exact: true }).selectOption('none');
    await page.locator('[data-figure=allele-frequencies]').waitFor();
    await page.getByRole('navigation').getByRole('button', { name: screen }).click();
    for (const [label, value] of Object.entries(fields)) {
      const field = page.getByLabel(label, { exact: true });
      await (typeof value === 'string' ? field.selectOption(value) : field.fill(String(value)));
    }
    const times = [];
    for (let run = 0; run < 3; run++) {
      await page.getByText('Saved here').waitFor();
      await page.getByRole('button', { name: 'Run', exact: true }).click();
      await page.locator(`[data-seconds]:not([data-seconds="${times.at(-1)}"])`).waitFor();
      times.push(await page.locator('[data-seconds]').getAttribute('data-seconds'));
      await page.getByText('With the samples shuffled').waitFor();
      await page.waitForTimeout(2000);
    }
    return { seconds: median(times.map(Number)) };
  });
}

/** Milliseconds from a step of the c1 slider until the next frame has been drawn, with 100,000 candidates listed. */
export function timeSlider() {
  const project = scratch('pairs.alteqtl');
  alteqtl(['lasso'], {
    ...simulated('f2', 40, 290, 5000),
    lambda: 0.08,
    models: 20,
    c1: -0.5,
    out: scratch('pairs'),
    project,
  });
  return inExplorer(async (page) => {
    await page.locator('input[type=file]').first().setInputFiles(project);
    await page.getByRole('button', { name: /^All candidates/ }).click();
    await page.getByText('Saved here').waitFor();
    await page.waitForTimeout(2000);
    const times = await page.getByRole('slider', { name: /c1/ }).evaluate(async (slider) => {
      const steps = [];
      for (let step = 0; step < 21; step++) {
        await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100));
        const started = performance.now();
        slider.stepUp(step % 2 ? -1 : 1);
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        await new Promise((done) => setTimeout(done));
        steps.push(performance.now() - started);
      }
      return steps;
    });
    return {
      label: await page.getByRole('button', { name: /^All candidates/ }).innerText(),
      median: median(times),
      worst: Math.max(...times),
    };
  });
}
