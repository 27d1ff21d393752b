import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('the example leads from a redundant pair to its people, to every gene, and into the network', async ({
  page,
  explorer,
}) => {
  await explorer.example(/Epistasis in a cross/);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.waitFor(/interact on \d genes/);
  for (const name of ['two-loci', 'two-loci-on-ranks']) await expectExports(page, explorer, name);
  await explorer.tab('Pairs of loci');
  await expectExports(page, explorer, 'interaction-map');
  await explorer.button('Test these two against every gene').click();
  await expect(explorer.headline).toContainText(/^[67] redundant .* of m\d+ with m\d+/);
  await explorer.button('Go back to each gene’s own loci').click();
  await expect(explorer.headline).toContainText('pairs of loci');

  await explorer.screen('Alternative eQTLs');
  await page.getByLabel('Significant pairs only').check();
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.tab('Network');
  await expect(explorer.figure('alternative-network')).toContainText(/redundant/i);
});
