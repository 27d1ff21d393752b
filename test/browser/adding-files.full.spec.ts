import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from '../support/explorer';
import { simulateF2 } from '../../src/simulate/f2';
import { fixturePath } from '../support/saved-study';
import { fixtureAt, simulatedFiles, tsv } from '../support/studies';

const FILES = simulatedFiles(simulateF2({ samples: 60, variants: 40, genes: 200 }, 1));
const SIZES = '60 samples · 40 variants · 200 genes';
const rowsIn = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
const [HEADER, ...GENES] = rowsIn(FILES.expression);

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (given) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of given) transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

async function scanned(explorer, folder, files = FILES) {
  const paths = Object.values(folder.writeAll(files));
  await explorer.add(paths);
  await expect(explorer.headline).toHaveText(SIZES);
  await explorer.screen('eQTL scan');
  await explorer.button('Run').click();
  await explorer.waitFor('With the samples shuffled');
  return paths;
}

async function expectCurrentScan(page, explorer) {
  await explorer.screen('eQTL scan');
  await expect(explorer.headline).toContainText('with an eQTL');
  await expect(page.locator('.notice')).toHaveCount(0);
}

test('a second matrix is asked about, and any answer can be undone', async ({ page, explorer, folder }) => {
  await scanned(explorer, folder, { genotypes: FILES.genotypes, expression: FILES.expression });
  const components = tsv([HEADER, ...GENES.slice(0, 5).map((cells, i) => [`PC${i + 1}`, ...cells.slice(1)])]);
  await explorer.add(folder.write('expression_PCs.tsv', components));
  await explorer.waitFor('The study already has expression');
  await expect(explorer.headline).toHaveText(SIZES);
  await explorer.button('It replaces the expression').click();
  await expect(explorer.headline).toContainText('5 genes');
  await explorer.button('Undo').click();
  await expect(explorer.headline).toHaveText(SIZES);
  await explorer.button('Redo').click();
  await expect(explorer.headline).toContainText('5 genes');
  await explorer.button('Undo').click();
  await expect(explorer.headline).toHaveText(SIZES);
  await expectCurrentScan(page, explorer);

  await explorer.add(folder.path('expression_PCs.tsv'));
  await page
    .getByRole('group', { name: /^What expression_PCs/ })
    .getByRole('button', { name: 'Covariates' })
    .click();
  await explorer.waitFor(/Adjusted for .*"PC5"/);
});

test('a VCF for another chromosome adds to the first, and a cut one spoils nothing', async ({
  page,
  explorer,
  folder,
}) => {
  const vcfOf = (chromosome) =>
    `##fileformat=VCFv4.2\n${tsv([
      ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', ...HEADER.slice(1)],
      ...[1, 2, 3].map((at) => [
        chromosome,
        at,
        `rs${chromosome}${at}`,
        'A',
        'C',
        '.',
        '.',
        '.',
        'GT',
        ...HEADER.slice(1).map((_, i) => (i % (at + 1) ? '0/0' : '0/1')),
      ]),
    ])}`;
  await explorer.add([folder.write('chr1.vcf', vcfOf(1)), folder.write('genes.tsv', FILES.expression)]);
  await expect(explorer.headline).toContainText('3 variants');
  await explorer.add(folder.write('chr2.vcf', vcfOf(2)));
  await expect(explorer.headline).toContainText('6 variants');
  await explorer.add(folder.write('chr3.vcf', vcfOf(3).slice(0, -50)));
  await expect(page.getByRole('alert')).toContainText('chr3.vcf');
  await explorer.button('Remove chr3.vcf').click();
  await expect(page.locator('.notice')).toHaveCount(0);
  await expect(explorer.headline).toContainText('6 variants');
});

test('the same files again, or a project’s own, keep the settings and results', async ({ page, explorer, folder }) => {
  const paths = await scanned(explorer, folder);
  await explorer.type('False discovery rate (q)', 0.02);
  await explorer.add(paths);
  await expect(explorer.button('Run the usual analyses')).toBeEnabled();
  await expectCurrentScan(page, explorer);

  await explorer.screen('Save');
  const project = await explorer.save(explorer.button('Save the project'));
  await explorer.visitAfresh();
  await explorer.example(/Lasso paper’s simulation/);
  await explorer.screen('Compare methods');
  await drop(page, { 'mine.alteqtl': project });
  await expect(page.getByText('Simulated data')).toHaveCount(0);
  await explorer.screen('Study');
  await page.getByText('Filters', { exact: true }).click();
  await explorer.type('Minimum allele frequency', 0.47);
  await expect(explorer.headline).not.toContainText('40 variants');
  await explorer.button('Undo').click();
  await expect(explorer.headline).toHaveText(SIZES);
  await explorer.add(paths);
  await expect(page.getByText('Saved with the analysis')).toHaveCount(0);
  await expect(explorer.button('Run the usual analyses')).toBeEnabled();
  await expectCurrentScan(page, explorer);
  await expect(explorer.headline).toContainText('q ≤ 0.02');
});

test('a table that has nothing to do with the study gets a message, and marks nothing stale', async ({
  page,
  explorer,
  folder,
}) => {
  await scanned(explorer, folder);
  const strangers = {
    'contacts.tsv': tsv([['name', 'email'], ...['ann', 'bo', 'cy', 'di'].map((name) => [name, `${name}@example.org`])]),
    'others.tsv': tsv([['id', 'chr', 'pos'], ...[1, 2, 3, 4].map((i) => [`rs${i}`, 1, 1000 * i])]),
  };
  for (const [name, content] of Object.entries(strangers)) {
    await explorer.add(folder.write(name, content));
    await expect(page.getByRole('alert')).toContainText(new RegExp(`${name}.* names none of the study`));
    await explorer.button('Remove it').click();
  }
  await expectCurrentScan(page, explorer);
});

test('a second drop during the first loses neither, on any screen', async ({ page, explorer }) => {
  await page.evaluate(
    (files) => {
      for (const [name, text] of files) {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }
    },
    [
      ['genotypes.tsv', FILES.genotypes],
      ['expression.tsv', FILES.expression],
    ],
  );
  await expect(explorer.headline).toHaveText(SIZES);

  await explorer.screen('Enrichment');
  await drop(page, { 'list.txt': 'SIM1\nSIM2\nSIM3\n' });
  await expect(page.locator('.references')).toContainText('list.txt');
  await drop(page, { 'places.tsv': FILES.variantPositions });
  await expect(page.getByRole('combobox', { name: 'Role of places.tsv' })).toHaveValue('variantPositions');
});

test('a workbook with a large sheet opens under the server’s policy', async ({ explorer, folder }) => {
  const parts = unzipSync(readFileSync(fixturePath('genotypes.xlsx')));
  const cell = (text, column, row) => {
    const at = `${column < 26 ? '' : String.fromCharCode(64 + Math.floor(column / 26))}${String.fromCharCode(65 + (column % 26))}${row + 1}`;
    return row === 0 || column === 0
      ? `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`
      : `<c r="${at}"><v>${text}</v></c>`;
  };
  const rows = [HEADER, ...[0, 1, 2].flatMap((copy) => GENES.map(([id, ...values]) => [`${id}_${copy}`, ...values]))];
  const data = rows
    .map((cells, row) => `<row r="${row + 1}">${cells.map((text, column) => cell(text, column, row)).join('')}</row>`)
    .join('');
  const sheet = Object.keys(parts).find((name) => name.endsWith('sheet1.xml'));
  parts[sheet] = strToU8(
    strFromU8(parts[sheet])
      .replace(/<dimension[^>]*>/, '')
      .replace(/<sheetData>.*<\/sheetData>/s, `<sheetData>${data}</sheetData>`),
  );
  expect(parts[sheet].length).toBeGreaterThan(1 << 19);
  await explorer.add([folder.write('genotypes.tsv', FILES.genotypes), folder.write('expression.xlsx', zipSync(parts))]);
  await expect(explorer.headline).toContainText('600 genes');
});

test('the zip is at the FDR on screen, and names a reference file that it could not use', async ({
  page,
  explorer,
  folder,
}) => {
  await scanned(explorer, folder);
  await explorer.type('False discovery rate (q)', 0.2);
  await explorer.button('Run again').click();
  await expect(page.locator('.notice, .progress')).toHaveCount(0);
  await explorer.type('False discovery rate (q)', 0.01);
  await explorer.button(/^All \(/).click();
  const onScreen = await explorer.saveTable('loci');
  await explorer.screen('Compare methods');
  await explorer.button('Run').click();
  await explorer.waitFor('With the samples shuffled');
  await drop(page, { 'truth.tsv': 'variant\tgene\nrs1\tnone\n' });
  await expect(page.getByRole('alert')).toContainText('none of its pairs');
  await explorer.screen('Save');
  const zip = unzipSync(await explorer.save(explorer.button('Save everything as zip')));
  expect(strFromU8(zip['scan/loci.tsv'])).toBe(onScreen);
  expect(zip).toHaveProperty(['compare/overlap.tsv']);
  expect(strFromU8(zip['report.html'])).toMatch(/could not use its reference files.*truth\.tsv/);
});

test('covariates that would cost many samples are asked about', async ({ page, explorer, folder }) => {
  const traits = tsv([
    ['mouse', 'born', 'weight', 'insulin'],
    ...HEADER.slice(1).map((name, i) => [name, `2002-03-${10 + (i % 5)}`, 20 + (i % 7), i < 20 ? 'NA' : 1.5 * i]),
  ]);
  const { genotypes, expression } = FILES;
  await explorer.add(Object.values(folder.writeAll({ genotypes, expression, covariates: traits })));
  await expect(page.locator('.notice')).toContainText('would leave out 20 of 60 samples');
  await expect(page.getByRole('checkbox', { name: 'born' })).not.toBeChecked();
  await explorer.button('Leave out 1 covariate with missing values').click();
  await expect(explorer.headline).toContainText('60 samples');
  await page.getByRole('checkbox', { name: 'insulin' }).check();
  await page.getByRole('main').getByLabel('Leave out incomplete samples').click();
  await expect(explorer.headline).toContainText('40 samples');
});

for (const set of [
  'packed-list.pgen packed-list.psam packed-list.pvar.zst',
  'old-lists.pgen old-lists.bim old-lists.fam',
]) {
  test(`${set} are dropped together with GCTA’s kinship`, async ({ page, explorer, folder }) => {
    const names = Array.from({ length: 12 }, (_, i) => `per${i}`);
    const expression = tsv([['id', ...names], ...GENES.slice(0, 5).map((row) => row.slice(0, 13))]);
    const files = [...set.split(' '), 'gcta.grm.bin', 'gcta.grm.N.bin', 'gcta.grm.id'];
    await explorer.add([
      ...files.map((name) => fixtureAt(`kinship/${name}`)),
      folder.writeAll({ expression }).expression,
    ]);
    await expect(explorer.headline).toContainText('12 samples');
    await expect(page.getByRole('main')).toContainText('with the kinship matrix given');
  });
}
