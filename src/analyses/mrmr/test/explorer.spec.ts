import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('the F2 example: mRMR and the scan share a selection, and match the command', async ({
  page,
  explorer,
  folder,
}) => {
  await explorer.example(/An F2 cross/);
  await explorer.waitFor(CONTROL_DONE);
  await expect(explorer.figure('ifs-curve')).toContainText('Range of 20 shuffles');
  await explorer.tab('Genome');
  for (const name of ['peak-accuracy', 'ifs-curve', 'chosen-genes', 'confusion-matrix', 'expression-by-genotype']) {
    await expectExports(page, explorer, name);
  }
  await explorer.tab('Cis and trans');
  for (const name of ['eqtl-map', 'cis-against-trans']) await expectExports(page, explorer, name);
  await explorer.tab('Network');
  await expectExports(page, explorer, 'eqtl-network');

  await explorer.tab('eQTLs by the paper’s rule');
  await explorer.button(/^All \(/).click();
  mustRun(['simulate', 'f2'], { out: folder.path() });
  const files = Object.fromEntries(
    ['genotypes', 'expression', 'covariates', 'variant-positions', 'gene-positions'].map((role) => [
      role,
      folder.path(`${role}.tsv`),
    ]),
  );
  for (const name of ['mrmr', 'scan']) mustRun(name, { ...files, out: folder.path(name) });
  expect(await explorer.saveTable('eqtls')).toBe(folder.read('mrmr', 'eqtls.tsv'));

  await page.getByRole('searchbox', { name: 'Search eQTLs' }).fill('m135 SIM379');
  await expect(explorer.rows('eqtls')).toHaveCount(1);
  await explorer.rows('eqtls').click();
  await expect(explorer.figure('ifs-curve')).toContainText('IFS curve of m135');
  await explorer.screen('eQTL scan');
  await expect(explorer.figure('gene-profile')).toContainText('Manhattan plot of SIM379');
  await expect(explorer.figure('region')).toContainText('m135');
  await explorer.tab('Associations');
  expect(await explorer.saveTable('associations')).toBe(folder.read('scan', 'associations.tsv'));
});
