import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { mustRun } from '../support/command';
import { CLEAN, fixturePath } from '../support/saved-study';
import { tsv } from '../support/studies';
import { expect, expectExports, test } from '../support/explorer';

const SIZES = '42 samples · 24 variants · 8 genes';
const samples = CLEAN.expression[0].slice(1);
const sheet = tsv([['sample', 'sex', 'batch'], ...samples.map((name, i) => [name, i % 2 ? 'male' : 'female', i % 3])]);
const roleOf = (page, name) => page.getByRole('combobox', { name: `Role of ${name}` });

test('bgzip is read past its first block, when the files are dropped on the page', async ({ page, explorer }) => {
  const files = ['bcftools.vcf.gz', 'expression.bed.gz'].map((name) => ({
    name,
    bytes: [...readFileSync(fixturePath(name))],
  }));
  // bcftools ends a block after the header, so every record lies beyond the first.
  const vcf = Buffer.from(files[0].bytes);
  expect(String(gunzipSync(vcf.subarray(0, vcf.readUInt16LE(16) + 1)))).not.toContain('rs1');
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of given) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(explorer.headline).toHaveText(SIZES);
});

test('a PLINK set waits for its companions, and a workbook opens', async ({ page, explorer }) => {
  await explorer.add(['plink1.bed', 'expression.tsv'].map(fixturePath));
  await expect(page.getByRole('alert')).toContainText('needs "plink1.bim" beside it');
  await explorer.add(['plink1.bim', 'plink1.fam'].map(fixturePath));
  await expect(explorer.headline).toHaveText(SIZES);
  await explorer.add(fixturePath('genotypes.xlsx'));
  await explorer.button('It replaces the genotypes').click();
  await explorer.waitFor('Table in a workbook · 24 × 42');
  await expect(page.locator('.files')).not.toContainText('plink1');
});

test('roles are worked out from content and IDs, and can be corrected', async ({ page, explorer, folder }) => {
  const intervals = CLEAN.variantPositions.map((cells, i) => [...cells, i ? Number(cells[2]) + 50 : 'end']);
  const contents = [
    tsv(CLEAN.genotypes),
    gzipSync(tsv(CLEAN.expression)),
    tsv(intervals),
    tsv(CLEAN.genePositions),
    sheet,
  ];
  await explorer.add(contents.map((content, i) => folder.write(`${i}.dat`, content)));
  await expect(explorer.headline).toHaveText(SIZES);
  for (const [i, role] of ['genotypes', 'expression', 'variantPositions', 'genePositions', 'covariates'].entries()) {
    await expect(roleOf(page, `${i}.dat`)).toHaveValue(role);
  }
  await explorer.button('Preview 4.dat').click();
  await expect(page.locator('.preview')).toContainText('female');
  await explorer.waitFor('Adjusted for "sex", "batch"');
  await roleOf(page, '4.dat').selectOption('Not used');
  await expect(page.getByText('Adjusted for')).toHaveCount(0);
});

test('covariates, components and a subset give the command’s table', async ({ page, explorer, folder }) => {
  const files = {
    genotypes: fixturePath('bcftools.vcf.gz'),
    expression: fixturePath('expression.bed.gz'),
    covariates: folder.write('sheet.txt', sheet),
  };
  await explorer.add(Object.values(files));
  for (const name of ['expression-components', 'genotypes-components', 'missing-calls']) {
    await expectExports(page, explorer, name);
  }
  await expect(explorer.figure('expression-components').locator('svg')).toContainText('sex female');
  await expect(explorer.figure('allele-frequencies')).toContainText('calls coded 0 / 1 / 2');

  await page.getByLabel('Kind of batch').selectOption('category');
  await explorer.type('Genotype PCs', 1);
  await page.getByLabel('Subset').selectOption('sex = male');
  await expect(explorer.headline).toContainText('21 samples');
  await explorer.waitFor('Adjusted for "batch", "genotype PC1"');
  await explorer.screen('Alternative eQTLs');
  await explorer.button('Run').click();
  await explorer.button(/^All \(/).click();
  mustRun('lasso', { ...files, categorical: 'batch', genotypePcs: 1, subset: 'sex=male', out: folder.path('out') });
  await explorer.tab('Lasso pairs');
  expect(await explorer.saveTable('pairs')).toBe(folder.read('out', 'pairs.tsv'));
  expect(folder.read('out', 'pairs.tsv')).toMatch(/\tcis\tcis\tG\tG\t/);
});
