import { expect, expectExports, test } from './explorer';
import { mustRun } from '../support/command';

const CONTROL_DONE = 'With the samples shuffled';

test('the F2 example: mRMR and the scan share a selection, and match the command', async ({
  page,
  explorer,
  folder,
}) => {
  await explorer.button(/An F2 cross/).click();
  await explorer.waitFor(CONTROL_DONE);
  await expect(explorer.figure('ifs-curve')).toContainText('Range of 20 shuffles');
  for (const name of ['peak-accuracy', 'ifs-curve', 'chosen-genes', 'confusion-matrix', 'expression-by-genotype']) {
    await expectExports(page, explorer, name);
  }
  await explorer.tab('Cis and trans');
  for (const name of ['eqtl-map', 'cis-against-trans']) await expectExports(page, explorer, name);
  await explorer.tab('Network');
  await expectExports(page, explorer, 'eqtl-network');

  await explorer.tab('eQTLs');
  await explorer.button(/^All candidates/).click();
  mustRun(['simulate', 'f2'], { out: folder.path() });
  const files = Object.fromEntries(
    ['genotypes', 'expression', 'covariates', 'variant-positions', 'gene-positions'].map((role) => [
      role,
      folder.path(`${role}.tsv`),
    ]),
  );
  for (const name of ['mrmr', 'scan']) mustRun(name, { ...files, out: folder.path(name) });
  expect(await explorer.saveTable('eqtls')).toBe(folder.read('mrmr', 'eqtls.tsv'));

  await page.getByRole('searchbox', { name: 'Search eQTLs' }).fill('m135 SIM379');
  await expect(explorer.rows('eqtls')).toHaveCount(1);
  await explorer.rows('eqtls').click();
  await expect(explorer.figure('ifs-curve')).toContainText('IFS curve of m135');
  await explorer.screen('Scan');
  await expect(explorer.figure('gene-profile')).toContainText('Manhattan plot of SIM379');
  await expect(explorer.figure('region')).toContainText('m135');
  expect(await explorer.saveTable('associations')).toBe(folder.read('scan', 'associations.tsv'));
  const before = await expectExports(page, explorer, 'region');
  await explorer.button('Zoom in').click();
  expect(await expectExports(page, explorer, 'region')).not.toBe(before);
  await expectExports(page, explorer, 'gene-profile');
  await explorer.tab('QQ plot');
  await expectExports(page, explorer, 'qq-plot');
});

test('the network example: comparison and enrichment, to exported figures', async ({ page, explorer, folder }) => {
  await explorer.button(/A regulatory network/).click();
  await explorer.waitFor(CONTROL_DONE);
  expect(await expectExports(page, explorer, 'precision-recall')).toMatch(/mRMR: 0\.\d{3}/);
  await expectExports(page, explorer, 'venn');
  const region = explorer.figure('venn').locator('[data-region="12"] text');
  await region.click();
  await expect(explorer.table('overlap').getByRole('heading')).toContainText(`${await region.textContent()} rows`);
  await expect(explorer.rows('overlap').first()).toContainText('nonoyesyes');

  await explorer.screen('Enrichment');
  await explorer.waitFor(/[1-9]\d* variants? enriched for the partners of SIM1/);
  expect(await expectExports(page, explorer, 'enrichment-network')).toContain('named gene');
  await explorer.type('Partners of', 'Apoe');
  await explorer.waitFor('The interactions have no gene named "Apoe"');
  await explorer.type('Partners of', '');
  await page.locator('.references input').setInputFiles(folder.write('mine.txt', 'SIM274\nSIM113\nSIM823\n'));
  await explorer.waitFor('enriched for the genes of mine');
});

test('dense genotypes lead from pairs to sets, and the gene page tells linked from backup', async ({
  page,
  explorer,
}) => {
  await explorer.button(/Dense SNPs/).click();
  await explorer.waitFor(CONTROL_DONE);
  for (const name of ['region', 'set-linkage', 'set-trajectories']) await expectExports(page, explorer, name);
  await explorer.screen('Pairs');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.button('Find sets instead').click();
  await explorer.tab('Network');
  expect(await expectExports(page, explorer, 'set-network')).toContain('Backup: either is enough');
  await explorer.tab('Backup pairs');
  await expectExports(page, explorer, 'saturation');
  await explorer.button(/^All about/).click();
  await expect(page.locator('.findings')).toContainText(/are linked.*Set 2.*are a backup pair.*Not run/);
  await expect(explorer.figure('region')).toContainText('backup pair');

  await explorer
    .figure('region')
    .getByRole('button', { name: /as PDF/ })
    .click();
  await page.getByLabel('Width (mm)').fill('254');
  await page.getByLabel('Height (mm)').fill('127');
  const pdf = (await explorer.save(explorer.button('Save PDF'))).toString('latin1');
  expect(/MediaBox \[0 0 ([\d.]+) ([\d.]+)/.exec(pdf).slice(1).map(Math.round)).toEqual([720, 360]);
  // An embedded font, with the table that lets its text be searched and copied.
  expect(pdf).toMatch(/\/FontFile2[^]*\/ToUnicode/);
});
