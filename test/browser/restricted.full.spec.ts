// The explorer where the browser withholds something: on plain http that is not localhost, and without WebAssembly.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import sirv from 'sirv';
import { findBrowser } from '../../scripts/find-browser.js';
import { simulateF2 } from '../../src/simulate/f2';
import { CONTROL_DONE, expect, explorerOn, test } from '../support/explorer';
import { simulatedFiles } from '../support/studies';

const HOST = 'lab.test';

test.use({
  launchOptions: {
    executablePath: findBrowser(),
    args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, '--no-proxy-server'],
  },
});

/** A real drag, since only files from outside the page have handles. */
async function dragIn(page, files) {
  const devTools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devTools.send('Input.dispatchDragEvent', {
      type,
      x: 400,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

test('on plain http, dropped files load, run and are kept, and two tabs do not spoil each other’s work', async ({
  page,
  context,
  folder,
}) => {
  const host = createServer(sirv(resolve(import.meta.dirname, '../../dist/explorer'))).listen(0, '127.0.0.1');
  await once(host, 'listening');
  try {
    const errors = [];
    context.on('weberror', (error) => errors.push(error.error().message));
    await page.goto(`http://${HOST}:${host.address().port}/`);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    const explorer = explorerOn(page);
    await page.getByRole('main').waitFor();
    const files = simulatedFiles(simulateF2({ samples: 60, variants: 40, genes: 80 }, 1));
    await dragIn(page, Object.values(folder.writeAll(files)));
    await expect(explorer.headline).toContainText('60 samples');
    await explorer.screen('eQTL scan');
    await explorer.button('Run').click();
    await explorer.waitFor(CONTROL_DONE);
    await explorer.waitFor('Saved here');

    // Here no lock can keep a second tab from opening the same analysis.
    const otherPage = await context.newPage();
    await otherPage.goto(page.url());
    await explorerOn(otherPage).button('Continue').click();
    const cutoffs = [
      { tab: page, fdr: 0.02 },
      { tab: otherPage, fdr: 0.01 },
    ];
    for (const { tab, fdr } of cutoffs) {
      await explorerOn(tab).type('False discovery rate (q)', fdr);
      await expect(explorerOn(tab).headline).toContainText(`q ≤ ${fdr}`);
      await explorerOn(tab).waitFor('Saved here');
    }
    for (const { tab, fdr } of cutoffs) {
      await tab.reload();
      await expect(explorerOn(tab).headline).toContainText(`q ≤ ${fdr}`);
    }
    await explorer.screen('Save');
    expect(String(await explorer.save(explorer.button('Save the report')))).toContain('alteqtl scan');
    expect(errors).toEqual([]);
  } finally {
    host.close().closeAllConnections();
  }
});

test('without WebAssembly, the page says so and what to do', async ({ page, explorer }) => {
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('WebAssembly, which this browser lacks or has turned off');
  await explorer.waitFor('Use a recent Chrome');
});
