import { createServer } from 'node:http';
import { simulatePairs } from '../../src/simulate/pairs';
import { mustRun } from '../support/command';
import { NO_SHARED_DATA, lacksSharedData, sharedStudy } from '../support/shared-data';
import { simulatedFiles } from '../support/studies';
import { expect, expectExports, test } from './explorer';

const CONTROL_DONE = 'With the samples shuffled';
const countIn = async (locator) => Number(/[\d,]+/.exec(await locator.innerText())[0].replace(',', ''));

test('the paper’s simulation opens on its one candidate', async ({ explorer }) => {
  await explorer.button(/Lasso paper’s simulation/).click();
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
  const before = await node.boundingBox();
  await node.hover();
  await page.mouse.down();
  await page.mouse.move(before.x + before.width / 2 + 40, before.y + before.height / 2, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => Math.round((await node.boundingBox()).x - before.x)).toBe(40);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await node.boundingBox()).width).toBeGreaterThan(1.2 * before.width);
  await explorer.button('Show all').click();
  await page.locator('[data-node="gene:SIM53"]').click();
  await expect(explorer.figure('weight-trajectories')).toContainText('fits of SIM53');
});

test('Cancel, then Run, works; bad input and changed settings leave the result in place', async ({
  page,
  explorer,
  folder,
}) => {
  const files = folder.writeAll(simulatedFiles(simulatePairs({ samples: 51, variants: 139, genes: 200 }, 2)));
  await explorer.add(Object.values(files));
  await explorer.screen('Pairs');
  await explorer.type('Fits per gene (M)', 1000);
  await explorer.button('Run').click();
  await explorer.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await expect(explorer.headline).toHaveCount(0);
  await explorer.type('Fits per gene (M)', 100);
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  const headline = await explorer.headline.innerText();

  await explorer.add(folder.write('expression-2.tsv', 'id\ts01\ts02\ng1\t1.5\t2.5\ng2\t1.5\n'));
  await expect(page.getByRole('alert')).toContainText('expression-2.tsv, line 3');
  await explorer.button('Undo these changes').click();
  await explorer.screen('Pairs');
  await expect(explorer.headline).toHaveText(headline);
  await expect(page.locator('.notice')).toHaveCount(0);

  await explorer.screen('Study');
  await page.getByLabel('Transform', { exact: true }).selectOption('none');
  await explorer.screen('Pairs');
  await explorer.waitFor('The study’s settings have changed');
});

test('no request leaves the origin, and the policy would stop one, from the page or a worker', async ({
  page,
  explorer,
  server,
}) => {
  let reached = 0;
  const other = createServer((_, response) => response.end(String(++reached)));
  await new Promise((done) => other.listen(0, '127.0.0.1', done));
  const target = `http://127.0.0.1:${other.address().port}/`;
  await explorer.button(/Planted pairs/).click();
  await explorer.waitFor(CONTROL_DONE);
  await expectExports(page, explorer, 'weight-scatter');
  expect(explorer.requests.some((url) => url.includes('worker'))).toBe(true);
  expect(explorer.requests.filter((url) => !url.includes(server.url))).toEqual([]);

  const attempt = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'refused',
    );
  expect(await page.evaluate(attempt, target)).toBe('refused');
  expect(await page.workers().at(-1).evaluate(attempt, target)).toBe('refused');
  expect(reached).toBe(0);
  explorer.requests.length = 0;
  other.close();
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
    expect(await countIn(explorer.headline)).toBeGreaterThanOrEqual(400);

    for (const name of ['weight-trajectories', 'weight-scatter', 'expression-by-genotype', 'cross-validation']) {
      await expectExports(page, explorer, name);
    }
    await explorer.tab('Cutoffs and chance');
    for (const name of ['weight-correlation', 'non-zero-share', 'pairs-against-c1', 'pairs-against-c2']) {
      expect(await expectExports(page, explorer, name)).toMatch(/shuffled/i);
    }
    await explorer.tab('Network');
    await expectExports(page, explorer, 'alternative-network');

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
    await explorer.button('Run').click();
    await explorer.waitFor('No supported pair');
    await explorer.waitFor('Weights trade in pure noise too');
    await explorer.button('Show the candidates').click();
    await expect(explorer.figure('weight-scatter')).toBeVisible();
  });
});
