import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { test as base, expect } from '@playwright/test';
import { scratchFolder, serveExplorer } from '../support/command';

export { expect };

export const CONTROL_DONE = 'With the samples shuffled';

/** Chromium silently drops a page's eleventh download within a second. */
const BETWEEN_DOWNLOADS_MS = 120;

const LONG = { timeout: 150_000 };

/** The first number in an element's text. */
export const countIn = async (locator) => Number(/[\d,]+/.exec(await locator.innerText())[0].replace(',', ''));

/** What a user does, in the words of the page. */
export function explorerOn(page) {
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  async function save(control) {
    const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
    await setTimeout(BETWEEN_DOWNLOADS_MS);
    return readFileSync(await download.path());
  }
  return {
    button,
    save,
    figure: (name) => page.locator(`[data-figure="${name}"]`),
    table: (name) => page.locator(`[data-table="${name}"]`),
    rows: (name) => page.locator(`[data-table="${name}"] [role=rowgroup] [role=row]`),
    headline: page.locator('.headline h2'),
    tab: (name) => page.getByRole('tab', { name }).click(),
    /** As in a new tab: a reload would go straight back to the work. */
    async visitAfresh() {
      const address = page.url();
      await page.goto('about:blank');
      await page.goto(address);
    },
    /** By its label in the top bar, whose menu is opened first if it is in one. */
    async screen(name) {
      const bar = page.getByRole('navigation');
      const item = bar.locator('li button').filter({ has: page.getByText(name, { exact: true }) });
      await bar.getByRole('button', { name: name === 'Study' ? name : 'Save', exact: true }).waitFor();
      if ((await item.count()) === 0) return bar.getByRole('button', { name, exact: true }).click();
      await item.locator('xpath=ancestor::div[1]/button').click();
      return item.click();
    },
    /** Opens an example of the first screen, wherever it is. */
    async example(title) {
      await page.locator('.more-examples').evaluate((more) => (more.open = true));
      await page
        .locator('.examples button')
        .filter({ has: page.getByText(title) })
        .click();
    },
    add: (files) => page.locator('input[type=file]').first().setInputFiles(files),
    waitFor: (text) => expect(page.getByText(text).first()).toBeVisible(LONG),
    async type(label, value) {
      await page.getByRole('textbox', { name: label, exact: true }).fill(String(value));
      await page.keyboard.press('Enter');
    },
    /** In a list of the settings, which is unfolded first. */
    async choose(label, value) {
      const list = page.getByLabel(label, { exact: true });
      await list.evaluate((element) => element.closest('details')?.setAttribute('open', ''));
      await list.selectOption(value);
    },
    saveTable: async (name) =>
      String(await save(page.locator(`[data-table="${name}"]`).getByRole('button', { name: /as TSV$/ }))),
    saveFigure: (name, format) =>
      save(page.locator(`[data-figure="${name}"]`).getByRole('button', { name: new RegExp(`as ${format}$`) })),
  };
}

/** Every test also fails on an error in the page, or on a request to another origin. */
export const test = base.extend({
  server: [
    async ({}, provide) => {
      const server = await serveExplorer();
      await provide(server);
      server.stop();
    },
    { scope: 'worker' },
  ],
  folder: async ({}, provide) => {
    const folder = scratchFolder();
    await provide(folder);
    folder.remove();
  },
  explorer: async ({ page, context, server }, provide) => {
    const requests = [];
    const errors = [];
    context.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(server.url);
    await page.getByRole('main').waitFor();
    const explorer = { ...explorerOn(page), requests };
    await provide(explorer);
    expect(errors).toEqual([]);
    expect(
      requests.filter((url) => !url.replace(/^blob:/, '').startsWith(server.url) && !url.startsWith('data:')),
    ).toEqual([]);
  },
});

/** Checks that a figure is on screen, and exports as a self-contained SVG and a large PNG. */
export async function expectExports(page, explorer, name) {
  await expect(explorer.figure(name).locator('svg text').first()).toBeAttached();
  const svg = String(await explorer.saveFigure(name, 'SVG'));
  expect(
    await page.evaluate(
      (text) => new DOMParser().parseFromString(text, 'image/svg+xml').querySelector('parsererror')?.textContent,
      svg,
    ),
  ).toBeUndefined();
  expect(svg).not.toMatch(/NaN|Infinity|undefined|var\(|href=|<script/);
  const png = await explorer.saveFigure(name, 'PNG');
  expect(png.subarray(1, 4).toString()).toBe('PNG');
  expect(png.readUInt32BE(16)).toBeGreaterThan(1100);
  expect(png.subarray(37, 41).toString()).toBe('pHYs');
  expect(png.readUInt32BE(50)).toBe(crc32(png.subarray(37, 50)));
  expect(Math.round(png.readUInt32BE(41) * 0.0254)).toBe(384);
  return svg;
}
