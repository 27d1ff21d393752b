import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('dense genotypes lead from the Lasso to fine-mapping, and on to the gene’s page', async ({ page, explorer }) => {
  await explorer.example(/Dense SNPs/);
  await explorer.waitFor(CONTROL_DONE);
  for (const name of ['region', 'set-linkage', 'set-trajectories']) {
    await expectExports(page, explorer, name);
  }
  await explorer.screen('Alternative eQTLs');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.button('Go to Fine-mapping').click();
  await explorer.tab('Network');
  expect(await expectExports(page, explorer, 'set-network')).toContain('or 3 others');
  await explorer.button(/^All about (?!this)/).click();
  await expect(page.locator('.findings')).toContainText(/Credible set 1: .*Not run/);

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
