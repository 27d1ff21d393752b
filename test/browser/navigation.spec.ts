import { simulateF2 } from '../../src/simulate/f2';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { simulatedFiles } from '../support/studies';

const current = (page) => page.locator('nav [aria-current]');

test('Back, Forward and reload keep the screen, the selection and a search, and no request holds them', async ({
  page,
  explorer,
  server,
}) => {
  await explorer.example(/Planted pairs/);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.tab('Lasso pairs');
  const search = page.getByRole('searchbox', { name: 'Search Pairs' });
  await search.fill('sim53');
  await expect(explorer.rows('pairs')).toHaveCount(1);
  await explorer.rows('pairs').click();
  await explorer.button(/^All about (?!this)/).click();
  await explorer.screen('Study');

  await page.goBack();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('SIM53');
  await explorer.waitFor('Saved here');
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('SIM53');
  await page.goBack();
  await expect(current(page)).toHaveText('Alternative eQTLs');
  await expect(search).toHaveValue('sim53');
  await expect(explorer.figure('weight-trajectories')).toContainText('fits of SIM53');
  await page.goForward();
  await page.goForward();
  await expect(current(page)).toHaveText('Study');
  expect(page.url()).toBe(new URL(server.url).href);
  expect(explorer.requests.join()).not.toMatch(/sim53/i);
});

test('a reopened project opens on a result, and is saved once unless it has been changed', async ({
  page,
  explorer,
  folder,
}) => {
  await explorer.example(/Planted pairs/);
  await explorer.waitFor(CONTROL_DONE);
  await explorer.screen('Save');
  const project = folder.write('a.alteqtl', await explorer.save(explorer.button('Save the project')));
  for (const copies of [1, 2]) {
    await explorer.add(project);
    await expect(explorer.rows('groups').first()).toBeVisible();
    await explorer.waitFor('Saved here');
    await explorer.type('Weight correlation (c1)', -0.7);
    await explorer.screen('Save');
    await expect(page.locator('.saved li')).toHaveCount(copies);
  }
});

test('at half a laptop’s width the header takes under a fifth of the height, and nothing is cut off', async ({
  page,
  explorer,
}) => {
  await page.setViewportSize({ width: 640, height: 800 });
  await explorer.example(/Planted pairs/);
  await explorer.waitFor('Saved here');
  expect((await page.locator('.top-bar').boundingBox()).height).toBeLessThan(140);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(640);
});

test('a setting that names a covariate which has gone can be cleared', async ({ page, explorer, folder }) => {
  await explorer.add(
    Object.values(folder.writeAll(simulatedFiles(simulateF2({ samples: 60, variants: 40, genes: 50 }, 1)))),
  );
  await page.getByRole('checkbox', { name: 'sex' }).uncheck();
  await explorer.button('Remove covariates.tsv').click();
  await expect(page.getByRole('alert')).toContainText('"Covariates left out"');
  await explorer.type('Covariates left out', '');
  await expect(page.locator('.notice')).toHaveCount(0);
});
