// What users' files contain: each case is a small change to a clean study, with the right reading.
import { describe, expect, test } from 'vitest';
import { inspect, readFile } from '../../src/formats/read';
import { locationOf } from '../../src/study/genome/catalog';
import { CLEAN, CLEAN_FILES, turned } from '../support/saved-study';
import { datasetOf, rowsOf, sourceOf, STUDY_DEFAULTS, studyOf, tsv } from '../support/studies';

const clean = await datasetOf(CLEAN_FILES);
const [header, ...genes] = CLEAN.expression;
const samples = header.slice(1);
const withFile = (role, content, settings) =>
  datasetOf({ ...CLEAN_FILES, [role]: Array.isArray(content) ? tsv(content) : content }, settings);
const renamed = (rows, rename) => [[rows[0][0], ...rows[0].slice(1).map(rename)], ...rows.slice(1)];
const withCell = (rows, row, column, cell) => rows.with(row, rows[row].with(column, cell));
const withIds = (rows, ids) => rows.map((cells, i) => cells.with(0, ids[i - 1] ?? cells[0]));
const notesOf = ({ notes }) => notes.map(({ text }) => text).join('\n');

function expectCleanValues(dataset) {
  expect([dataset.catalog.genes.ids, rowsOf(dataset.genotypes), rowsOf(dataset.expression)]).toEqual([
    clean.catalog.genes.ids,
    rowsOf(clean.genotypes),
    rowsOf(clean.expression),
  ]);
}

describe('samples', () => {
  test('in another order are joined by ID', async () => {
    expectCleanValues(
      await withFile(
        'expression',
        CLEAN.expression.map(([id, ...cells]) => [id, ...cells.toReversed()]),
      ),
    );
  });

  test('only partly shared are joined, with the rest listed', async () => {
    const dataset = await withFile('expression', withCell(CLEAN.expression, 0, 1, 'stranger'));
    expect(dataset.sampleLists.map(({ unmatched }) => unmatched)).toEqual([['S01'], ['stranger']]);
    expect(rowsOf(dataset.genotypes)).toEqual(rowsOf(clean.genotypes).map((row) => row.slice(1)));
  });

  describe('with no name in common', () => {
    const genotypes = tsv(renamed(CLEAN.genotypes, (_, i) => `DNA${50 + i}`));

    test('are refused, with a few names of each side', async () => {
      await expect(withFile('genotypes', genotypes)).rejects.toThrow(
        /No sample is in both.*"DNA50".*"S01".*sample map/,
      );
    });

    test('are joined by a sample map, in either column order', async () => {
      const pairs = samples.map((name, i) => [name, `DNA${50 + i}`]).toReversed();
      expect((await inspect(sourceOf(tsv(pairs)))).roles[0]).toBe('sampleMap');
      for (const rows of [pairs, [['dna', 'rna'], ...pairs.map((pair) => pair.toReversed())]]) {
        expectCleanValues(await datasetOf({ ...CLEAN_FILES, genotypes, sampleMap: tsv(rows) }));
      }
    });

    test('are joined by position only when asked', async () => {
      expectCleanValues(await withFile('genotypes', genotypes, { matchByPosition: true }));
    });
  });

  test.each([
    ['R’s X', (name) => `0${name.slice(1)}`, (name) => `X0${name.slice(1)}`],
    ['R’s dots', (name) => `GTEX-${name}`, (name) => `GTEX.${name}`],
    ['PLINK’s empty family', (name) => `0_A_${name}`, (name) => `A_${name}`],
    ['PLINK’s doubled ID', (name) => `A_${name}_A_${name}`, (name) => `A_${name}`],
    ['a family of their own', (name, i) => `fam${i % 5}_${name}`, (name) => name],
    ['letter case', (name) => name.toLowerCase(), (name) => name],
  ])('are matched, and shown, through %s', async (_, inGenotypes, inExpression) => {
    const dataset = await datasetOf({
      genotypes: tsv(renamed(CLEAN.genotypes, inGenotypes)),
      expression: tsv(renamed(CLEAN.expression, inExpression)),
    });
    expectCleanValues(dataset);
    expect(dataset.repairs).toHaveLength(42);
    expect(dataset.repairs[0].names).toEqual([inExpression('S01', 0), inGenotypes('S01', 0)]);
  });

  test('are not matched where a repair is not one-to-one, and IDs stay text', async () => {
    const genotypes = renamed(CLEAN.genotypes, (name, i) => ['A-1', 'A+1', '007'][i] ?? name);
    const expression = renamed(CLEAN.expression, (name, i) => ['A.1', 'other', '7'][i] ?? name);
    expect(
      (await datasetOf({ genotypes: tsv(genotypes), expression: tsv(expression) })).sampleLists[0].unmatched,
    ).toEqual(['A-1', 'A+1', '007']);
  });

  test('named twice are refused by name', async () => {
    await expect(withFile('expression', withCell(CLEAN.expression, 0, 2, 'S01'))).rejects.toThrow(
      'expression.txt: the sample "S01" is named twice',
    );
  });

  test('numbered like the genes still show which axis they are on', async () => {
    const numbered = (rows) => renamed(rows, (_, i) => String(i + 1));
    const expression = turned(withIds(numbered(CLEAN.expression), ['1', '2', '9', '10', '12', '13', '14', '15']));
    expect(
      (await datasetOf({ genotypes: tsv(numbered(CLEAN.genotypes)), expression: tsv(expression) })).samples,
    ).toHaveLength(42);
  });
});

describe('the shape of a table', () => {
  const quote = (cell) => `"${cell}"`;
  const padded = (text) => [text, ...samples.map(() => '')];
  test.each([
    ['a header one cell short', tsv([samples, ...genes])],
    [
      'that, with spaces and quotes, as write.table saves it',
      tsv([samples.map(quote), ...genes.map(([id, ...cells]) => [quote(id), ...cells])], ' '),
    ],
    ['an empty corner', tsv(withCell(CLEAN.expression, 0, 0, ''))],
    [
      'quotes on every cell',
      tsv(
        CLEAN.expression.map((cells) => cells.map(quote)),
        ',',
      ),
    ],
    [
      'row numbers before the IDs',
      tsv(
        CLEAN.expression.map((cells, i) => [i || '', ...cells]),
        ',',
      ),
    ],
    ['title rows', tsv([padded('Liver, 2024'), padded(''), ...CLEAN.expression])],
    ['comment rows', tsv([['# made by a script; do not edit'], header, ...genes.toSpliced(3, 0, ['# second batch'])])],
    ['a header that starts with #', tsv(withCell(CLEAN.expression, 0, 0, '#id'))],
    ['empty rows', tsv([[], header, padded(''), ...genes, [], padded('')], ',')],
    [
      'empty margins',
      tsv(
        CLEAN.expression.map((cells) => ['', ...cells, '', '']),
        ',',
      ),
    ],
    ['spaces around cells', tsv(CLEAN.expression, ' , ')],
    ['semicolons with decimal commas', tsv(CLEAN.expression, ';').replaceAll('.', ',')],
    ['tabs with decimal commas', tsv(CLEAN.expression).replaceAll('.', ',')],
    [
      'annotation columns',
      tsv(
        CLEAN.expression.map(([id, ...cells], i) => [
          id,
          ...(i ? ['chr1;chr1', '5;9', '7;12', '+;+', 1200] : ['Chr', 'Start', 'End', 'Strand', 'Length']),
          ...cells,
        ]),
      ),
    ],
    ['remarks after the samples', tsv(CLEAN.expression.map((cells, i) => [...cells, i ? 'checked' : 'Remarks']))],
    ['the IDs last', tsv(CLEAN.expression.map((cells) => cells.toReversed()))],
    ['a row of totals', tsv([...CLEAN.expression, ['Total', ...samples.map(() => 70.5)]])],
    [
      'a description over two lines',
      tsv(
        CLEAN.expression.map(([id, ...cells], i) => [id, i ? '"kinase,\nputative"' : 'What it is', ...cells]),
        ',',
      ),
    ],
    [
      'a description in a Windows code page',
      Buffer.from(
        tsv(CLEAN.expression.map(([id, ...cells], i) => [id, i ? 'protéine' : 'Description', ...cells])),
        'latin1',
      ),
    ],
  ])('%s changes nothing', async (_, content) => {
    const dataset = await withFile('expression', content);
    expectCleanValues(dataset);
    expect(dataset.sampleLists[1].unmatched).toEqual([]);
  });

  test.each([
    [
      'text in a number cell',
      withCell(CLEAN.expression, 3, 1, 'high'),
      'expression.txt, line 4: under "S01", "high" is not a number',
    ],
    [
      'a sample of nothing but text',
      CLEAN.expression.map((cells, i) => (i ? cells.with(1, 'failed') : cells)),
      '"failed" is not a number',
    ],
    ['a hexadecimal', withCell(CLEAN.expression, 3, 2, '0x1F'), '"0x1F" is not a number'],
    ['an infinity', withCell(CLEAN.expression, 3, 2, '-Inf'), 'the logarithm of 0'],
    [
      'a short row',
      CLEAN.expression.with(5, genes[4].slice(0, -1)),
      'line 6: the row "G5" has 42 cells, where the header has 43',
    ],
    ['a long row', CLEAN.expression.with(5, [...genes[4], '1']), 'line 6: the row "G5" has 44 cells'],
    ['a lost sample name', [header.slice(0, -1), ...genes], 'one fewer than the rows have cells'],
    ['a blank sample name', withCell(CLEAN.expression, 0, 1, ''), 'column 2 has no name'],
    ['mixed decimal marks', withCell(CLEAN.expression, 3, 2, '7,5'), 'another decimal mark'],
    [
      'a comma that may be either',
      [header, ...genes.map(([id]) => [id, ...samples.map((_, i) => (i % 2 ? '1,234' : '56'))])],
      '"1,234" could be a decimal or a whole number',
    ],
    ['an unclosed quote', withCell(CLEAN.expression, 6, 0, '"G6'), 'line 7: a cell opens a quote'],
    [
      'an ID in a Windows code page',
      Buffer.from(tsv(withCell(CLEAN.expression, 2, 0, 'gène')), 'latin1'),
      'line 3: the name "g\uFFFDne" is not in UTF-8',
    ],
    ['nothing', '', 'expression.txt: the file is empty'],
  ])('%s is refused, with the place', async (_, content, message) => {
    await expect(withFile('expression', content)).rejects.toThrow(message);
  });

  test('thousands separators are read where the file shows its decimal mark', async () => {
    expect(rowsOf((await withFile('expression', withCell(CLEAN.expression, 1, 1, '1,234'))).expression)[0][0]).toBe(
      1234,
    );
  });
});

describe('missing values', () => {
  test.each(['NA', 'NaN', '.', '', ' ', 'null', '#N/A', '-9', '-1'])('a genotype of "%s" is missing', async (cell) => {
    expect(rowsOf((await withFile('genotypes', withCell(CLEAN.genotypes, 1, 42, cell))).genotypes)[0][41]).toBeNaN();
  });

  test('a sample with no values is removed, not filled in', async () => {
    const { kept } = await studyOf({
      ...CLEAN_FILES,
      expression: tsv(CLEAN.expression.map((cells, i) => (i ? cells.with(42, '') : cells))),
    });
    expect(kept.removals).toMatchObject([{ ids: ['S42'], reason: 'no expression values at all' }]);
  });

  test('codes that are read as missing are counted', async () => {
    expect(notesOf(await withFile('genotypes', withCell(CLEAN.genotypes, 1, 1, '-9')))).toContain(
      '-9 is read as missing, in 1 call',
    );
  });

  test('−1 is a value in a file coded −1/0/1, and so is −9 in expression', async () => {
    const centred = CLEAN.genotypes.map((cells, i) =>
      cells.map((cell, j) => (i && j && cell !== 'NA' ? cell - 1 : cell)),
    );
    expect(rowsOf((await withFile('genotypes', centred)).genotypes)).toEqual(
      rowsOf(clean.genotypes).map((row) => row.map((call) => call - 1)),
    );
    expect(rowsOf((await withFile('expression', withCell(CLEAN.expression, 1, 1, '-9'))).expression)[0][0]).toBe(-9);
  });
});

describe('positions and IDs', () => {
  const eachPlace = (change) => [CLEAN.genePositions[0], ...CLEAN.genePositions.slice(1).map(change)];
  test.each([
    ['chr1 against 1', eachPlace(([id, chromosome, start, end]) => [id, `chr${chromosome}`, start, end])],
    ['a start beyond its end', eachPlace(([id, chromosome, start, end]) => [id, chromosome, end, start])],
    ['any header', CLEAN.genePositions.with(0, ['a', 'b', 's1', 's2'])],
    ['no header', CLEAN.genePositions.slice(1)],
    [
      'columns in another order',
      CLEAN.genePositions.map(([id, chromosome, start, end]) => [end, id, start, chromosome]),
    ],
    [
      'thousands separators',
      eachPlace(([id, chromosome, ...span]) => [
        id,
        chromosome,
        ...span.map((at) => Number(at).toLocaleString('en-US')),
      ]),
    ],
    [
      'megabases, named so',
      eachPlace(([id, chromosome, start, end]) => [id, chromosome, start / 1e6, end / 1e6]).with(0, [
        'id',
        'chr',
        'start_Mb',
        'end_Mb',
      ]),
    ],
  ])('%s changes nothing', async (_, rows) => {
    const { catalog } = await withFile('genePositions', rows);
    expect([catalog.genes, catalog.chromosomes]).toEqual([clean.catalog.genes, clean.catalog.chromosomes]);
  });

  test.each([
    ['12.345', 'say so in its heading'],
    ['1.23E+08', 'A spreadsheet has rounded it'],
  ])('a position of %s is refused', async (cell, message) => {
    await expect(withFile('genePositions', withCell(CLEAN.genePositions, 2, 2, cell))).rejects.toThrow(message);
  });

  test('if nothing at all is cis, the study says so', async () => {
    const { kept } = await studyOf({
      ...CLEAN_FILES,
      genePositions: tsv(eachPlace((cells) => cells.with(1, 'CM000663'))),
    });
    expect(kept.warnings).toEqual([expect.stringMatching(/nothing can be cis.*"CM000663"/)]);
  });

  test('a pair is cis, trans, or ambiguous where positions are missing or disagree', async () => {
    const places = [
      ['id', 'chr', 'start', 'end', 'symbol'],
      ['G1', '1', '5', '1000000', 'ABC1'],
      ['G2', '1', '6000001', '7000000', 'DEF2'],
      ['G3', '1', '9', '99', 'G'],
      ['G3', '2', '9', '99', 'G'],
      ['G4', '1', '6000000', '6000000', ''],
    ];
    const { catalog } = await studyOf({ ...CLEAN_FILES, genePositions: tsv(places) });
    expect([0, 1, 2, 3, 4].map((gene) => locationOf(catalog, 0, gene))).toEqual([
      'cis',
      'trans',
      'ambiguous',
      'cis',
      'ambiguous',
    ]);
    expect([catalog.genes.symbols[1], catalog.variants.symbols[0], catalog.variants.symbols[1]]).toEqual([
      'DEF2',
      'ABC1',
      '',
    ]);
  });

  test('Ensembl IDs match with or without a version; other IDs keep their dots', async () => {
    const expression = tsv(withIds(CLEAN.expression, ['ENSG00000000005.5', 'ENSG00000000419', 'AC068137.5']));
    const genePositions = tsv(withIds(CLEAN.genePositions, ['ENSG00000000005', 'ENSG00000000419.12', 'AC068137.6']));
    const { genes: placed } = (await datasetOf({ ...CLEAN_FILES, expression, genePositions })).catalog;
    expect([placed.ids[0], ...placed.loci.first.slice(0, 5)]).toEqual(['ENSG00000000005.5', 0, 1, 2, 2, 3]);
  });

  test('repeated IDs are kept apart, and dates are reported, not guessed back', async () => {
    const dataset = await withFile('expression', withIds(CLEAN.expression, ['1-Mar', 'G4#2', 'G4']));
    expect(dataset.catalog.genes.ids.slice(0, 4)).toEqual(['1-Mar', 'G4#2', 'G4', 'G4#3']);
    expect(rowsOf(dataset.expression)).toEqual(rowsOf(clean.expression));
    expect(notesOf(dataset)).toMatch(/made into a date: "1-Mar".*\n1 ID is repeated: "G4"/);
  });
});

test('constant genes, and variants that stop varying once samples are matched, are removed and counted', async () => {
  const genotypes = withCell(CLEAN.genotypes, 0, 1, 'unmatched')
    .with(1, ['rs1', 2, ...samples.slice(1).map(() => 0)])
    .with(2, ['rs2', ...samples.map((_, i) => Number(i < 3))])
    .with(3, ['rs3', ...samples.map((_, i) => (i < 10 ? 'NA' : i % 3))]);
  const { kept, catalog } = await studyOf({
    genotypes: tsv(genotypes),
    expression: tsv(CLEAN.expression.with(1, ['G1', ...samples.map(() => 4.2)])),
  });
  expect(kept.removals.map(({ ids, reason }) => `${ids.join()}: ${reason}`)).toEqual([
    'rs1: the same genotype in every sample',
    'rs2: fewer than 3 samples outside the commonest genotype',
    'rs3: more than 20% missing',
    'G1: the same value in every sample',
  ]);
  expect([catalog.variants.ids.length, catalog.genes.ids.length]).toEqual([21, 7]);
});

test('a position that is the midpoint of two bases is rounded down', async () => {
  const { variantPositions } = await readFile(sourceOf('id\tchr\tpos\nv1\t1\t358\nv2\t1\t514102.5\n'), {
    role: 'variantPositions',
    settings: STUDY_DEFAULTS,
  });
  expect(variantPositions[0].starts).toEqual([358, 514_102]);
});
