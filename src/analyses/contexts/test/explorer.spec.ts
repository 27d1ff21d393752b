import { strFromU8, unzipSync } from 'fflate';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';

test('the example leads to a forest plot, the individuals, the sharing and mashr’s matrices', async ({
  page,
  explorer,
}) => {
  await explorer.example(/Four tissues/);
  await explorer.waitFor(CONTROL_DONE);
  await expect(explorer.headline).toContainText(/\d+ joint eGenes, and \d+ genes whose eQTL differs/);
  await expectExports(page, explorer, 'context-effects');
  await expectExports(page, explorer, 'contexts-by-genotype');
  await explorer.tab('Sharing');
  await expectExports(page, explorer, 'context-sharing');
  const files = unzipSync(await explorer.save(explorer.button(/matrices for mashr/)));
  expect(strFromU8(files['mash-strong-bhat.tsv'])).toMatch(/^test\tfat\theart\tliver\tmuscle\nSIM\d+\|m\d+\t/);
});
