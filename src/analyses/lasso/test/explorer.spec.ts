import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';
import { lacksSharedData, NO_SHARED_DATA, sharedStudy } from '../../../../test/support/shared-data';

const countIn = async (locator) => Number(/[\d,]+/.exec(await locator.innerText())[0].replace(',', ''));

test('the paper’s simulation opens on its one candidate', async ({ explorer }) => {
  await explorer.button(/Lasso paper’s simulation/).click();
  await expect(explorer.rows('groups')).toHaveText([/^yx2 x11/]);
  await explorer.tab('Pairs');
  await expect(explorer.rows('pairs')).toHaveText([/^yx2x11−1\.00.*identical/]);
  await expect(explorer.figure('weight-scatter')).toContainText('r = −1.000');
});

test('cutoffs, marks, the table and the network follow one another', async ({ page, explorer }) => {
  await explorer.button(/Planted pairs/).click();
  await explorer.waitFor(CONTROL_DONE);
  const all = await countIn(explorer.headline);

  await explorer.type('Largest genotype |r|', 0.99);
  await expect(page.locator('.kinds')).toContainText('0 identical');
  expect(await countIn(explorer.headline)).toBeLessThan(all);
  await explorer.type('Largest genotype |r|', 7);
  await expect(page.getByRole('alert')).toContainText('from 0 to 1');
  await explorer.type('Largest genotype |r|', 1);

  await explorer.tab('Pairs');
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

test.describe('real studies', () => {
  test.skip(lacksSharedData, NO_SHARED_DATA);

  test('mouse-f2 leads to every figure, and to the command’s table', async ({ page, explorer, folder }) => {
    await explorer.add(Object.values(sharedStudy('mouse-f2')));
    await expect(explorer.headline).toHaveText('60 samples · 290 variants · 5,000 genes');
    await explorer.button(/^Run/).click();
    // The page still answers while the threads work.
    await explorer.button('Dark theme').click();
    await expect(explorer.button('Light theme')).toBeVisible();
    await expect(page.getByRole('progressbar', { name: 'Fitting genes', exact: true })).toBeVisible();
    await explorer.waitFor(CONTROL_DONE);
    expect(await countIn(explorer.headline)).toBeGreaterThanOrEqual(280);

    for (const name of ['weight-trajectories', 'weight-scatter', 'expression-by-genotype', 'cross-validation']) {
      await expectExports(page, explorer, name);
    }
    await explorer.tab('Cutoffs and chance');
    for (const name of ['weight-correlation', 'non-zero-share', 'pairs-against-c1', 'pairs-against-c2']) {
      expect(await expectExports(page, explorer, name)).toMatch(/shuffled/i);
    }
    await explorer.tab('Network');
    for (const name of ['alternatives-map', 'alternative-network']) await expectExports(page, explorer, name);

    await explorer.tab('Pairs');
    await explorer.button(/^All candidates/).click();
    mustRun('lasso', { ...sharedStudy('mouse-f2'), out: folder.path('out') });
    expect(await explorer.saveTable('pairs')).toBe(folder.read('out', 'pairs.tsv'));
    await explorer.tab('Genes');
    expect(await explorer.saveTable('genes')).toBe(folder.read('out', 'genes.tsv'));
  });

  test('yri-cnv, with no supported pair, explains itself and offers its candidates', async ({ page, explorer }) => {
    await explorer.add(Object.values(sharedStudy('yri-cnv')));
    await explorer.screen('Pairs');
    await page.getByLabel('Scope').selectOption('chromosome');
    await page.getByLabel('Supported pairs only').check();
    await explorer.button('Run').click();
    await explorer.waitFor('No supported pair');
    await explorer.waitFor(CONTROL_DONE);
    await explorer.waitFor('Weights trade in pure noise too');
    await explorer.button('Show the candidates').click();
    await expect(explorer.figure('weight-scatter')).toBeVisible();
  });
});
