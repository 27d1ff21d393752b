// Random sequences of what a user can do, some with no pause between, held to these rules: no result is lost unasked,
// what is shown as current is what the command gives for the files and settings on screen, the zip equals the screen,
// Undo takes back just the last drop, and a reload changes nothing. Some of the files that are added are refused.
import { basename } from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { simulateF2 } from '../../src/simulate/f2';
import { mustRun } from '../support/command';
import { expect, test } from '../support/explorer';
import { refusedFiles } from '../support/spoilt-files';
import { simulatedFiles } from '../support/studies';

const FILES = simulatedFiles(simulateF2({ samples: 60, variants: 40, genes: 80 }, 1));
const OPTIONAL = ['covariates', 'genePositions', 'variantPositions'];

/** A control may be absent, or go while it is being pressed. */
const pressIfThere = (control) => control.evaluateAll(([button]) => button?.click());

function actionsOn(page, explorer, paths, refused) {
  const on = (screen, act) => async (n) => {
    await explorer.screen(screen);
    await act(n);
  };
  return {
    add: (n) => explorer.add(paths[OPTIONAL[n % 3]]),
    addRefused: (n) => explorer.add(refused[n % 2]),
    addMixed: (n) => explorer.add([paths[OPTIONAL[n % 3]], ...refused]),
    removeRefused: on('Study', (n) => pressIfThere(explorer.button(`Remove ${basename(refused[n % 2])}`))),
    async refuseAndUndo(n) {
      const before = await settledStateOf(page, explorer, paths);
      await explorer.add(refused[n % 2]);
      await settle(page, explorer);
      await explorer.button('Undo').click();
      expect(await settledStateOf(page, explorer, paths)).toEqual(before);
    },
    addAll: () => explorer.add(Object.values(paths)),
    remove: on('Study', (n) => pressIfThere(explorer.button(`Remove ${OPTIONAL[n % 3]}.tsv`))),
    transform: on('Study', (n) => explorer.choose('Transform', { index: n % 2 })),
    fdr: on('eQTL scan', (n) => explorer.type('False discovery rate (q)', [0.01, 0.05, 0.2][n % 3])),
    seed: on('eQTL scan', async (n) => {
      await page.locator('aside details').evaluate((details) => (details.open = true));
      await explorer.type('Seed', 1 + (n % 2));
    }),
    run: on('eQTL scan', () => pressIfThere(explorer.button('Run'))),
    cancel: () => pressIfThere(explorer.button('Cancel')),
    undo: () => pressIfThere(explorer.button('Undo')),
    redo: () => pressIfThere(explorer.button('Redo')),
    async reload() {
      const before = await settledStateOf(page, explorer, paths);
      await explorer.waitFor('Saved here');
      await page.reload();
      expect(await settledStateOf(page, explorer, paths)).toEqual(before);
    },
  };
}

async function settle(page, explorer) {
  for (const screen of ['Study', 'eQTL scan']) {
    await explorer.screen(screen);
    await expect(page.locator('.progress')).toHaveCount(0);
  }
}

/** The command's options for what is on screen. */
async function stateOf(page, explorer, paths) {
  await explorer.screen('Study');
  const names = await page.locator('.file-line strong').allInnerTexts();
  const transform = await page.getByLabel('Transform').inputValue();
  await explorer.screen('eQTL scan');
  return {
    ...Object.fromEntries(Object.entries(paths).filter(([role]) => names.includes(`${role}.tsv`))),
    transform,
    seed: await page.getByLabel('Seed', { exact: true }).inputValue(),
    fdr: await page.getByRole('textbox', { name: 'False discovery rate (q)' }).inputValue(),
  };
}

/** The same, with every file in the list, what is said against any of them, and what the study is adjusted for. */
async function settledStateOf(page, explorer, paths) {
  await settle(page, explorer);
  await explorer.screen('Study');
  const shown = await page
    .locator('.file-line strong, .files .notice')
    .or(page.getByText(/^Adjusted for/))
    .allInnerTexts();
  return { shown, ...(await stateOf(page, explorer, paths)) };
}

for (const seed of [1, 2, 3]) {
  test(`random sequence ${seed} loses no result, and shows and saves what the settings give`, async ({
    page,
    explorer,
    folder,
  }) => {
    const paths = folder.writeAll(FILES);
    const refused = Object.entries(refusedFiles(FILES.expression)).map((file) => folder.write(...file));
    const actions = actionsOn(page, explorer, paths, refused);
    await actions.addAll();
    await explorer.waitFor('60 samples');
    await actions.run();
    await explorer.button(/^All \(/).click();

    const step = fc.tuple(fc.constantFrom(...Object.keys(actions), 'run'), fc.nat(5));
    const bursts = fc.sample(fc.array(step, { minLength: 1, maxLength: 4 }), { seed, numRuns: 12, unbiased: true });
    async function isCurrentAfter(burst) {
      for (const [name, n] of burst) await actions[name](n);
      await settle(page, explorer);
      const state = await stateOf(page, explorer, paths);
      const onScreen = await explorer.saveTable('loci');
      // A refused file has a warning of its own, and leaves the result as current as it was.
      const warnings = page.locator('.notice.warning').filter({ hasNotText: 'The study goes without' });
      const isCurrent = (await warnings.count()) === 0;
      if (isCurrent) {
        mustRun('scan', { ...state, out: folder.path('out') });
        expect(onScreen).toBe(folder.read('out', 'loci.tsv'));
      }
      await explorer.screen('Save');
      const zip = unzipSync(await explorer.save(explorer.button('Save everything as zip')));
      expect(strFromU8(zip['scan/loci.tsv'])).toBe(onScreen);
      return isCurrent;
    }
    for (const burst of bursts) await test.step(burst.join(' '), () => isCurrentAfter(burst));
    expect(await isCurrentAfter([['addMixed', 0], ['refuseAndUndo', 1], ['addAll'], ['reload'], ['run']])).toBe(true);
  });
}
