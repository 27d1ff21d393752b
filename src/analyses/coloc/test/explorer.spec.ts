import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('the example finds its gene, keeps its GWAS over a reload, and asks for one when it has none', async ({
  page,
  explorer,
}) => {
  await explorer.button(/A GWAS beside/).click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.waitFor('Saved here');
  await page.reload();
  await expect(explorer.headline).toContainText('1 gene shares a cause');
  await expect(explorer.rows('coloc').first()).toContainText('SIM9');
  for (const name of ['stacked-regions', 'gene-against-trait']) await expectExports(page, explorer, name);
  await explorer.button('Remove gwas.tsv').click();
  await explorer.waitFor('needs GWAS summary statistics');
});
