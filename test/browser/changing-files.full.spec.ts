// Changing the files never undoes other work in silence.
import { truncateSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { simulateF2 } from '../../src/simulate/f2';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { componentsFor, refusedFiles } from '../support/spoilt-files';
import { simulatedFiles } from '../support/studies';

const [FILES, CORRECTED] = [1, 2].map((seed) =>
  simulatedFiles(simulateF2({ samples: 60, variants: 40, genes: 80 }, seed)),
);
const SAMPLES = FILES.expression.split('\n')[0].split('\t').slice(1);
const NAMES = Object.keys(FILES).map((role) => `${role}.tsv`);
const ADJUSTED = /Adjusted for .*"PC3"/;

const listed = (page) => page.locator('.file-line strong');

/** The table of PCs, and then the two files that are refused. */
const extrasIn = (folder) =>
  Object.entries({ 'pcs.tsv': componentsFor(FILES.expression), ...refusedFiles(FILES.expression) }).map(
    ([name, content]) => folder.write(name, content),
  );

async function idle(page) {
  await expect(page.locator('.progress')).toHaveCount(0);
}

async function scanned(explorer) {
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.screen('Study');
}

async function reload(page, explorer) {
  await explorer.waitFor('Saved here');
  await page.reload();
  await expect(explorer.headline).toContainText('samples');
}

async function leaveOut(page, explorer, name) {
  await page.getByText('Filters', { exact: true }).click();
  await explorer.type('Samples left out', name);
}

test.beforeEach(async ({ explorer, folder }) => {
  await explorer.add(Object.values(folder.writeAll(FILES)));
  await expect(explorer.headline).toContainText('60 samples');
});

test('Undo takes back one added file at a time, whether or not it was refused', async ({ page, explorer, folder }) => {
  const names = ['pcs.tsv', 'cut.tsv.gz', 'shopping.csv'];
  for (const [i, path] of extrasIn(folder).entries()) {
    await explorer.add(path);
    await expect(listed(page).last()).toHaveText(names[i]);
    await idle(page);
  }
  for (const left of [2, 1, 0]) {
    await expect(page.getByText(ADJUSTED)).toBeVisible();
    await explorer.button('Undo').click();
    await expect(listed(page)).toHaveText([...NAMES, ...names.slice(0, left)]);
    await idle(page);
  }
  await expect(page.getByText(ADJUSTED)).toHaveCount(0);
  await explorer.button('Redo').click();
  await explorer.waitFor(ADJUSTED);
});

test('Undo brings back the study of that time, even where the files then made none', async ({
  page,
  explorer,
  folder,
}) => {
  const fewer = FILES.genotypes.split('\n').slice(0, 21).join('\n');
  await explorer.button('Remove genotypes.tsv').click();
  await explorer.add(folder.write('fewer.tsv', fewer));
  await expect(explorer.headline).toContainText('20 variants');
  await explorer.button('Undo').click();
  await explorer.waitFor('still needs genotypes');
  await expect(explorer.headline).toContainText('40 variants');
  await explorer.button('Undo these changes').click();
  await expect(listed(page)).toHaveText(NAMES);

  // A file that was refused, and then mended, is refused and left out again.
  await explorer.add(folder.write('pcs.tsv', refusedFiles(FILES.expression)['cut.tsv.gz']));
  await explorer.waitFor('the study goes without');
  await explorer.add(folder.write('pcs.tsv', componentsFor(FILES.expression)));
  await explorer.waitFor(ADJUSTED);
  await explorer.button('Undo').click();
  await explorer.waitFor('the study goes without');
  await expect(page.getByText(ADJUSTED)).toHaveCount(0);
});

test('a good file that came with refused ones counts, and all are there after a reload', async ({
  page,
  explorer,
  folder,
}) => {
  await explorer.add(extrasIn(folder));
  await explorer.waitFor(ADJUSTED);
  await idle(page);
  const notices = await page.locator('.notice').allInnerTexts();
  expect(notices.join()).toMatch(/the study goes without .*cut\.tsv\.gz.*shopping\.csv/);
  await reload(page, explorer);
  await expect(page.getByText(ADJUSTED)).toBeVisible();
  expect(await page.locator('.notice').allInnerTexts()).toEqual(notices);
  await explorer.button('Remove them').click();
  await expect(listed(page)).toHaveText([...NAMES, 'pcs.tsv']);
});

test('the settings outlast the removal of both matrices', async ({ page, explorer, folder }) => {
  await page.getByLabel('Subset').selectOption({ index: 1 });
  await expect(explorer.headline).toContainText('30 samples');
  await leaveOut(page, explorer, SAMPLES.slice(0, 2).join());
  await expect(explorer.headline).toContainText('29 samples');
  for (const name of ['genotypes.tsv', 'expression.tsv']) await explorer.button(`Remove ${name}`).click();
  await explorer.waitFor('still needs genotypes and expression');
  await explorer.add([folder.path('genotypes.tsv'), folder.path('expression.tsv')]);
  await expect(listed(page)).toHaveCount(NAMES.length);
  await idle(page);
  await expect(explorer.headline).toContainText('29 samples');
  await expect(page.getByRole('textbox', { name: 'Samples left out' })).toHaveValue(SAMPLES.slice(0, 2).join());
});

test('corrected matrices are asked about, replace their namesakes, and can be undone', async ({ page, explorer }) => {
  await scanned(explorer);
  const corrected = ['genotypes', 'expression'].map((role) => ({
    name: `${role}.tsv`,
    mimeType: 'text/plain',
    buffer: Buffer.from(CORRECTED[role]),
  }));
  await explorer.add(corrected);
  await explorer.button('Correct this study').click();
  await explorer.screen('eQTL scan');
  await explorer.waitFor('The files have changed since this result was computed');
  await explorer.screen('Study');
  await expect(listed(page)).toHaveText(NAMES);
  await explorer.screen('eQTL scan');
  await explorer.button('Undo').click();
  await expect(page.locator('.notice')).toHaveCount(0);
  await expect(explorer.headline).toContainText('with an eQTL');

  await explorer.add(corrected);
  await explorer.button('Start a new analysis').click();
  await expect(listed(page)).toHaveText(['genotypes.tsv', 'expression.tsv']);
  await idle(page);
  await explorer.waitFor('Saved here');
  await explorer.visitAfresh();
  await explorer.button('Continue').last().click();
  await explorer.screen('Study');
  await expect(listed(page)).toHaveText(NAMES);
  await explorer.screen('eQTL scan');
  await expect(explorer.headline).toContainText('with an eQTL');
  await expect(page.locator('.notice')).toHaveCount(0);
});

test('a file that is not used can be switched back, whenever the page is reloaded', async ({ page, explorer }) => {
  const choose = (role) => page.getByLabel('Role of covariates.tsv').selectOption(role);
  const adjusted = page.getByText(/Adjusted for .*"sex"/);
  for (let round = 0; round < 2; round++) {
    // In the first round the file is at hand when it is put aside. In the second, only what was read from it is.
    await choose('');
    await expect(adjusted).toHaveCount(0);
    await reload(page, explorer);
    await choose('covariates');
    await expect(adjusted).toBeVisible();
    await reload(page, explorer);
  }
});

test('Save and the report say that a run is unfinished', async ({ page, explorer }) => {
  await scanned(explorer);
  // A run whose threads never answer stays unfinished, however fast the computer.
  const original = await page.evaluateHandle(() => Object.getOwnPropertyDescriptors(Worker.prototype));
  await page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
  await explorer.screen('Alternative eQTLs');
  await explorer.button('Run').click();
  await explorer.screen('Save');
  await explorer.waitFor('A run of Alternative eQTLs is unfinished, and is left out');
  await page.evaluate((methods) => void Object.defineProperties(Worker.prototype, methods), original);
  const zip = unzipSync(await explorer.save(explorer.button('Save everything as zip')));
  expect(Object.keys(zip).filter((name) => name.startsWith('lasso/'))).toEqual([]);
  expect(strFromU8(zip['report.html'])).toContain('A run of Alternative eQTLs is unfinished, and is left out');
});

test('Save says when the report names samples; results only never does, and is made whole again', async ({
  page,
  explorer,
  folder,
}) => {
  await scanned(explorer);
  await explorer.screen('Save');
  await expect(page.getByText('holds sample IDs')).toHaveCount(0);
  await explorer.screen('Study');
  await leaveOut(page, explorer, SAMPLES[11]);
  await expect(explorer.headline).toContainText('59 samples');
  await explorer.screen('eQTL scan');
  await explorer.button('Run again').click();
  await expect(page.locator('.notice, .progress')).toHaveCount(0);

  await explorer.screen('Save');
  await expect(page.getByText('holds sample IDs')).toHaveCount(2);
  const namesIn = (text) => SAMPLES.filter((name) => text.includes(name));
  expect(namesIn(String(await explorer.save(explorer.button('Save the report'))))).toEqual([SAMPLES[11]]);
  const results = await explorer.save(explorer.button('Save results only'));
  expect(namesIn(gunzipSync(results))).toEqual([]);

  await explorer.visitAfresh();
  await explorer.add(folder.write('results.alteqtl', results));
  await expect(explorer.headline).toContainText('with an eQTL');
  await explorer.screen('Save');
  await expect(page.getByText('holds sample IDs')).toHaveCount(0);
  const report = strFromU8(unzipSync(await explorer.save(explorer.button('Save everything as zip')))['report.html']);
  expect(namesIn(report)).toEqual([]);
  expect(report).toContain('1 sample was excluded');

  await explorer.add(NAMES.map((name) => folder.path(name)));
  await explorer.waitFor('This is not yet the study');
  await leaveOut(page, explorer, SAMPLES[11]);
  await expect(explorer.headline).toContainText('59 samples');
  await explorer.screen('eQTL scan');
  await expect(explorer.figure('region').locator('svg text').first()).toBeAttached();
  await expect(page.locator('.notice')).toHaveCount(0);
});

test('a refused file is not read on for its checksum', async ({ page, explorer, folder }) => {
  await explorer.visitAfresh();
  const header = ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', 'a', 'b'].join('\t');
  const path = folder.write(
    'huge.vcf',
    `##fileformat=VCFv4.2\n${header}\n${'1\t5\trs1\tA\tC\t.\t.\t.\tGT\t0/1\n'.repeat(50_000)}`,
  );
  // The file is sparse: it takes no room, but its checksum would take a quarter of an hour.
  truncateSync(path, 2e11);
  await explorer.add(path);
  await expect(page.getByRole('alert')).toContainText('huge.vcf');
  await expect.poll(() => page.workers().length).toBe(0);
});
