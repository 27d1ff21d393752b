import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('the example leads to the regulator, to the locus’s page, and back by its place', async ({
  page,
  explorer,
  folder,
}) => {
  await explorer.example(/A hotspot and its regulator/);
  await explorer.waitFor(CONTROL_DONE);
  await expect(explorer.rows('regulators').first()).toContainText('REGULATOR');
  await expectExports(page, explorer, 'hotspot-counts');
  await explorer.button('All about this variant →').click();
  await expect(page.locator('.findings')).toContainText(/Candidate regulators.*REGULATOR/);
  await page
    .locator('.references input[type=file]')
    .setInputFiles(folder.write('sets.gmt', 'targets\t\tSIM5\tSIM6\tSIM7\tSIM8\tSIM9\tSIM105\n'));
  await expect(page.locator('.findings')).toContainText(/of the 6 in the genes of targets are among/);

  const find = page.getByRole('combobox', { name: 'Go to a name or a place' });
  for (const [typed, heading] of [
    ['sim1', /^SIM1 /],
    ['m16', /^m16 /],
    ['chr2:13Mb', /^m32 /],
  ]) {
    await find.fill(typed);
    await find.press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(heading);
  }
});
