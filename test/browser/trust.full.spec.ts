// The Study screen says what it did to a study, and offers what it will not do unasked.
import { simulateF2 } from '../../src/simulate/f2';
import { CONTROL_DONE, expect, expectExports, test } from '../support/explorer';
import { simulationTables } from '../../src/simulate/simulation';
import { tsvOf } from '../../src/formats/writing/table';

test('a swap is found in raw counts, mended in a click and restored; and PCs are offered', async ({
  page,
  explorer,
  folder,
}) => {
  const simulation = simulateF2({ samples: 100, variants: 190, genes: 1000 }, 1);
  for (const gene of simulation.genes) {
    const [first, second, ...rest] = gene.values.map((value, i) => Math.round((1 + (i % 5)) * 100 * 1.3 ** value));
    gene.values = [second, first, ...rest];
  }
  await explorer.add(
    simulationTables(simulation).map((table) => folder.write(`${table.name}.tsv`, [...tsvOf(table)].join(''))),
  );
  await explorer.waitFor('so it is scaled by TMM');
  await expect(explorer.rows('samples')).toHaveCount(2);
  await explorer.button('Re-pair 2 samples').click();
  await explorer.waitFor('no sample’s expression clearly fits');
  await explorer.button('Go back to the samples as given').click();
  await explorer.button('Leave out 2 samples').click();
  await expect(explorer.headline).toContainText('98 samples');
  await explorer.button('Find the best number of PCs').click();
  for (const name of ['kinship', 'library-sizes', 'expression-pcs']) await expectExports(page, explorer, name);
  await expect(explorer.button(/^Us(e|ing) .* PCs?$/)).toBeVisible();
});

test('relatives get a mixed model, until it is turned off', async ({ explorer }) => {
  await explorer.example(/Related samples/);
  await explorer.waitFor(CONTROL_DONE);
  await expect(explorer.headline).toContainText(/^[23]\d genes with an eQTL/);
  await explorer.screen('Study');
  await explorer.waitFor('Every method uses a mixed model');
  await explorer.choose('Relatedness', 'ignore');
  await explorer.waitFor('taken as unrelated');
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await explorer.waitFor('Before trusting trans loci');
});
