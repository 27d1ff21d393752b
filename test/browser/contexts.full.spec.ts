import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { COMMAND } from '../support/command';
import { tissuesTexts } from '../support/contexts';
import { CONTROL_DONE, countIn, expect, expectExports, test } from '../support/explorer';
import { lacksSharedData, NO_SHARED_DATA, sharedPath } from '../support/shared-data';
import { tsv } from '../support/studies';

const { expression, covariates: sheet, ...ofGenotypes } = tissuesTexts({ genes: 240, variants: 120 });
const [header, ...rows] = expression
  .trimEnd()
  .split('\n')
  .map((line) => line.split('\t'));

function matrixOf(tissue) {
  const columns = [...header.keys()].filter((column) => column === 0 || header[column].endsWith(tissue));
  return [header.map((name) => name.split('.')[0]), ...rows].map((row) => columns.map((column) => row[column]));
}

test('yeast in two conditions leads to the genes that respond, and to the hotspot at IRA2', async ({
  page,
  explorer,
}) => {
  test.skip(lacksSharedData, NO_SHARED_DATA);
  const folder = sharedPath('yeast-two-conditions');
  await explorer.add(readdirSync(folder).map((name) => `${folder}/${name}`));
  await explorer.button('Use them as contexts').click();
  await explorer.screen('Contexts');
  await explorer.button('Run').click();
  await explorer.waitFor(/and 1,[23]\d\d genes whose eQTL differs/);
  await explorer.button(/Analyse the response/).click();
  await explorer.button('Run the usual analyses').click();
  const scan = page.getByRole('region', { name: 'Linear scan: ethanol − glucose' });
  await explorer.waitFor('The largest, at chr15 174 kb');
  expect(Math.abs((await countIn(scan.locator('.finding'))) - 1316)).toBeLessThan(30);
});

test('each set keeps its own results, through a reload and in the archive, whose commands repeat them', async ({
  page,
  explorer,
  folder,
}) => {
  const [liver, fat, heart] = ['liver', 'fat', 'heart'].map((name) =>
    folder.write(`rna-${name}.tsv`, tsv(matrixOf(name))),
  );
  const factors = folder.write(
    'fat.covariates.tsv',
    tsv([
      ['id', 'factor'],
      ...matrixOf('fat')[0]
        .slice(1)
        .map((name, i) => [name, Math.sin(i)]),
    ]),
  );
  await explorer.add([...Object.values(folder.writeAll(ofGenotypes)), liver]);
  await explorer.waitFor('Run the usual analyses');
  for (const file of [fat, heart]) {
    await explorer.add(file);
    await explorer.button('Another tissue or condition').click();
  }
  await explorer.add(factors);
  await expect(page.getByLabel('Context of fat.covariates.tsv')).toHaveValue('fat');
  await expect(explorer.figure('context-coverage')).toContainText(/fat.*heart.*liver/);
  await explorer.waitFor(/^liver:/);

  const headlines = {};
  await explorer.screen('eQTL scan');
  for (const [label, value, title] of [
    ['Phenotype set', 'liver', 'liver'],
    ['Context subtracted', 'fat', 'liver − fat'],
  ]) {
    await explorer.choose(label, value);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(`Linear scan: ${title}`);
    await expect(explorer.headline).toHaveCount(0);
    await explorer.button('Run').click();
    await explorer.waitFor(CONTROL_DONE);
    headlines[title] = await explorer.headline.innerText();
  }
  expect(await expectExports(page, explorer, 'expression-by-genotype')).toContain('by genotype: liver − fat');
  await explorer.screen('Contexts');
  await explorer.button('Run').click();
  await explorer.waitFor(CONTROL_DONE);
  await explorer.screen('eQTL scan');
  await explorer.waitFor('Saved here');

  await page.reload();
  await expect(explorer.headline).toHaveText(headlines['liver − fat']);
  await explorer.button('liver').click();
  await expect(explorer.headline).toHaveText(headlines.liver);
  await explorer.button('Undo').click();
  await expect(explorer.headline).toHaveText(headlines['liver − fat']);
  await explorer.screen('Overview');
  await expect(page.getByText('Out of date')).toHaveCount(0);

  await explorer.screen('Save');
  const files = unzipSync(await explorer.save(explorer.button(/zip/i)));
  const commands = [...strFromU8(files['report.html']).matchAll(/<pre data-command="([^"]*)">(.*?)<\/pre>/gs)];
  expect(commands.map(([, name]) => name).sort()).toEqual(['contexts', 'scan-liver', 'scan-liver-minus-fat']);
  for (const [, name, command] of commands) {
    execSync(command.replaceAll('&#x27;', "'").replace('alteqtl', `"${process.execPath}" "${COMMAND}"`), {
      cwd: folder.path(),
      stdio: 'ignore',
    });
    for (const path of Object.keys(files).filter((own) => own.startsWith(`${name}/`) && own.endsWith('.tsv'))) {
      expect(strFromU8(files[path]), path).toBe(folder.read(path));
    }
  }
});

test('a sample sheet is offered, and a swap in one tissue is found and mended there', async ({
  page,
  explorer,
  folder,
}) => {
  const [a, b] = header.filter((name) => name.endsWith('liver'));
  const swapped = expression.replace(`${a}\t${b}`, `${b}\t${a}`);
  await explorer.add(Object.values(folder.writeAll({ ...ofGenotypes, expression: swapped, covariates: sheet })));
  await explorer.waitFor('"mouse" says whose each sample is and "tissue" gives its context');
  await explorer.button('Use them as contexts').click();
  await explorer.button('Re-pair 2 samples').click();
  await explorer.waitFor('Re-paired: "liver:s00');
  await expect(page.getByText(/no sample’s expression clearly fits/)).toHaveCount(4);
});

test('the example of splicing counts groups, and draws their shares', async ({ page, explorer }) => {
  await explorer.example(/Splicing QTLs/);
  await explorer.waitFor(/\d+ of 200 phenotype groups have an eQTL/);
  await explorer.rows('phenotype-groups').nth(2).click();
  expect(await expectExports(page, explorer, 'group-by-genotype')).toContain('Share of the group');
});
