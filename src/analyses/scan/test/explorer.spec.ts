import { mustRun } from '../../../../test/support/command';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';
import { simulatedFiles } from '../../../../test/support/studies';
import { simulateF2 } from '../../../simulate/f2';

test('a scan gives the command’s table, and every figure exports', async ({ page, explorer, folder }) => {
  const files = folder.writeAll(simulatedFiles(simulateF2({ samples: 100, variants: 190, genes: 300 }, 1)));
  mustRun('scan', { ...files, out: folder.path('out') });
  await explorer.add(Object.values(files));
  await explorer.screen('Scan');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  expect(await explorer.saveTable('associations')).toBe(folder.read('out', 'associations.tsv'));

  const before = await expectExports(page, explorer, 'region');
  await explorer.button('Zoom in').click();
  expect(await expectExports(page, explorer, 'region')).not.toBe(before);
  await expectExports(page, explorer, 'gene-profile');
  await explorer.tab('QQ plot');
  await expectExports(page, explorer, 'qq-plot');
});
