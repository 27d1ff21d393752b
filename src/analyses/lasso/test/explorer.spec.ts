import { CONTROL_DONE, countIn, expect, test } from '../../../../test/support/explorer';

test('the paper’s simulation opens on its one candidate', async ({ explorer }) => {
  await explorer.example(/Lasso paper’s simulation/);
  await expect(explorer.rows('groups')).toHaveText([/^yx2 x11/]);
  await explorer.tab('Lasso pairs');
  await expect(explorer.rows('pairs')).toHaveText([/^yx2x11−1\.00.*identical/]);
  await expect(explorer.figure('weight-scatter')).toContainText('r = −1.000');
});

test('cutoffs, marks, the table and the network follow one another', async ({ page, explorer }) => {
  await explorer.example(/Planted pairs/);
  await explorer.waitFor(CONTROL_DONE);
  const significant = page.locator('.headline strong').first();
  const all = await countIn(significant);

  await explorer.type('Maximum genotype |r|', 0.99);
  await expect.poll(() => countIn(significant)).toBeLessThan(all);
  await explorer.type('Maximum genotype |r|', 7);
  await expect(page.getByRole('alert')).toContainText('from 0 to 1');
  await explorer.type('Maximum genotype |r|', 1);

  await explorer.tab('Lasso pairs');
  await explorer.table('pairs').getByRole('button', { name: 'Gene', exact: true }).click();
  await expect(explorer.rows('pairs').first()).toContainText(/^SIM1c/);
  await page.getByRole('searchbox', { name: 'Search Pairs' }).fill('sim53');
  await expect(explorer.rows('pairs')).toHaveCount(1);
  await explorer.rows('pairs').click();
  await expect(explorer.figure('weight-trajectories')).toContainText('fits of SIM53');

  await explorer.tab('Cutoffs and chance');
  await explorer.figure('weight-correlation').locator('.cutoff-mark text').hover();
  await page.mouse.down();
  await page.mouse.move(300, 400, { steps: 4 });
  await page.mouse.up();
  await expect(page.getByRole('textbox', { name: 'Weight correlation (c1)' })).toHaveValue('-1');
  await explorer.type('Weight correlation (c1)', -0.5);

  await explorer.tab('Network');
  const node = page.locator('[data-node="gene:SIM117"]');
  await page.getByRole('combobox', { name: /Find a gene/ }).fill('SIM117');
  await page.keyboard.press('Enter');
  await expect(explorer.figure('weight-trajectories')).toContainText('fits of SIM117');
  await explorer.figure('alternative-network').evaluate((card) => card.scrollIntoView());
  const before = await node.boundingBox();
  await node.hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2 + 40, before.y + before.height / 2, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => Math.round((await node.boundingBox()).x - before.x)).toBe(40);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await node.boundingBox()).width).toBeGreaterThan(1.2 * before.width);
  await explorer.button(/Back to the whole study/).click();
  await expect(page.locator('[data-node^="variant:"]')).toHaveCount(0);
  await page.locator('[data-node^="group:"]').first().click();
  await expect(page.locator('[data-node^="variant:"]').first()).toBeInViewport();
  await expect(explorer.figure('weight-trajectories')).toBeVisible();
});
