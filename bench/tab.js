// What a user waits for in the explorer.
import { median, range } from 'd3';
import { add, goTo, inExplorer, saved, secondsOf, shown } from './browser.js';
import { scratch } from './cache.js';
import { humanRegion } from './commands.js';
import { alteqtl, readTable } from './measure.js';
import { simulated } from './studies/crosses.js';

const REGIONS_TIMED = 5;
/** A change may be drawn in several steps, so the page is watched for this long after the first. */
const AFTERMATH_MS = 500;

async function showRegion(page, gene) {
  await page.getByLabel('Go to a name or a place').fill(gene);
  await page.keyboard.press('Enter');
  // The figure's title is worded otherwise in older commits.
  await shown(page, `[data-figure=region]:has(svg text) h3:is([title^="${gene} "], [title*=" ${gene}’s"])`);
}

/** Drops a study's files, scans each gene's window of 1 Mb, and looks at some genes. The shuffled control is not timed. */
export async function scanInTab(page, megabytes, files) {
  const loading = await secondsOf(async () => {
    await add(page, Object.values(files).flat());
    await shown(page, '.headline h2', 'samples');
  });
  await goTo(page, /^(eQTL scan|Scan$)/);
  await page.getByLabel(/^(Variants tested|Scope)$/).selectOption('window');
  const scanning = await secondsOf(async () => {
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await shown(page, '.headline h2', 'with an eQTL');
  });
  const [peak, note] = [megabytes(), await page.locator('.headline h2').innerText()];
  await page.getByRole('button', { name: 'Cancel' }).evaluateAll((buttons) => buttons[0]?.click());
  await saved(page);
  const genes = readTable(files.expression).map(({ id }) => id);
  const regions = [];
  for (const i of range(REGIONS_TIMED)) {
    regions.push(
      await secondsOf(() => showRegion(page, genes[Math.floor(((i + 0.5) * genes.length) / REGIONS_TIMED)])),
    );
  }
  return [
    { part: 'loading', seconds: loading },
    { part: 'loading and scan', seconds: loading + scanning, megabytes: peak, note },
    { part: 'a gene’s region', seconds: median(regions) },
  ];
}

/** Presses a key on a control. Gives the longest that the page is blocked, until the text at `selector` has changed. */
async function blockedBy(page, part, control, key, selector) {
  await control.focus();
  const watch = await page.evaluateHandle(
    ([css, aftermath]) => {
      const text = () => document.querySelector(css)?.textContent;
      const [before, started] = [text(), performance.now()];
      const state = { longest: 0 };
      let last = started;
      const timer = setInterval(() => {
        const now = performance.now();
        [state.longest, last] = [Math.max(state.longest, now - last), now];
        if (text() !== before) state.waited ??= now - started;
        state.done = now - started > state.waited + aftermath;
        if (state.done) clearInterval(timer);
      });
      return state;
    },
    [selector, AFTERMATH_MS],
  );
  await page.keyboard.press(key);
  await page.waitForFunction(({ done }) => done, watch, { polling: 100 });
  const { longest, waited } = await watch.jsonValue();
  return { part: `blocked by ${part}`, seconds: longest / 1000, note: `shown after ${waited.toFixed(0)} ms` };
}

const STEPS_TIMED = 7;

/** The median time from a slider's key press to the first frame after the text at `selector` has changed. */
async function stepsOf(page, part, slider, selector) {
  await slider.focus();
  const times = [];
  for (const step of range(STEPS_TIMED)) {
    const watch = await page.evaluateHandle((css) => {
      const text = () => document.querySelector(css).textContent;
      const [before, state] = [text(), {}];
      const look = (pressed) =>
        requestAnimationFrame(() =>
          text() === before ? look(pressed) : setTimeout(() => (state.waited = performance.now() - pressed)),
        );
      addEventListener('keydown', () => look(performance.now()), { once: true, capture: true });
      return state;
    }, selector);
    await page.keyboard.press(step % 2 ? 'ArrowRight' : 'ArrowLeft');
    await page.waitForFunction(({ waited }) => waited, watch, { polling: 100 });
    times.push((await watch.jsonValue()).waited);
    await page.waitForTimeout(AFTERMATH_MS / 2);
  }
  return { part, seconds: median(times) / 1000 };
}

/** A job on a project that the command has made. */
function projectJob(name, command, options, study, work) {
  return {
    name,
    study,
    time(build, files) {
      const project = scratch('tab.alteqtl');
      alteqtl(build, command, { ...files, ...options, project });
      return inExplorer(build, async (page) => {
        const seconds = await secondsOf(() => add(page, project).then(() => shown(page, '[data-table]')));
        await saved(page);
        return [{ part: 'opening', seconds }, ...(await work(page))];
      });
    },
  };
}

export const TAB = [
  {
    name: 'tab-scan',
    study: humanRegion,
    time: (build, files) => inExplorer(build, (page, megabytes) => scanInTab(page, megabytes, files)),
  },
  projectJob(
    'tab-million-rows',
    'scan',
    { pMax: 1 },
    () => simulated('f2', { samples: 100, variants: 1000, genes: 1000 }),
    async (page) => {
      await page.getByRole('tab', { name: 'Associations' }).click();
      const table = page.locator('[data-table=associations]');
      const rows = '[data-table=associations] [role=rowgroup]';
      const heading = (kind) => table.locator(`[role=columnheader].${kind} button`).first();
      return [
        await blockedBy(page, 'sorting names', heading('text'), 'Enter', rows),
        await blockedBy(page, 'sorting numbers', heading('number'), 'Enter', rows),
        await blockedBy(page, 'searching', table.getByRole('searchbox'), 'x', rows),
        await blockedBy(
          page,
          'the FDR slider',
          page.getByRole('slider', { name: /^False/ }),
          'ArrowLeft',
          '.headline h2',
        ),
      ];
    },
  ),
  projectJob(
    'tab-pairs',
    'lasso',
    { lambda: 0.08, models: 20 },
    () => simulated('f2', { samples: 40, variants: 290, genes: 5600 }),
    async (page) => {
      await page.getByRole('tab', { name: 'Groups' }).click();
      const all = page.getByRole('button', { name: /^All/ }).first();
      await all.click();
      const step = await stepsOf(page, 'a step of c1', page.getByRole('slider', { name: /c1/ }), '.segments');
      return [{ ...step, note: await all.innerText() }];
    },
  ),
];
