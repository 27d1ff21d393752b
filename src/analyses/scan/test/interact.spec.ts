import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';
import { simulatedFiles } from '../../../../test/support/studies';
import { simulateFamilies } from '../../../simulate/families';
import { times } from '../../../simulate/simulation';

test('genotype × covariate in families gives the command’s table, and names its scale', async ({
  page,
  explorer,
  folder,
}) => {
  const simulation = simulateFamilies(
    { samples: 96, variants: 200, genes: 30, sibs: 8, populations: 1, plantEvery: 2 },
    1,
  );
  const treated = times(96, (i) => i % 2);
  const [gene, calls] = [simulation.genes[1], simulation.variants[10].values];
  gene.values = gene.values.map((value, i) => value + 4 * treated[i] * calls[i]);
  const files = folder.writeAll(
    simulatedFiles({ ...simulation, covariates: [{ name: 'treated', cells: treated.map(String) }] }),
  );
  const { stderr } = mustRun('scan', { ...files, interact: 'treated', out: folder.path('out') });
  expect(stderr).toContain('uses a mixed model');
  await explorer.add(Object.values(files));
  await explorer.screen('Genotype × covariate');
  await page.getByLabel('Covariate', { exact: true }).selectOption('treated');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.waitFor('Slopes were compared on');
  for (const name of ['expression-by-group', 'gene-profile']) await expectExports(page, explorer, name);
  await explorer.tab('Genes');
  expect(await explorer.saveTable('best-variants')).toBe(folder.read('out', 'best-variants.tsv'));
});
