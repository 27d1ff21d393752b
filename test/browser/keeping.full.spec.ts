import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { strFromU8, unzipSync } from 'fflate';
import { COMMANDS } from '../../src/analyses';
import { lassoTask } from '../../src/analyses/lasso/task';
import { GROUPS } from '../../src/project/project';
import { simulateF2 } from '../../src/simulate/f2';
import { simulatePairs } from '../../src/simulate/pairs';
import { COMMAND, mustRun } from '../support/command';
import { CONTROL_DONE, expect, explorerOn, test } from '../support/explorer';
import { holdUnits, stored } from '../support/hold';
import { open, version1Path } from '../support/projects';
import { simulatedFiles, tsv } from '../support/studies';

const ANALYSES = COMMANDS.filter(
  ({ reference, takesAllContexts, takesTraits }) => reference !== 'gwas' && !takesAllContexts && !takesTraits,
);

async function archiveOf(explorer) {
  await explorer.screen('Save');
  const files = unzipSync(await explorer.save(explorer.button('Save everything as zip')));
  return Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, strFromU8(bytes)]));
}

const storedRecords = (page) => stored(page, 'records', 'getAllKeys');

/** Starts a Lasso run, and holds it open once some of its parts have been stored. */
async function startHeldRun(page, explorer, folder) {
  const files = folder.writeAll(simulatedFiles(simulatePairs({ samples: 51, variants: 139, genes: 200 }, 2)));
  mustRun('lasso', { ...files, out: folder.path('out') });
  await explorer.add(Object.values(files));
  await explorer.screen('Alternative eQTLs');
  const hold = await holdUnits(page, lassoTask);
  await explorer.button('Run').click();
  await hold.passUntilStored();
  return hold;
}

async function expectResumed(explorer, folder, hold) {
  await explorer.waitFor(/resumed at [1-9]/);
  await hold.release();
  await explorer.button(/^All \(/).click();
  await explorer.tab('Lasso pairs');
  expect(await explorer.saveTable('pairs')).toBe(folder.read('out', 'pairs.tsv'));
}

test('a reload in mid-run resumes, and gives the same result', async ({ page, explorer, folder }) => {
  const hold = await startHeldRun(page, explorer, folder);
  await page.reload();
  await expectResumed(explorer, folder, hold);
});

test('a killed worker gives a message, and the run resumes', async ({ page, explorer, folder }) => {
  const hold = await startHeldRun(page, explorer, folder);
  await Promise.allSettled(page.workers().map((worker) => worker.evaluate(() => close())));
  await expect(page.getByRole('alert')).toContainText('A background thread stopped');
  await explorer.button('Resume').click();
  await expectResumed(explorer, folder, hold);
});

const ROOM = 20e6;

/** The browser remembers for a while how much room it had, and looks again only when a write needs more than that. */
function writeMoreThan(page, bytes) {
  return page.evaluate(
    (size) =>
      new Promise((resolve) => {
        const request = indexedDB.open('ballast');
        request.addEventListener('upgradeneeded', () =>
          request.result.createObjectStore('ballast').put(new Blob([new Uint8Array(2 * size)]), 0),
        );
        request.addEventListener('success', () => resolve('written'));
        request.addEventListener('error', () => resolve('refused'));
      }),
    bytes,
  );
}

test('a full disk and a second tab each give a message, and lose nothing; erasing leaves nothing', async ({
  page,
  context,
  server,
  explorer,
}) => {
  const devTools = await context.newCDPSession(page);
  const origin = new URL(server.url).origin;
  await page.evaluate(() => navigator.serviceWorker.ready);
  const setQuota = (quotaSize) => devTools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  await setQuota(ROOM);
  await explorer.example(/Planted pairs/);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.type('Weight correlation (c1)', -0.7);
  await explorer.waitFor('Saved here');
  const headline = await explorer.headline.innerText();

  const second = explorerOn(await context.newPage());
  await context.pages()[1].goto(server.url);
  await second.button('Continue').click();
  await second.waitFor('open in another tab');

  await setQuota(1);
  expect(await writeMoreThan(page, ROOM)).toBe('refused');
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await expect(page.getByRole('alert')).toContainText('This browser has no room left');
  await explorer.waitFor(CONTROL_DONE);
  page.on('dialog', (dialog) => dialog.accept());
  await explorer.visitAfresh();
  await setQuota(ROOM);
  await explorer.button('Continue').click();
  await explorer.screen('Alternative eQTLs');
  await expect(explorer.headline).toHaveText(headline);

  await explorer.screen('Save');
  await explorer.button('Erase everything').click();
  await explorer.waitFor('Nothing is stored');
  await explorer.screen('Alternative eQTLs');
  await explorer.type('Weight correlation (c1)', -0.6);
  await page.waitForTimeout(1500);
  expect(await storedRecords(page)).toEqual([]);
});

test('a result with long arrays is the same after it has been stored and continued', async ({
  page,
  explorer,
  folder,
}) => {
  const files = folder.writeAll(simulatedFiles(simulateF2({ samples: 40, variants: 950, genes: 600 }, 1)));
  mustRun('scan', { ...files, pMax: 1, out: folder.path('out'), project: folder.path('long.alteqtl') });
  const { result } = (await open(readFileSync(folder.path('long.alteqtl')))).runs.scan;
  // Each column is then stored in two pieces.
  expect(result.tests.logP.byteLength).toBeGreaterThan(2 ** 22);
  await explorer.add(folder.path('long.alteqtl'));
  await explorer.waitFor('Saved here');
  const pieces = (await storedRecords(page)).filter((key) => key.length === 4);
  expect(pieces.length).toBeGreaterThanOrEqual(2 * Object.keys(result.tests).length);

  await explorer.visitAfresh();
  await explorer.button('Continue').click();
  await explorer.screen('Save');
  const continued = await open(await explorer.save(explorer.button('Save the project')));
  // A failing toEqual would print millions of numbers.
  expect(isDeepStrictEqual(continued.runs.scan.result, result)).toBe(true);
});

test('undo and redo step through cutoffs and settings', async ({ page, explorer }) => {
  await explorer.add(version1Path('analysis.alteqtl'));
  await explorer.screen('Alternative eQTLs');
  await explorer.button('Run again').click();
  await expect(page.getByText('judged by the earlier rule')).toHaveCount(0);
  await explorer.waitFor(CONTROL_DONE);
  const c2 = page.getByRole('textbox', { name: 'Non-zero share (c2)' });
  await explorer.type('Non-zero share (c2)', 0.6);
  await explorer.screen('Study');
  await explorer.choose('Transform', 'none');
  await explorer.screen('Alternative eQTLs');
  await explorer.waitFor('The study’s settings have changed');
  await page.keyboard.press('Control+z');
  await expect(page.getByText('The study’s settings have changed')).toHaveCount(0);
  await expect(c2).toHaveValue('0.6');
  await explorer.button('Undo').click();
  await expect(c2).toHaveValue('0.3');
  await expect(explorer.button('Undo')).toBeDisabled();
  await explorer.button('Redo').click();
  await expect(c2).toHaveValue('0.6');
});

test('hostile IDs stay text; every method is saved and opened unchanged; the report’s commands give its tables', async ({
  page,
  context,
  explorer,
  folder,
}) => {
  const simulation = simulateF2({ samples: 70, variants: 300, genes: 100 }, 3);
  const marked = (text) =>
    text.replace(/\bSIM(\d+)/g, '<img/src=x/onerror=alert($1)>').replace(/\bm(\d+)/g, "=SUM(A$1)&'$$(id)</svg>");
  const contents = {
    ...simulatedFiles(simulation),
    truth: tsv([['variant', 'gene'], ...simulation.truth.map(({ variant, gene }) => [variant, gene])]),
    edges: tsv([['gene1', 'gene2'], ...simulation.truth.slice(1, 20).map(({ gene }) => ['SIM1', gene])]),
  };
  page.on('dialog', (dialog) => expect(dialog.type()).toBe('beforeunload'));
  const paths = Object.entries(contents).map(([role, text]) =>
    folder.write(`-it's $(touch ran) <b>${role}.tsv`, marked(text)),
  );
  await explorer.add(paths);
  await explorer.waitFor('Truth table, for');
  await explorer.type('Expression PCs', 1);
  await explorer.waitFor('"expression PC1"');
  const typed = Object.entries({ fdr: 0.08, accuracy: 0.6, partnersOf: marked('SIM1') });
  for (const { name, label, needs, cutoffs } of ANALYSES) {
    await explorer.screen(label);
    if (!needs) {
      await explorer.button('Run').click();
      await explorer.waitFor(CONTROL_DONE);
    }
    for (const [key, value] of typed) {
      if (key in GROUPS[name] && key in cutoffs) await explorer.type(GROUPS[name][key].label, value);
    }
    // This small study need have no interaction and no hotspot.
    if (['epistasis', 'hotspots'].includes(name)) continue;
    await expect(
      needs ? page.getByRole('grid').first() : page.getByRole('region', { name: 'Selection' }).first(),
    ).toContainText(needs ? '<img/src' : '=SUM(A');
    await expect(page.locator('main img')).toHaveCount(0);
  }

  const archive = await archiveOf(explorer);
  const names = Object.keys(archive);
  expect(names.filter((name) => name.endsWith('.svg')).length).toBeGreaterThan(4 * ANALYSES.length);
  for (const name of names) {
    expect(archive[name], name).not.toMatch(/\.(tsv|bed|txt)$/.test(name) ? /(^|\t)"?=/m : /<img|<b>|<script|NaN/);
  }

  const report = await context.newPage();
  await report.goto(pathToFileURL(folder.write('report.html', archive['report.html'])).href);
  explorer.requests.splice(explorer.requests.indexOf(report.url()), 1);
  const commands = await report.locator('[data-command]').allTextContents();
  expect(commands).toHaveLength(ANALYSES.length);
  execFileSync('sh', ['-ec', `alteqtl() { "$NODE" "$CLI" "$@"; }\n${commands.join('\n')}\ntest ! -e ran`], {
    cwd: folder.path(),
    env: { ...process.env, NODE: process.execPath, CLI: COMMAND },
    stdio: 'pipe',
  });
  for (const name of names.filter((other) => /\/.*\.(tsv|bed)$/.test(other))) {
    expect(folder.read(name), name).toBe(archive[name]);
    if (name.endsWith('.bed')) continue;
    expect(archive['report.html']).toContain(createHash('sha256').update(archive[name]).digest('hex'));
  }

  const whole = folder.write('whole.alteqtl', await explorer.save(explorer.button('Save the project')));
  const results = folder.write('results.alteqtl', await explorer.save(explorer.button('Save results only')));
  await explorer.add(folder.write('cut.alteqtl', readFileSync(whole).subarray(0, 20_000)));
  await expect(page.getByRole('alert')).toContainText('cut.alteqtl: the gzip data is cut short');
  expect(await archiveOf(explorer)).toEqual(archive);

  for (const project of [whole, results]) {
    await explorer.visitAfresh();
    await explorer.add(project);
    await expect(explorer.headline).toContainText('with an eQTL');
    await explorer.screen('Save');
    const reopened = await archiveOf(explorer);
    const tablesIn = (files) => Object.entries(files).filter(([name]) => project === whole || name.endsWith('.tsv'));
    expect(tablesIn(reopened)).toEqual(tablesIn(archive));
  }
  for (const screen of ['Study', ...ANALYSES.map(({ label }) => label), 'Gene']) {
    await explorer.screen(screen);
    await expect(page.locator('.headline')).toBeVisible();
  }

  // With its files, the results-only project is whole again.
  await explorer.add(paths);
  await explorer.waitFor('Samples: 70 matched');
  expect(await archiveOf(explorer)).toEqual(archive);

  await explorer.screen('Study');
  await explorer.type('Expression PCs', 0);
  await explorer.screen('Gene');
  await expect(page.locator('.findings').getByText('Out of date')).toHaveCount(
    ANALYSES.flatMap(({ aboutGene = [] }) => aboutGene).length,
  );
  expect((await archiveOf(explorer))['report.html']).toContain('This was run before');
});
