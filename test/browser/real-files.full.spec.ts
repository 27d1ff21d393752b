// Files as their own programs leave them, dropped on the explorer.
import { readdirSync, readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { CLEAN, CLEAN_FILES, fixturePath } from '../support/saved-study';
import { lacksSharedData, NO_SHARED_DATA, sharedPath } from '../support/shared-data';
import { fixtureAt, tsv } from '../support/studies';

const SIZES = '42 samples · 24 variants · 8 genes';

async function expectScan(page, explorer, sizes, found = 'with an eQTL') {
  await expect(explorer.headline).toHaveText(sizes);
  await expect(page.locator('.notice')).toHaveCount(0);
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await expect(explorer.headline).toContainText(found, { timeout: 100_000 });
}

test('yeast-cross loads as it is, and scans', async ({ page, explorer }) => {
  test.skip(lacksSharedData, NO_SHARED_DATA);
  await explorer.add(readdirSync(sharedPath('yeast-cross')).map((name) => sharedPath(`yeast-cross/${name}`)));
  await expectScan(page, explorer, '112 samples · 3,244 variants · 6,216 genes', /3,\d{3} genes with an eQTL/);
});

test('an R/qtl2 cross loads zipped, and loose', async ({ page, explorer, folder }) => {
  await explorer.add(fixturePath('qtl2.zip'));
  await expectScan(page, explorer, SIZES);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.visitAfresh();
  const files = Object.entries(unzipSync(readFileSync(fixturePath('qtl2.zip'))));
  await explorer.add(files.map(([name, bytes]) => folder.write(name, bytes)));
  await expect(page.getByText('Read with qtl2.yaml')).toHaveCount(4);
  await expectScan(page, explorer, SIZES);
});

test('a .pgen loads with its lists, and its filters can be changed', async ({ page, explorer }) => {
  await explorer.add(
    ['calls.pvar', 'calls.pgen', 'calls.psam', 'expression.bed'].map((name) => fixtureAt(`cohort/${name}`)),
  );
  await explorer.waitFor('52 samples');
  await page.getByText('Filters', { exact: true }).click();
  await explorer.type('Region', '1:3Mb-4Mb');
  await expectScan(page, explorer, /^52 samples · [1-5] variants/);
});

test('what could be read two ways is asked about beside the file', async ({ page, explorer, folder }) => {
  const letters = CLEAN.genotypes.map((cells, i) => cells.map((cell, j) => (i && j ? ('BHN'[cell] ?? cell) : cell)));
  await explorer.add([folder.write('geno.tsv', tsv(letters)), folder.write('expression.tsv', CLEAN_FILES.expression)]);
  await expect(page.getByRole('alert')).toContainText('could be meant in several ways');
  await explorer.type('Codes of the calls', 'B,H,N');
  await expect(explorer.headline).toHaveText(SIZES);

  await explorer.screen('Enrichment');
  await page
    .locator('aside input[type=file]')
    .setInputFiles(folder.write('sets.txt', 'up\tdown\tflat\nna\tna\tna\nG1\tG2\tG3\n'));
  await explorer.button(/one in each column/).click();
  await expect(explorer.button('Remove sets.txt')).toBeVisible();
});
