import { strFromU8, unzipSync } from 'fflate';
import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';
import { lacksSharedData, NO_SHARED_DATA, sharedStudy } from '../../../../test/support/shared-data';

test('dense genotypes lead from pairs to sets, and the gene page tells linked from backup', async ({
  page,
  explorer,
}) => {
  await explorer.button(/Dense SNPs/).click();
  await explorer.waitFor(CONTROL_DONE);
  for (const name of ['pip-track', 'region', 'set-linkage', 'set-trajectories']) {
    await expectExports(page, explorer, name);
  }
  await explorer.screen('Pairs');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.button('Find sets instead').click();
  await explorer.tab('Network');
  expect(await expectExports(page, explorer, 'set-network')).toContain('Backup: either is enough');
  await explorer.tab('Backup pairs');
  await expectExports(page, explorer, 'saturation');
  await explorer.button(/^All about/).click();
  await expect(page.locator('.findings')).toContainText(/are linked.*Set 2.*are a backup pair.*Not run/);
  await expect(explorer.figure('region')).toContainText('backup pair');

  await explorer
    .figure('region')
    .getByRole('button', { name: /as PDF/ })
    .click();
  await page.getByLabel('Width (mm)').fill('254');
  await page.getByLabel('Height (mm)').fill('127');
  const pdf = (await explorer.save(explorer.button('Save PDF'))).toString('latin1');
  expect(/MediaBox \[0 0 ([\d.]+) ([\d.]+)/.exec(pdf).slice(1).map(Math.round)).toEqual([720, 360]);
  // An embedded font, with the table that lets its text be searched and copied.
  expect(pdf).toMatch(/\/FontFile2[^]*\/ToUnicode/);
});

test('on mouse-f2, the browser’s sets are the command’s, to the byte', async ({ explorer, folder }) => {
  test.skip(lacksSharedData, NO_SHARED_DATA);
  const files = sharedStudy('mouse-f2');
  mustRun('sets', { ...files, out: folder.path('out') });
  await explorer.add(Object.values(files));
  await explorer.waitFor('60 samples');
  await explorer.screen('Sets');
  await explorer.button('Run').click();
  await explorer.waitFor('supported sets in');
  await explorer.screen('Save');
  const zip = unzipSync(await explorer.save(explorer.button('Save everything as zip')));
  for (const table of ['sets', 'set-leads', 'backups']) {
    expect(strFromU8(zip[`sets/${table}.tsv`])).toBe(folder.read('out', `${table}.tsv`));
  }
});
