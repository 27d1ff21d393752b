import AxeBuilder from '@axe-core/playwright';
import { ANALYSES } from '../../src/analyses';
import { simulatePairs } from '../../src/simulate/pairs';
import { everyResult } from '../support/every-result';
import { expect, test } from '../support/explorer';
import { written } from '../support/projects';
import { simulatedFiles } from '../support/studies';

for (const theme of ['light', 'dark']) {
  test(`axe finds nothing serious on any screen in the ${theme} theme`, async ({ page, explorer, folder }) => {
    const found = [];
    async function check(where) {
      await expect(page.getByText(/…$/).and(page.locator('p.muted'))).toHaveCount(0);
      // The explorer has no frames, so axe need not open a second page to join their results.
      const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
      const { violations } = await axe.analyze();
      for (const { id, impact, nodes } of violations) {
        if (['serious', 'critical'].includes(impact)) found.push(`${where}: ${id}: ${nodes[0].html.slice(0, 150)}`);
      }
    }
    await page.emulateMedia({ colorScheme: theme });
    await check('start');
    await explorer.add(folder.write('all.alteqtl', await written(await everyResult())));
    await explorer.button('Find eQTLs').click();
    await check('a menu');
    await page.keyboard.press('Escape');
    const listed = ANALYSES.filter(({ isUnlisted }) => !isUnlisted).map(({ label }) => label);
    for (const screen of ['Study', 'Overview', ...listed, 'Gene', 'Variant', 'Save']) {
      await explorer.screen(screen);
      if (screen === 'Variant') {
        await page.getByRole('combobox', { name: 'Go to a name or a place' }).fill('m20');
        await page.keyboard.press('Enter');
      }
      if (screen === 'Gene') await explorer.figure('region').getByRole('button', { name: /^Add/ }).click();
      await check(screen);
      for (const tab of (await page.getByRole('tab').all()).slice(1)) {
        await tab.click();
        await check(`${screen}, ${await tab.innerText()}`);
      }
    }
    await page
      .getByRole('button', { name: /as PDF/ })
      .first()
      .click();
    await check('the PDF dialog');
    await page.goto(new URL('manual/methods.html', page.url()).href);
    await check('the manual');
    expect(found).toEqual([]);
  });
}

test('the main job can be done by keyboard', async ({ page, explorer, folder }) => {
  async function tabTo(target) {
    await target.waitFor();
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(150);
      await page.keyboard.press('Tab');
    }
  }
  async function press(target, event) {
    const happened = event && page.waitForEvent(event);
    await tabTo(target);
    await page.keyboard.press('Enter');
    return happened;
  }

  const files = folder.writeAll(simulatedFiles(simulatePairs({ samples: 51, variants: 70, genes: 80 }, 2)));
  await (await press(explorer.button('Choose files'), 'filechooser')).setFiles(Object.values(files));
  await press(explorer.button('Run the usual analyses'));
  await press(explorer.button('Open Alternative eQTLs'));
  await explorer.waitFor('With the samples shuffled');
  await tabTo(page.getByRole('slider', { name: /c1/ }));
  await page.keyboard.press('ArrowLeft');
  await expect(page.getByRole('textbox', { name: 'Weight correlation (c1)' })).toHaveValue('-0.51');
  await tabTo(page.getByRole('grid', { name: 'Groups' }));
  await page.keyboard.press('ArrowDown');
  await expect(explorer.rows('groups').nth(1)).toHaveAttribute('aria-selected', 'true');
  const download = await press(explorer.figure('weight-scatter').getByRole('button', { name: /as SVG/ }), 'download');
  expect(download.suggestedFilename()).toBe('weight-scatter.svg');
  await tabTo(page.getByRole('tab', { name: 'Groups' }));
  for (let step = 0; step < 3; step++) await page.keyboard.press('ArrowRight');
  await expect(explorer.figure('weight-correlation')).toBeVisible();
});
