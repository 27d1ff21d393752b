import { strFromU8, unzipSync } from 'fflate';
import { correlation } from '../../src/numerics/algebra/vectors';
import { simulateTrait } from '../../src/simulate/trait';
import { expect, test } from '../support/explorer';
import { parseTsv } from '../support/shared-data';

test('one button leads to an overview, a page of panels and a methods text', async ({
  page,
  context,
  explorer,
  folder,
}) => {
  await expect(page.locator('.examples button:visible')).toHaveCount(4);
  await explorer.example(/A human cis study/);
  await explorer.waitFor('1 gene shares a cause');
  await expect(page.locator('.overview h2')).toHaveText([/^Linear scan/, /^Fine-mapping/, /^Colocalisation/]);
  await explorer.button('Open Colocalisation').click();
  const locus = explorer.figure('region');
  await expect(locus.locator('svg')).toContainText(/Credible set 1.*GWAS.*H4 [=>].*eGene threshold.*PIP.*Genes/);

  const tests = parseTsv(String(await explorer.save(explorer.button('Save these tests for LocusZoom'))));
  const matrix = parseTsv(String(await explorer.save(explorer.button('Save their LD matrix'))));
  expect(matrix.map(({ variant }) => variant)).toEqual(tests.map(({ rsid }) => rsid));
  const { variants } = simulateTrait({ samples: 300, variants: 600, genes: 20 }, 1);
  const [a, b] = [0, 7].map((row) => variants.find(({ id }) => id === tests[row].rsid));
  expect(Number(matrix[0][b.id])).toBeCloseTo(correlation(Float64Array.from(a.values), Float64Array.from(b.values)), 4);

  // A label that is edited after its figure was added changes the panel too.
  for (const name of ['region', 'gene-against-trait']) {
    await explorer.figure(name).getByRole('button', { name: /^Add/ }).click();
  }
  await locus.getByRole('button', { name: /^Edit/ }).click();
  await page.getByRole('textbox', { name: 'Title' }).fill('My locus');
  await page.getByRole('textbox', { name: /^Axis: GWAS/ }).fill('Lupus');
  await explorer.button('Done').click();

  // Another GWAS opens on its own leading finding, on this screen.
  await explorer.rows('coloc').nth(4).click();
  const gwas = variants.map(({ id }, i) => `${id}\tA\tG\t${i === 20 ? 0.2 : 0.001}\t0.02\n`).join('');
  await explorer.add(folder.write('second.tsv', `SNP\tA1\tA2\tBETA\tSE\n${gwas}`));
  await expect(explorer.headline).toContainText('second.tsv');
  await expect(explorer.rows('coloc').first()).toHaveAttribute('aria-selected', 'true');

  await explorer.button('All about this variant →').click();
  await expect(locus.locator('svg')).toContainText('Lupus');
  await explorer.add(folder.write('genes.txt', 'SIM1\nSIM2\n'));
  await expect(explorer.button('Remove genes.txt')).toBeVisible();
  await expect(locus).toBeVisible();

  await explorer.screen('Save');
  expect(String(await explorer.saveFigure('panels', 'SVG'))).toMatch(/Lupus.*>A<.*My locus.*>B<.*against the trait/);
  const methods = String(await explorer.save(explorer.button('Save the methods text')));
  expect(methods).toMatch(/^Data\.[^]*SuSiE[^]*References[^]*Giambartolomei/);
  const zip = unzipSync(await explorer.save(explorer.button('Save everything as zip')));
  expect(strFromU8(zip['methods.txt'])).toBe(methods);
  expect(strFromU8(zip['data-dictionary.tsv'])).toContain('sets/sets.tsv\tpip\tnumber\t');
  expect(zip['scan/loci.bed'].length).toBeGreaterThan(0);

  await page.evaluate(() => navigator.serviceWorker.ready);
  await context.setOffline(true);
  const [manual] = await Promise.all([
    context.waitForEvent('page'),
    page.getByRole('link', { name: 'Manual' }).click(),
  ]);
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText('Saving and publishing');
});
