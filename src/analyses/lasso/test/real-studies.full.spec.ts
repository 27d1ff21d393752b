import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, countIn, expect, expectExports, test } from '../../../../test/support/explorer';
import { holdUnits } from '../../../../test/support/hold';
import { lacksSharedData, NO_SHARED_DATA, sharedStudy } from '../../../../test/support/shared-data';
import { lassoTask } from '../task';

test.skip(lacksSharedData, NO_SHARED_DATA);

test('mouse-f2 leads to every figure, and to the command’s table', async ({ page, explorer, folder }) => {
  await explorer.add(Object.values(sharedStudy('mouse-f2')));
  await expect(explorer.headline).toHaveText('60 samples · 290 variants · 5,000 genes');
  const hold = await holdUnits(page, lassoTask);
  await explorer.screen('Alternative eQTLs');
  await explorer.button('Run').click();
  // The page still answers while the run is under way.
  await explorer.button('Dark theme').click();
  await expect(explorer.button('Light theme')).toBeVisible();
  // The trial that forecasts the run's time fits some genes first.
  const progress = page.getByRole('progressbar', { name: 'Fitting genes', exact: true });
  await expect.poll(() => hold.pass().then(() => progress.isVisible()), { intervals: [100] }).toBe(true);
  await hold.release();
  await explorer.waitFor(CONTROL_DONE);
  expect(await countIn(page.locator('.headline strong').first())).toBeGreaterThanOrEqual(280);

  for (const name of ['weight-trajectories', 'weight-scatter', 'expression-by-genotype', 'cross-validation']) {
    await expectExports(page, explorer, name);
  }
  await explorer.tab('Cutoffs and chance');
  for (const name of ['weight-correlation', 'non-zero-share', 'pairs-against-c1', 'pairs-against-c2']) {
    expect(await expectExports(page, explorer, name)).toMatch(/shuffled/i);
  }
  await explorer.tab('Network');
  for (const name of ['alternatives-map', 'alternative-network']) await expectExports(page, explorer, name);

  await explorer.tab('Lasso pairs');
  await explorer.button(/^All \(/).click();
  mustRun('lasso', { ...sharedStudy('mouse-f2'), out: folder.path('out') });
  expect(await explorer.saveTable('pairs')).toBe(folder.read('out', 'pairs.tsv'));
  await explorer.tab('Genes');
  expect(await explorer.saveTable('genes')).toBe(folder.read('out', 'genes.tsv'));
});

test('yri-cnv, with no supported pair, explains itself and offers its candidates', async ({ page, explorer }) => {
  await explorer.add(Object.values(sharedStudy('yri-cnv')));
  await explorer.screen('Alternative eQTLs');
  await page.getByLabel('Variants tested').selectOption('chromosome');
  await page.getByLabel('Significant pairs only').check();
  await explorer.button('Run').click();
  await explorer.waitFor('0 significant pairs');
  await explorer.waitFor(CONTROL_DONE);
  await explorer.waitFor('Weights trade in pure noise as well');
  await explorer.button('Show them all').click();
  await expect(explorer.figure('weight-scatter')).toBeVisible();
});
