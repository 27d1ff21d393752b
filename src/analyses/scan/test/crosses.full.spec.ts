import { twoFounders } from '../../../../test/support/crosses';
import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';
import { simulatedFiles } from '../../../../test/support/studies';
import { randomStream } from '../../../numerics/statistics/random';
import { withNoise } from '../../../simulate/simulation';

test('the example of eight founders shows founder effects, and its bad sample can be left out', async ({
  page,
  explorer,
}) => {
  await explorer.example('Eight founders');
  await explorer.waitFor(CONTROL_DONE);
  await expectExports(page, explorer, 'founder-effects');
  await explorer.screen('Traits');
  await explorer.button('Run').click();
  await expect(explorer.figure('expression-by-genotype')).toContainText('glucose');
  await expect(explorer.figure('founder-effects')).toContainText('glucose');
  await explorer.screen('Study');
  await expectExports(page, explorer, 'crossovers');
  await explorer.button('Leave out 1 outlier').click();
  await expect(explorer.headline).toContainText('239 samples');
  await expect(explorer.button(/^Leave out \d/)).toHaveCount(0);
});

test('a plain matrix of an F2 is offered mapping between its markers, which outlasts a reload', async ({
  page,
  explorer,
  folder,
}) => {
  const random = randomStream(['offer']);
  const { map, variants, alleleAt } = twoFounders('f2', { samples: 200, chromosomes: 3, spacing: 20 }, random);
  const values = withNoise(alleleAt({ chromosome: 1, centimorgans: map[0].centimorgans + 30 }), 0.6, random);
  const genes = [{ id: 'between', values, place: variants[1].place }];
  await explorer.add(Object.values(folder.writeAll(simulatedFiles({ variants, genes, truth: [] }))));
  await expect(explorer.headline).toContainText('12 variants');
  await expect(explorer.button('Map between the markers')).toBeDisabled();
  await page.getByLabel('cM per Mb', { exact: true }).fill('0.5');
  await explorer.button('Map between the markers').click();
  await expect(explorer.headline).toContainText('12 markers · 183 positions');
  await explorer.waitFor('Saved here');
  await page.reload();
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await expect(explorer.rows('loci').first()).toContainText('c1.loc');
});
