import { readdirSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { COMMANDS } from '../../src/analyses';
import { mustRun } from '../support/command';
import { expect, test } from '../support/explorer';
import { lacksSharedData, NO_SHARED_DATA, readTsv, sharedStudy } from '../support/shared-data';

/** Every tenth gene of mouse-f2, so that the analyses and their reruns take seconds. */
const STEP = 10;

for (const { name, label, needs, reference } of COMMANDS.filter(
  (analysis) => analysis.reference !== 'gwas' && !analysis.takesAllContexts && !analysis.takesTraits,
)) {
  test(`${label}: on mouse-f2 the tables are the command’s to the byte, and a rerun draws under each tab`, async ({
    page,
    explorer,
    folder,
  }) => {
    test.skip(lacksSharedData, NO_SHARED_DATA);
    const files = sharedStudy('mouse-f2');
    const genes = readTsv(files.expression)
      .map((row) => row.id)
      .filter((_, i) => i % STEP === 0);
    const listed = reference === 'interactions' && {
      interactions: folder.write(
        'sets.gmt',
        [0, 1, 2].map((set) => [`set${set}`, '', ...genes.slice(100 * set, 100 * set + 100)].join('\t')).join('\n'),
      ),
    };
    mustRun(name, { ...files, ...listed, genes: genes.join(), out: folder.path('out') });
    await explorer.add(Object.values({ ...files, ...listed }));
    await explorer.waitFor('60 samples');
    await page.getByText('Filters', { exact: true }).click();
    await explorer.type('Only these genes', genes.join());
    await explorer.waitFor('500 genes');
    await explorer.screen(label);

    async function run() {
      const took = page.locator('[data-seconds]');
      const before = (await took.count()) > 0 ? await took.getAttribute('data-seconds') : 'none';
      await explorer.button('Run').click();
      await expect(page.locator(`[data-seconds]:not([data-seconds="${before}"])`)).toBeVisible({ timeout: 100_000 });
    }
    await run();
    await explorer.screen('Save');
    const zip = unzipSync(await explorer.save(explorer.button('Save everything as zip')));
    const tables = readdirSync(folder.path('out')).filter((file) => file.endsWith('.tsv'));
    expect(tables.length).toBeGreaterThan(1);
    for (const table of tables) {
      const saved = zip[`${name}/${table}`] ?? zip[`${needs?.name}/${table}`];
      expect(saved && strFromU8(saved), table).toBe(folder.read('out', table));
    }

    await explorer.screen(label);
    await page.getByText('Settings', { exact: true }).click();
    const tabs = page.getByRole('tab');
    for (let tab = 0; tab < Math.max(1, await tabs.count()); tab++) {
      if ((await tabs.count()) > 0) await tabs.nth(tab).click();
      await page.getByRole('textbox', { name: 'Seed', exact: true }).fill(String(tab + 2));
      await run();
      await expect(page.locator('main').locator('svg text, [role=row]').first()).toBeAttached();
      await expect(page.locator('.notice.error')).toHaveCount(0);
    }
  });
}
