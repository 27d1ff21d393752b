import { gunzipSync } from 'node:zlib';
import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';
import { simulatedFiles } from '../../../../test/support/studies';
import { simulateF2 } from '../../../simulate/f2';

test('a scan gives the command’s table, and every figure exports', async ({ page, explorer, folder }) => {
  const files = folder.writeAll(simulatedFiles(simulateF2({ samples: 100, variants: 190, genes: 300 }, 1)));
  mustRun('scan', { ...files, control: true, out: folder.path('out') });
  await explorer.add(Object.values(files));
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  const { counts, byChance } = JSON.parse(folder.read('out', 'run.json'));
  await expect(explorer.headline).toContainText(`${counts.eGenes} genes with an eQTL, at ${counts.loci} loci`);
  await explorer.waitFor(byChance);
  await explorer.button(/^All \(/).click();
  expect(await explorer.saveTable('loci')).toBe(folder.read('out', 'loci.tsv'));
  await explorer.tab('Genes');
  expect(await explorer.saveTable('best-variants')).toBe(folder.read('out', 'best-variants.tsv'));
  await explorer.tab('Associations');
  expect(await explorer.saveTable('associations')).toBe(folder.read('out', 'associations.tsv'));

  const before = await expectExports(page, explorer, 'region');
  await explorer.button('Zoom in').click();
  expect(await expectExports(page, explorer, 'region')).not.toBe(before);
  await expectExports(page, explorer, 'gene-profile');
  await explorer.tab('QQ plot');
  for (const name of ['qq-plot', 'gene-qq-plot']) await expectExports(page, explorer, name);

  await explorer.type('False discovery rate (q)', 0.001);
  mustRun('scan', { ...files, control: true, fdr: 0.001, out: folder.path('strict') });
  const strict = JSON.parse(folder.read('strict', 'run.json'));
  expect(strict.counts.eGenes).toBeLessThan(counts.eGenes);
  await expect(explorer.headline).toContainText(
    `${strict.counts.eGenes} genes with an eQTL, at ${strict.counts.loci} loci`,
  );
  await explorer.waitFor(strict.byChance);
});

test('the example of a treatment is drawn by group, and saves every test', async ({ page, explorer }) => {
  await explorer.example(/Genotype × treatment/);
  await expect(explorer.headline).toContainText(/^1[123] genes with an eQTL that depends on treatment/);
  await expectExports(page, explorer, 'expression-by-group');
  const lines = String(gunzipSync(await explorer.save(explorer.button('Save summary-stats.tsv.gz'))))
    .trim()
    .split('\n');
  expect(lines).toHaveLength(1 + 360 * 600);
});
