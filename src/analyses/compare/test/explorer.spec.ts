import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('the network example: the comparison, to exported figures', async ({ page, explorer }) => {
  await explorer.button(/A regulatory network/).click();
  await explorer.waitFor(CONTROL_DONE);
  expect(await expectExports(page, explorer, 'precision-recall')).toMatch(/mRMR: 0\.\d{3}/);
  await expectExports(page, explorer, 'venn');
  const region = explorer.figure('venn').locator('[data-region="12"] text');
  await region.click();
  await expect(explorer.table('overlap').getByRole('heading')).toContainText(`${await region.textContent()} rows`);
  await expect(explorer.rows('overlap').first()).toContainText('nonoyesyes');
});
