import { CONTROL_DONE, expect, expectExports, test } from '../../../../test/support/explorer';
import { filesWith, gwasText, UNKNOWN_HEADINGS, variantsWith } from './gwas-study';

test('the example finds its gene, keeps its GWAS over a reload, and asks for one when it has none', async ({
  page,
  explorer,
}) => {
  await explorer.example(/A human cis study/);
  await explorer.button('Open Colocalisation').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.waitFor('Saved here');
  await page.reload();
  await expect(explorer.headline).toContainText('1 gene shares a cause');
  await expect(explorer.rows('coloc').first()).toContainText('SIM9');
  for (const name of ['region', 'gene-against-trait']) await expectExports(page, explorer, name);
  await explorer.button('Remove gwas.tsv').click();
  await explorer.waitFor('needs GWAS summary statistics');
});

test('a GWAS with unknown headings and large units is read once its columns and its prior are given', async ({
  page,
  explorer,
  folder,
}) => {
  const variants = variantsWith();
  const inLargeUnits = variants.map((row) => ({ ...row, beta: 30 * row.beta, se: 30 * row.se }));
  const { gwas, ...files } = folder.writeAll({
    ...filesWith(variants),
    gwas: gwasText(inLargeUnits, UNKNOWN_HEADINGS),
  });
  await explorer.add(Object.values(files));
  await explorer.waitFor('120 samples');
  await explorer.screen('Colocalisation');
  await page.locator('.references input[type=file]').first().setInputFiles(gwas);
  await explorer.waitFor('no column was recognised as');
  const form = page.getByRole('form', { name: 'GWAS columns' });
  const columns = { 'Variant ID': 'Name', 'Effect allele': 'Coded', 'Other allele': 'Uncoded', Beta: 'Slope' };
  for (const [label, heading] of Object.entries(columns)) await form.getByLabel(label).selectOption(heading);
  await explorer.button('Read with these columns').click();
  await expect(explorer.button('Remove gwas.tsv')).toBeVisible();
  await explorer.button('Run').click();
  await explorer.waitFor('make an SD of 1 implausible');
  await explorer.type('Prior SD on the trait', 4.5);
  await expect(explorer.headline).toContainText('1 gene shares a cause');
  await explorer.waitFor('Saved here');
  await page.reload();
  await explorer.waitFor('Effects were read from "Slope", for the allele under "Coded".');
  await explorer.screen('Save');
  const report = String(await explorer.save(explorer.button('Save the report')));
  expect(report).toMatch(/--gwas-columns \S*id=Name,effect-allele=Coded,other-allele=Uncoded,beta=Slope/);

  // Headings that are all recognised, in a file whose effects are of A2.
  const ofSecond = gwasText(inLargeUnits, { SNP: 'id', A1: 'ref', A2: 'alt', BETA: 'beta', SE: 'se' });
  await explorer.screen('Colocalisation');
  await page.locator('.references input[type=file]').last().setInputFiles(folder.write('a2.tsv', ofSecond));
  await form.getByLabel('Effect allele').selectOption('A2');
  await explorer.button('Read with these columns').click();
  await explorer.waitFor('for the allele under "A2".');
  await expect(explorer.rows('coloc').first()).toContainText('raises');
});
