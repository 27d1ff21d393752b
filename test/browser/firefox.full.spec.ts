// Through Puppeteer, since Playwright drives only its own build of Firefox.
import { launch } from 'puppeteer-core';
import { findFirefox } from '../../scripts/find-browser.js';
import { simulateF2 } from '../../src/simulate/f2';
import { mustRun } from '../support/command';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { simulatedFiles } from '../support/studies';

test('in Firefox a study loads, runs, continues, and is saved as the command’s table', async ({ server, folder }) => {
  test.skip(!findFirefox() && !process.env.REQUIRE_FIREFOX, 'Firefox is not installed');
  const files = folder.writeAll(simulatedFiles(simulateF2({ samples: 60, variants: 40, genes: 80 }, 1)));
  mustRun('lasso', { ...files, out: folder.path('out') });
  const browser = await launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': folder.path() },
  });
  try {
    const page = await browser.newPage();
    const press = (label) => page.locator(`button::-p-text(${label})`).click();
    const waitFor = (text) => page.waitForFunction((wanted) => document.body.innerText.includes(wanted), {}, text);
    await page.goto(server.url);
    await (await page.waitForSelector('input[type=file]')).uploadFile(...Object.values(files));
    await press('Run the usual analyses');
    await press('Alternative eQTLs');
    await waitFor(CONTROL_DONE);
    await page.locator('#tab-groups').click();
    await page.locator('.segments button:last-child').click();
    await waitFor('Saved here');
    await page.goto('about:blank');
    await page.goto(server.url);
    await press('Continue');
    await press('TSV');
    await expect(() => expect(folder.read('groups.tsv')).toBe(folder.read('out', 'groups.tsv'))).toPass({
      timeout: 30_000,
    });
  } finally {
    await browser.close();
  }
});
