import { analysisNamed, METHODS } from '../../src/analyses';
import { PROJECT_VERSION } from '../../src/project/schema';
import { dumpStorage, restoreStorage, storesIn } from '../support/browser-storage';
import { CONTROL_DONE, expect, test } from '../support/explorer';
import { fixture, STALE_SCAN, tablesIn, version1Path, version1Tables } from '../support/projects';

// The fixtures hold one analysis with every method of version 1, whose scan was run before the study's settings
// changed. The storage also holds one that was cut short.
const TABLES = version1Tables('stale-export.zip');
const STORED = METHODS.filter(({ name }) => Object.keys(TABLES).some((table) => table.startsWith(`${name}/`)));

async function expectUnchanged(page, explorer) {
  await explorer.screen('Save');
  expect(tablesIn(await explorer.save(explorer.button('Save everything as zip')))).toMatchObject(TABLES);

  for (const { name, label, command } of STORED) {
    await explorer.screen(command ? 'eQTL scan' : label);
    if (command) await page.getByLabel('Model').selectOption(name);
    await expect(page.getByText(CONTROL_DONE).first()).toBeVisible();
    await expect(page.getByText('changed since this result'), label).toHaveCount(command ? 1 : 0);
  }
  await explorer.screen('Alternative eQTLs');
  await expect(page.getByRole('textbox', { name: 'Weight correlation (c1)' })).toHaveValue('-0.35');
  for (const id of ['Sym10', 'snp82', 'snp84']) {
    await expect(page.getByRole('region', { name: 'Selection' }).first()).toContainText(id);
  }
}

const continueWith = (page, description) =>
  page.getByRole('listitem').filter({ hasText: description }).getByRole('button', { name: 'Continue' }).click();

async function continueStored(page, description) {
  await restoreStorage(page, fixture('storage.json.gz'));
  await continueWith(page, description);
}

test('an analysis that version 1 left in the browser continues unchanged', async ({ page, explorer }) => {
  await continueStored(page, '140 samples');
  await expect(explorer.rows('groups').first()).toBeVisible();
  await expectUnchanged(page, explorer);
});

test('once continued, it is stored in the present version, and continues again', async ({ page, explorer }) => {
  const before = storesIn(fixture('storage.json.gz'));
  const [id] = before.heads.find(([, head]) => head.sizes.samples === 140);
  const own = ({ records }) => records.filter(([key]) => key[0] === id).map(([key]) => String(key));
  const others = ({ heads, records }) => [
    heads.filter(([key]) => key !== id),
    records.filter(([key]) => key[0] !== id),
  ];
  await continueStored(page, '140 samples');
  await explorer.waitFor('Saved here');

  const after = storesIn(await dumpStorage(page));
  expect(new Map(after.heads).get(id).version).toBe(PROJECT_VERSION);
  expect(own(after).filter((key) => own(before).includes(key))).toEqual([]);
  expect(others(after)).toEqual(others(before));

  await explorer.visitAfresh();
  await continueWith(page, '140 samples');
  await expect(explorer.rows('groups').first()).toBeVisible();
  await expectUnchanged(page, explorer);
});

test('a run that version 1 left unfinished is carried through', async ({ page, explorer }) => {
  await continueStored(page, 'unfinished: Alternative eQTLs');
  await explorer.waitFor(/^All \(/);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

for (const name of ['stale.alteqtl', 'stale-results.alteqtl']) {
  test(`${name}, of version 1, opens unchanged`, async ({ page, explorer }) => {
    await explorer.add(version1Path(name));
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(analysisNamed(STALE_SCAN).title);
    await explorer.screen('Save');
    await expectUnchanged(page, explorer);
  });
}
