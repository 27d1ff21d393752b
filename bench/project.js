// The memory that a large project takes to save and to open, against that of the result which it holds.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from '../scripts/find-browser.js';
import { inExplorer } from './browser.js';
import { cached, scratch, simulated } from './data.js';
import { alteqtl, measure } from './measure.js';

/** 50 ranked genes for each variant, in nine columns of doubles. */
const VARIANTS = 300_000;
const RESULT_MEGABYTES = (50 * VARIANTS * 9 * 8) / 1e6;

const shown = (megabytes) =>
  `${megabytes.toFixed(0)} MB, ${(megabytes / RESULT_MEGABYTES).toFixed(2)} times the result`;

async function secondsOf(step) {
  const started = performance.now();
  await step();
  return `${((performance.now() - started) / 1000).toFixed(0)} s`;
}

function inChromium(project, profile) {
  return inExplorer(async (page) => {
    const opened = () => page.getByText('Saved here').waitFor();
    const opening = await secondsOf(async () => {
      await page.locator('input[type=file]').first().setInputFiles(project);
      await opened();
    });
    await page.getByRole('navigation').getByRole('button', { name: 'Save' }).click();
    const saving = await secondsOf(() =>
      Promise.all([page.waitForEvent('download'), page.getByRole('button', { name: 'Save the project' }).click()]),
    );
    return { text: `opening and autosave ${opening}, saving ${saving}` };
  }, profile);
}

function continued(profile) {
  return inExplorer(async (page) => {
    await page.getByRole('button', { name: 'Continue' }).click();
    return { text: await secondsOf(() => page.getByText('Saved here').waitFor()) };
  }, profile);
}

export async function reportProject() {
  const folder = cached('large-project', (out) =>
    alteqtl(['mrmr'], { ...simulated('f2', 30, VARIANTS, 50), out, project: join(out, 'large.alteqtl') }),
  );
  const project = join(folder, 'large.alteqtl');
  console.log(`\nA project of 15 million mRMR rows, which take ${RESULT_MEGABYTES} MB`);
  const { wall, megabytes } = measure([process.execPath, 'bench/project-copy.js', project, scratch('copy.alteqtl')]);
  console.log(`  opened and saved in Node: ${wall.toFixed(0)} s, ${shown(megabytes)}`);
  if (!findBrowser()) return;
  const profile = scratch(`profile-${Date.now()}`);
  const first = await inChromium(project, profile);
  console.log(`  in Chromium: ${first.text}; ${shown(first.megabytes)}`);
  const second = await continued(profile);
  console.log(`  continued after a restart: ${second.text}; ${shown(second.megabytes)}`);
  rmSync(profile, { recursive: true });
}
