import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('the example leads from a trait to its gene, and a gene’s page to the mediators of its trans locus', async ({
  page,
  explorer,
}) => {
  await explorer.example('From a trait to its gene');
  await explorer.waitFor(CONTROL_DONE);
  const selection = page.getByRole('region', { name: 'Selection' });
  await expect(selection).toContainText(/cholesterol at chr3.*The causal model fits SIM151 best/s);
  await expectExports(page, explorer, 'mediation-scan');
  await expectExports(page, explorer, 'target-by-mediator');
  expect(await explorer.saveTable('trait-genes')).toMatch(/\ncholesterol\t1\tSIM151\tNA\tin the interval\t/);
  await explorer.tab('Network');
  await expect(page.locator('[data-link*="SIM151"]')).toHaveCount(2);

  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await expect(explorer.headline).toContainText('with an eQTL');
  await page.getByRole('combobox', { name: 'Go to a name or a place' }).fill('SIM8');
  await page.keyboard.press('Enter');
  await explorer.button('Find its mediators').first().click();
  await expect(explorer.headline).toContainText(/SIM8 has a LOD of .* at chr3/);
  await expect(explorer.rows('mediation').first()).toBeVisible();
});
