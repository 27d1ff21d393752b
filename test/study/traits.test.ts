import { expect, test } from 'vitest';
import { inspect } from '../../src/formats/read';
import { times } from '../../src/simulate/simulation';
import { variantId } from '../../src/study/genome/catalog';
import { findIn } from '../../src/study/genome/find';
import { matrixText, rowsOf, sampleNames, sourceOf, studyAt, tsv } from '../support/studies';
import { cholesterolTexts, intercross, studyWithTraits, tableText } from '../support/traits';

const COUNT = 40;
const { calls } = intercross(COUNT, 20, 1);
const [genotypes, expression] = [
  matrixText('v', calls),
  matrixText(
    'g',
    times(3, (gene) => times(COUNT, (i) => Math.sin(i + 50 * gene))),
  ),
];
const column = (make) => times(COUNT, make);

const LAB_TABLE = tableText({
  Mouse_ID: column((i) => 3000 + 7 * i),
  Sex: column((i) => 'FM'[i % 2]),
  DOB: column((i) => `2024-03-${10 + (i % 9)}`),
  age_weeks: column((i) => 10 + (i % 4)),
  litter_size: column((i) => 4 + (i % 5)),
  'weight (g)': column((i) => ['died', '', '-'][i] ?? 20 + i / 4),
  tumour: column((i) => (i % 5 ? 'no' : 'Yes')),
  coat: column((i) => (i % 3 ? 'agouti' : 'black')),
  insulin: column((i) => (i < 5 ? i : NaN)),
  comments: column((i) => (i % 9 ? '' : `seen on day ${i}`)),
});

const labStudy = (settings) => studyWithTraits({ genotypes, expression, traits: LAB_TABLE }, settings);

test('of a lab’s table, the measurements are traits, sex is a covariate, and no sample is lost', async () => {
  const { cohort, sizes, adjustedFor, origin } = await labStudy();
  expect([cohort.traits.names, adjustedFor, sizes.samples]).toEqual([
    ['litter_size', 'weight (g)', 'tumour'],
    ['Sex'],
    COUNT,
  ]);
  const [, weight, tumour] = rowsOf(cohort.traits.cohort.expression);
  expect([weight.slice(0, 4), tumour.slice(0, 3)]).toEqual([
    [NaN, NaN, NaN, 20.75],
    [1, 0, 0],
  ]);
  expect(origin.dataset.notes.map(({ text }) => text)).toContain(
    'In "weight (g)", 1 value is taken as missing: "died".',
  );
  expect(origin.kept.removals).toContainEqual({
    what: 'trait',
    reason: 'measured in fewer than 8 individuals',
    count: 1,
    ids: ['insulin'],
  });
});

test('the user chooses which columns are traits and which are covariates', async () => {
  const study = await labStudy({
    addTraits: ['coat'],
    ignoreTraits: ['tumour'],
    adjustFor: ['litter_size'],
    ignoreCovariates: ['Sex'],
  });
  expect([study.cohort.traits.names, study.adjustedFor, study.origin.kept.traits.adjustedFor]).toEqual([
    ['weight (g)', 'coat'],
    ['litter_size'],
    ['litter_size'],
  ]);
  await expect(labStudy({ addTraits: ['DOB'] })).rejects.toThrow(/named "DOB".*--add-traits/);
  await expect(labStudy({ ignoreTraits: ['wieght'] })).rejects.toThrow(/named "wieght".*--ignore-traits/);
});

test('the traits are a phenotype set, which the list of genes narrows', async () => {
  const study = await labStudy({ in: 'traits', genes: ['weight (g)'] });
  expect([study.set.name, study.catalog.genes.ids, study.sizes.samples]).toEqual(['traits', ['weight (g)'], COUNT - 3]);
  await expect(labStudy({ in: 'traits', genes: ['height'] })).rejects.toThrow(/no gene named "height"/);
  await expect(studyWithTraits({ genotypes, expression }, { in: 'traits' })).rejects.toThrow(/has no traits/);
});

test('a table with the samples in columns, or in another order, gives the same traits', async () => {
  const rows = LAB_TABLE.slice(0, -1)
    .split('\n')
    .map((line) => line.split('\t'));
  const valuesIn = async (table) =>
    rowsOf((await studyWithTraits({ genotypes, traits: tsv(table) })).cohort.expression);
  const plain = await valuesIn(rows);
  expect(await valuesIn([rows[0], ...rows.slice(1).reverse()])).toEqual(plain);
  expect(await valuesIn(rows[0].map((_, i) => rows.map((cells) => cells[i])))).toEqual(plain);
});

const traitsIn = async (traits, settings) => {
  const { catalog, cohort } = await studyWithTraits({ genotypes, traits }, settings);
  return Object.fromEntries(rowsOf(cohort.expression).map((values, trait) => [catalog.genes.ids[trait], values]));
};

test('codes, units, stray words and the words for a disease give the numbers that were meant', async () => {
  const [weight, isCase] = [column((i) => 20 + i / 4), column((i) => Number(i % 4 === 1))];
  const found = await traitsIn(
    tableText({
      whole: weight,
      coded: weight.with(3, -999),
      change: weight.map((value) => value - 25).with(3, 9999),
      units: weight.map((value, i) => (i % 2 ? `${value} g` : value)),
      cholesterol: weight.map((value) => 40 * value).with(3, 999),
      stray: isCase.map((own) => ['no', 'yes'][own]).with(3, '?'),
      diagnosis: isCase.map((own) => ['normal', 'diabetic'][own]),
    }),
  );
  expect(found).toMatchObject({
    coded: weight.with(3, NaN),
    units: weight,
    stray: isCase.with(3, NaN),
    diagnosis: isCase,
  });
  expect([found.change[0], found.change[3], found.cholesterol[3]]).toEqual([-5, NaN, 999]);
});

test('a long table, or one with a row of units, is the plain table', async () => {
  const columns = { weight: column((i) => 20 + i), hdl: column((i) => 50 - i) };
  const plain = tableText(columns);
  const long = sampleNames(COUNT).flatMap((id, i) => Object.entries(columns).map(([name, own]) => [id, name, own[i]]));
  expect(await traitsIn(plain.replace('\n', '\n\tg\tmg/dl\n'))).toEqual(columns);
  expect(await traitsIn(tsv([['id', 'trait', 'value'], ...long]))).toEqual(columns);
  await expect(traitsIn(tsv([['id', 'trait', 'value'], ...long, long[0]]))).rejects.toThrow(
    /two values of "weight" for "s0000"/,
  );
});

test('sex is known by its values, however spelled, and its gaps cost the expression no sample', async () => {
  const sexes = column((i) => ['F', 'M', 'female', 'Male'][i % 4]);
  const withSexes = (Geschlecht) =>
    studyWithTraits({ genotypes, expression, traits: tableText({ Geschlecht, weight: column((i) => i) }) });
  const whole = await withSexes(sexes);
  expect([whole.adjustedFor, whole.cohort.adjustment.basis.length]).toEqual([['Geschlecht'], 2]);
  const { sizes, adjustedFor, origin } = await withSexes(sexes.with(0, ''));
  expect([sizes.samples, adjustedFor, origin.kept.traits.adjustedFor]).toEqual([COUNT, [], ['Geschlecht']]);
});

test('re-paired samples take their traits along', async () => {
  const [a, b] = sampleNames(COUNT).slice(4);
  const { cohort } = await labStudy({ pairSamples: [`${a}=${b}`, `${b}=${a}`] });
  expect(rowsOf(await cohort.traits.cohort.genotypes.read([0, 5]))).toEqual(
    rowsOf(await cohort.genotypes.read([0, 5])),
  );
  expect(rowsOf(await cohort.genotypes.read([0]))[0].slice(4, 6)).toEqual([calls[0][5], calls[0][4]]);
});

const CROSS = new File(
  [
    tsv(
      [
        ['id', 'sex', 'hdl', 'Apoa2', ...calls.map((_, i) => `v${i}`)],
        ['', '', '', '', ...calls.map((_, i) => 1 + (i >> 2))],
        ['', '', '', '', ...calls.map((_, i) => 12.5 * (i % 4))],
        ...sampleNames(COUNT).map((id, i) => [
          id,
          'fm'[i % 2],
          50 + i,
          Math.cos(i),
          ...calls.map((own) => 'AHB'[own[i]]),
        ]),
      ],
      ',',
    ),
  ],
  'cross.csv',
);

test('a cross file’s phenotypes can be traits, all of them or some', async () => {
  const all = await studyAt({ genotypes: CROSS, traits: CROSS });
  expect([all.set.name, all.catalog.genes.ids, all.adjustedFor]).toEqual(['traits', ['hdl', 'Apoa2'], ['sex']]);
  const some = await studyAt({ genotypes: CROSS }, { traitPhenotypes: ['hdl'] });
  expect([some.catalog.genes.ids, some.cohort.traits.names]).toEqual([['Apoa2'], ['hdl']]);
  expect(some.origin.kept.traits.adjustedFor).toEqual(['sex']);
  await expect(studyAt({ genotypes: CROSS }, { traitPhenotypes: ['ldl'] })).rejects.toThrow(/no phenotype named "ldl"/);
});

test('a place can be searched in centimorgans', async () => {
  const { catalog } = await studyAt({ genotypes: CROSS });
  const found = ['2:24cM', 'chr2:24', '2:20-30 cM', '2:0.5'].map((text) =>
    variantId(catalog, findIn(catalog, text).variant),
  );
  expect(found).toEqual(['v6', 'v6', 'v6', 'v4']);
  expect(findIn(catalog, '2:24Mb')).toBeUndefined();
});

test.each([
  ['traits.tsv', LAB_TABLE, 'traits'],
  [
    'mice.tsv',
    tableText({ weight: column((i) => i), hdl: column((i) => i / 2), glucose: column((i) => i / 3) }),
    'traits',
  ],
  ['clinical_covariates.tsv', LAB_TABLE, 'covariates'],
  ['traits_expression.tsv', cholesterolTexts().expression, 'expression'],
  ['traits_genotypes.tsv', genotypes, 'genotypes'],
])('the role of %s is guessed', async (name, text, role) => {
  expect((await inspect(sourceOf(text, name))).roles[0]).toBe(role);
});
