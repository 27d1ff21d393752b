// Other ways in which the clean study's files are laid out and named.
import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { inspect } from '../../src/formats/read';
import { CLEAN, CLEAN_FILES, fixturePath, turned } from '../support/saved-study';
import { datasetOf, rowsOf, sourceOf, studyAt, studyOf, tsv } from '../support/studies';

const clean = await datasetOf(CLEAN_FILES);
const [[, ...SAMPLES], ...GENES] = CLEAN.expression;
const named = (rows, rename) => tsv([[rows[0][0], ...SAMPLES.map(rename)], ...rows.slice(1)]);

async function expectClean(files, settings) {
  const dataset = await datasetOf({ ...CLEAN_FILES, ...files }, settings);
  expect([dataset.catalog.genes.ids, rowsOf(dataset.genotypes), rowsOf(dataset.expression)]).toEqual([
    clean.catalog.genes.ids,
    rowsOf(clean.genotypes),
    rowsOf(clean.expression),
  ]);
  return dataset;
}

describe('samples', () => {
  test.each([
    (name) => `bam/${name}.Aligned.sortedByCoord.out.bam`,
    (name) => `/data/run_2/${name}/accepted_hits.bam`,
    (name) => `${name}Aligned.out.bam`,
    (name) => `bam.${name}_L001.sorted.bam`,
  ])('named by their BAM match: %#', (rename) => expectClean({ expression: named(CLEAN.expression, rename) }));

  test('that match by two rules all match', () =>
    expectClean({
      genotypes: named(CLEAN.genotypes, (name, i) => (i < 5 ? `${name}_${name}` : `fam${i >> 1}_${name}`)),
    }));

  test('that match by number alone are asked about', async () => {
    const files = {
      genotypes: named(CLEAN.genotypes, (name) => name.slice(1)),
      expression: named(CLEAN.expression, (name) => `Patient_${name.slice(1)}`),
    };
    await expect(datasetOf(files)).rejects.toThrow(/42 samples would match by number alone.*--match-by-number/);
    await expectClean(files, { matchByNumber: true });
  });

  test('that only some genotype files have are missing from the others', async () => {
    const onY = CLEAN.genotypes.slice(0, 2).map(([id, ...calls], i) => [i ? 'y1' : id, ...calls.slice(2)]);
    const { genotypes } = await datasetOf({ ...CLEAN_FILES, genotypes: [tsv(onY), CLEAN_FILES.genotypes] });
    const rows = rowsOf(clean.genotypes);
    expect(rowsOf(genotypes)).toEqual([[NaN, NaN, ...rows[0].slice(2)], ...rows]);
  });
});

describe('a file for each sample', () => {
  test.each([
    ['HTSeq', '.counts.txt', (id, value) => [id, value], [], [['__no_feature', 9]]],
    [
      'STAR, stranded',
      'ReadsPerGene.out.tab',
      (id, value) => [id, 99, 0, value],
      [
        ['N_unmapped', 1, 1, 1],
        ['N_noFeature', 5, 900, 5],
      ],
      [],
    ],
    ['STAR, unstranded', '.ReadsPerGene.out.tab', (id, value) => [id, value, 4, 4], [['N_unmapped', 1, 1, 1]], []],
    [
      'salmon',
      '/quant.sf',
      (id, value) => [id, 900, 800, 1, value],
      [['Name', 'Length', 'EffectiveLength', 'TPM', 'NumReads']],
      [],
    ],
  ])('from %s', async (_, end, row, before, after) => {
    const expression = SAMPLES.map((name, i) =>
      sourceOf(tsv([...before, ...GENES.map(([id, ...values]) => row(id, values[i])), ...after]), name + end),
    );
    expect((await inspect(expression[0])).roles[0]).toBe('expression');
    await expectClean({ expression });
  });
});

test('a long table with two values for a pair is refused by line', async () => {
  await expect(
    datasetOf({ ...CLEAN_FILES, expression: 'sample,gene,tpm\nS01,G1,1\nS02,G1,2\nS01,G1,3\n' }),
  ).rejects.toThrow('line 4: "G1" has a second value for "S01"');
});

test.each([
  [['#chr', 'TSS_start', 'TSS_end', 'gene_id'], () => []],
  [['#chr', 'tss_minus1', 'tss', 'pid', 'gid', 'strand'], (i) => [i, '+-.'[i % 3]]],
  [['#Chr', 'start', 'end', 'ID', 'gene_name'], (i) => [`ABC${i}`]],
])('a phenotype BED goes by the order of its columns: %j', async (heading, more) => {
  const places = CLEAN.genePositions.slice(1);
  const expression = tsv([
    [...heading, ...SAMPLES],
    ...GENES.map(([id, ...values], i) => [places[i][1], places[i][2] - 1, places[i][3], id, ...more(i), ...values]),
  ]);
  expect((await expectClean({ expression, genePositions: [] })).catalog.genes.loci).toEqual(clean.catalog.genes.loci);
});

test('with samples in rows, a numeric ID is no gene, and a lost header is refused', async () => {
  const rows = turned(CLEAN.expression);
  await expectClean({ expression: tsv(rows.map((cells, i) => [...cells, i ? 500 + i : 'animal_id'])) });
  await expect(datasetOf({ ...CLEAN_FILES, expression: tsv(rows.slice(1)) })).rejects.toThrow('Add a header');
});

describe('a sheet of samples', () => {
  const age = (i) => 30.5 + ((7 * i) % 23);
  const withSheet = (rows, name = 'sheet.txt') => studyOf({ ...CLEAN_FILES, covariates: sourceOf(tsv(rows), name) });
  const expected = async (study, adjustedFor) => {
    expect([study.sizes.samples, study.adjustedFor]).toEqual([42, adjustedFor]);
    expect(study.dataset.covariates.find(({ name }) => name === adjustedFor[0]).cells[0]).toBe('30.5');
  };

  test('with no header keeps its first sample', async () => {
    await expected(
      await withSheet(
        SAMPLES.map((name, i) => [name, name, age(i), i % 5]),
        'p.eigenvec',
      ),
      ['PC1', 'PC2'],
    );
    await expected(await withSheet(SAMPLES.map((name, i) => [0, name, age(i)])), ['covariate 1']);
  });

  test('may have its IDs in any column, and a numbering that is no covariate', async () => {
    await expected(
      await withSheet([
        ['Tube ID', 'age', 'lab', 'run', 'lane', 'name'],
        ...SAMPLES.map((name, i) => [i + 1, age(i), 'x', 'y', 'z', name]),
      ]),
      ['age'],
    );
  });

  test('loses no sample to a column that is mostly blank', async () => {
    const remark = (i) => (i % 10 === 3 ? ['re-extracted', 'late'][i % 20 > 10 ? 1 : 0] : i % 2 ? '-' : '');
    await expected(await withSheet([['id', 'age', 'notes'], ...SAMPLES.map((name, i) => [name, age(i), remark(i)])]), [
      'age',
    ]);
  });

  test('has a dash for a missing value, except beside a plus', async () => {
    const { dataset } = await withSheet([
      ['id', 'smoker', 'ER'],
      ...SAMPLES.map((name, i) => [name, i ? ['yes', 'no'][i % 2] : '-', '-+'[(i >> 1) % 2]]),
    ]);
    expect(dataset.covariates.map(({ cells }) => cells[0])).toEqual(['', '-']);
  });
});

describe('PLINK’s lists', () => {
  const text = (name) => readFileSync(fixturePath(name), 'utf8');
  const bedWith = (bim, fam) => ({
    ...sourceOf(readFileSync(fixturePath('plink2.bed')), 'p.bed'),
    companions: [sourceOf(bim(text('plink2.bim')), 'p.bim'), sourceOf(fam(text('plink2.fam')), 'p.fam')],
  });
  const same = (content) => content;

  test('may have more columns, or no map', async () => {
    await expectClean({
      genotypes: bedWith(
        (bim) => bim.replaceAll('\t0\t', '\t'),
        (fam) => fam.replaceAll('\n', ' 1.5 x\n'),
      ),
    });
  });

  test('leave out a variant with a negative position', async () => {
    const { genotypes } = await datasetOf({
      ...CLEAN_FILES,
      genotypes: bedWith((bim) => bim.replace('\t1000000', '\t-1000000'), same),
    });
    expect(rowsOf(genotypes)).toEqual(rowsOf(clean.genotypes).slice(1));
  });

  test('may be given beside their .bed', async () => {
    const study = await studyAt({
      genotypes: ['bed', 'bim', 'fam'].map((end) => fixturePath(`plink2.${end}`)),
      expression: fixturePath('expression.tsv'),
    });
    expect(study.inputs.map(({ role }) => role)).toEqual(['genotypes', 'companion', 'companion', 'expression']);
  });
});

describe('a workbook', () => {
  const BOOK = unzipSync(readFileSync(fixturePath('genotypes.xlsx')));
  const SHEET = 'xl/worksheets/sheet1.xml';
  const bookWith = (changes, more = {}) =>
    sourceOf(
      zipSync({
        ...BOOK,
        ...more,
        ...Object.fromEntries(
          Object.entries(changes).map(([path, change]) => [path, strToU8(change(strFromU8(BOOK[path])))]),
        ),
      }),
      'g.xlsx',
    );
  const withCell = (cell) => bookWith({ [SHEET]: (xml) => xml.replace(/<c r="C2".*?<\/c>/, cell) });
  const withSheet = (state, type) =>
    bookWith(
      {
        'xl/workbook.xml': (xml) =>
          xml.replace(
            '</sheets>',
            `<sheet xmlns:r="r" name="Other" sheetId="2" state="${state}" r:id="rId9"/></sheets>`,
          ),
        'xl/_rels/workbook.xml.rels': (xml) =>
          xml.replace(
            '</Relationships>',
            `<Relationship Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="/xl/${type}s/sheet2.xml" Id="rId9"/></Relationships>`,
          ),
      },
      { [`xl/${type}s/sheet2.xml`]: BOOK[SHEET] },
    );

  test('may have a chart sheet, a hidden sheet or a footnote', async () => {
    const footnote = '<row r="27"><c r="A27" t="inlineStr"><is><t>* typed twice</t></is></c></row></sheetData>';
    for (const genotypes of [
      withSheet('visible', 'chartsheet'),
      withSheet('hidden', 'worksheet'),
      bookWith({ [SHEET]: (xml) => xml.replace('</sheetData>', footnote) }),
    ]) {
      await expectClean({ genotypes });
    }
    await expect(expectClean({ genotypes: withSheet('visible', 'worksheet') })).rejects.toThrow(
      'a table on each of the sheets',
    );
  });

  test.each([
    ['<c r="C2" t="e"><v>#DIV/0!</v></c>', 'cell C2 holds the error "#DIV/0!"'],
    ['<c r="C2"><f>1+1</f><v></v></c>', 'cell C2 holds a formula that was saved without its value'],
  ])('is refused by cell for %s', (cell, message) =>
    expect(expectClean({ genotypes: withCell(cell) })).rejects.toThrow(message),
  );

  test('has a time of day as the fraction of a day that it stores', async () => {
    const covariates = bookWith({
      'xl/styles.xml': (xml) =>
        xml.replace('</cellXfs>', '<xf numFmtId="21" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>'),
      [SHEET]: (xml) => xml.replace(/<c r="C2".*?<\/c>/, '<c r="C2" s="1"><v>0.5625</v></c>'),
    });
    expect((await datasetOf({ ...CLEAN_FILES, covariates })).covariates[0].cells[1]).toBe('0.5625');
  });
});

test('a footnote under a text table is passed over', async () => {
  for (const padding of ['', '\t'.repeat(42)]) {
    await expectClean({ expression: `${CLEAN_FILES.expression}Values are log2 intensities${padding}\n` });
  }
});

test.each([
  ['\x20\0\0\0\x14\0\0\0\x01\0\0\0\x01\0\0\0bgen', /BGEN.*plink2 --bgen/],
  ['^DATABASE = Geo\n!Database_name = GEO\n', /SOFT.*series matrix/],
  ['data type f2 intercross\n12 8 2\n', /MapMaker.*read.cross\("mm"/],
])('a format that is not read is refused by its name: %#', (content, message) =>
  expect(inspect(sourceOf(content))).rejects.toThrow(message),
);
