import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { restoreStorage } from '../support/browser-storage';
import { expect, test } from './explorer';

// All were saved by the explorer in format 1, and must never be written again. They hold one analysis with every
// method, whose scan was run before the study's settings changed. The storage also holds one that was cut short.
const fixture = (name) => resolve(import.meta.dirname, '../fixtures/project-1', name);

/** Each table of a zip, as its columns by name. */
function tablesIn(zip) {
  const tables = Object.entries(unzipSync(zip, { filter: ({ name }) => name.endsWith('.tsv') }));
  return tables.map(([name, bytes]) => {
    const [header, ...rows] = strFromU8(bytes)
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => line.split('\t'));
    return [name, Object.fromEntries(header.map((column, i) => [column, rows.map((cells) => cells[i])]))];
  });
}

async function expectUnchanged(page, explorer) {
  await explorer.screen('Save');
  const saved = Object.fromEntries(tablesIn(await explorer.save(explorer.button('Save everything as zip'))));
  const stored = tablesIn(readFileSync(fixture('stale-export.zip')));
  expect(stored).toHaveLength(17);
  // Later releases may add tables and columns.
  for (const [name, columns] of stored) expect(saved[name], name).toMatchObject(columns);

  for (const screen of ['Scan', 'Sets', 'mRMR', 'Compare', 'Pairs']) {
    await explorer.screen(screen);
    await expect(page.getByText('With the samples shuffled').first()).toBeVisible();
    await expect(page.getByText('changed since this result'), screen).toHaveCount(screen === 'Scan' ? 1 : 0);
  }
  await expect(page.getByRole('textbox', { name: 'Weight correlation (c1)' })).toHaveValue('-0.35');
  for (const id of ['Sym10', 'snp82', 'snp84']) {
    await expect(page.getByRole('region', { name: 'Selection' }).first()).toContainText(id);
  }
}

async function continueStored(page, description) {
  await restoreStorage(page, readFileSync(fixture('storage.json.gz')));
  await page.getByRole('listitem').filter({ hasText: description }).getByRole('button', { name: 'Continue' }).click();
}

test('an analysis that version 1 left in the browser continues unchanged', async ({ page, explorer }) => {
  await continueStored(page, '140 samples');
  await expect(explorer.rows('pairs').first()).toBeVisible();
  await expectUnchanged(page, explorer);
});

test('a run that version 1 left unfinished is carried through', async ({ page, explorer }) => {
  await continueStored(page, 'unfinished: Pairs');
  await explorer.waitFor('All candidates');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

for (const name of ['stale.alteqtl', 'stale-results.alteqtl']) {
  test(`${name}, of version 1, opens unchanged`, async ({ page, explorer }) => {
    await explorer.add(fixture(name));
    await explorer.waitFor('Save and publish');
    await expectUnchanged(page, explorer);
  });
}
