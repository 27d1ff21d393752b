import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('a simulated network: the comparison, to exported figures', async ({ page, explorer, folder }) => {
  mustRun(['simulate', 'network'], { genes: 150, out: folder.path() });
  await explorer.add(
    ['genotypes', 'expression', 'variant-positions', 'gene-positions', 'truth'].map((name) =>
      folder.path(`${name}.tsv`),
    ),
  );
  await explorer.waitFor('Truth table, for');
  await explorer.screen('Compare methods');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  expect(await expectExports(page, explorer, 'precision-recall')).toMatch(/mRMR: 0\.\d{3}/);
  await expectExports(page, explorer, 'venn');
  const region = explorer.figure('venn').locator('[data-region="12"] text');
  await region.click();
  await expect(explorer.table('overlap').getByRole('heading')).toContainText(`${await region.textContent()} rows`);
  await expect(explorer.rows('overlap').first()).toContainText('nonoyesyes');
});
