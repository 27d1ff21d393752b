import { describe, expect, test } from 'vitest';
import { scan } from '../../src/analyses/scan/definition';
import { readRow } from '../../src/numerics/matrices/matrix-view';
import { randomStream } from '../../src/numerics/statistics/random';
import { normal, times } from '../../src/simulate/simulation';
import { likelyLabelling } from '../../src/study/contexts/labels';
import { contextNamedIn, contextNamesFor } from '../../src/study/contexts/names';
import { mergeContents } from '../../src/formats/contents';
import { ALL, BY_SHEET, studyOfTexts, tissuesTexts } from '../support/contexts';
import { turned } from '../support/saved-study';
import { analyse, linkedGenotypes, matrixText, rowsOf, sampleNames, tsv } from '../support/studies';
import { leastSquares } from '../twins/plain';

const cellsOf = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
const stacked = tissuesTexts();
const { expression: _expression, covariates: _sheet, ...ofGenotypes } = stacked;
const [header, ...rows] = cellsOf(stacked.expression);

function matrixOf(tissue) {
  const columns = [...header.keys()].filter((column) => column === 0 || header[column].endsWith(tissue));
  return [header.map((name) => name.split('.')[0]), ...rows].map((row) => columns.map((column) => row[column]));
}
const TISSUES = ['liver', 'fat', 'muscle', 'heart'];
const apart = { ...ofGenotypes, context: Object.fromEntries(TISSUES.map((name) => [name, tsv(matrixOf(name))])) };
const scanOf = async (texts, changes) => (await analyse(scan, await studyOfTexts(texts, changes))).texts;
const namesIn = ({ origin: { dataset, kept } }) => Array.from(kept.samples, (sample) => dataset.samples[sample]);

test('contexts are named by what tells their files apart', () => {
  expect(contextNamesFor(['a/expression-glucose.tsv.gz', 'expression-ethanol.tsv'])).toEqual(['glucose', 'ethanol']);
  expect(contextNamesFor(['Whole_Blood.v8.expr.bed.gz', 'Liver.v8.expr.bed.gz'])).toEqual(['Whole_Blood', 'Liver']);
  expect(contextNamesFor(['a/counts.tsv', 'b/counts.tsv'])).toEqual(['context 1', 'context 2']);
  expect(contextNamesFor([])).toEqual([]);
  expect(contextNamedIn('Brain_Cortex.v8.covariates.txt', ['Brain', 'Brain_Cortex'])).toBe('Brain_Cortex');
  expect(contextNamedIn('delivery.txt', ['liver'])).toBeUndefined();
});

test('a context is analysed as its matrix alone would be', async () => {
  expect(await scanOf(apart, { in: 'Heart' })).toEqual(
    await scanOf({ ...ofGenotypes, expression: apart.context.heart }),
  );
});

describe.each([{}, { in: 'fat' }, { in: 'fat', minus: 'muscle' }])('the set %o', async (set) => {
  const expected = await scanOf(apart, set);
  test.each([
    ['a sample sheet', stacked, BY_SHEET],
    [
      'a sheet with its samples in columns',
      { ...stacked, covariates: tsv(turned(cellsOf(stacked.covariates))) },
      BY_SHEET,
    ],
    ['a matrix with its samples in rows', { ...stacked, expression: tsv(turned([header, ...rows])) }, BY_SHEET],
    ['the samples’ names', { ...ofGenotypes, expression: stacked.expression }, { contextsInNames: true }],
  ])('is the same from %s', async (_, texts, changes) => {
    expect(await scanOf(texts, { ...changes, ...set })).toEqual(expected);
  });
});

test('the columns of a sheet are found for the offer, and named in the refusal', async () => {
  const { files } = (await studyOfTexts(stacked, BY_SHEET)).origin;
  expect(likelyLabelling(mergeContents(files.map(({ contents }) => contents)))).toEqual(BY_SHEET);
  await expect(studyOfTexts(stacked)).rejects.toThrow(/--individuals-by\) to "mouse", and .* to "tissue"/);
});

test('individuals and genes may be missing from a context, and rows may come in any order', async () => {
  const [names, ...genes] = matrixOf('fat');
  const texts = { ...apart, context: { ...apart.context, fat: tsv([names, ...genes.slice(5).reverse()]) } };
  const [study, whole] = await Promise.all(
    [texts, apart].map((own) => studyOfTexts(own, { in: 'fat', minus: 'heart' })),
  );
  const inHeart = new Set(matrixOf('heart')[0]);
  expect(namesIn(study)).toEqual(names.slice(1).filter((name) => inHeart.has(name)));
  const byGene = ({ catalog, cohort }) =>
    new Map(catalog.genes.ids.map((id, gene) => [id, readRow(cohort.expression, gene)]));
  expect(byGene(study)).toEqual(new Map([...byGene(whole)].slice(5)));
  expect((await studyOfTexts(texts, ALL)).sizes.genes).toBe(genes.length);
});

test('a difference is of the measured values, less each context’s own covariates', async () => {
  const random = randomStream([1]);
  const draw = (count) => times(count, () => times(60, () => Number(normal(random).toFixed(3))));
  const [[a], [b], ofA] = [draw(1), draw(1), draw(3)];
  const texts = {
    genotypes: matrixText('v', linkedGenotypes(random, { samples: 60, variants: 3 })),
    context: { a: matrixText('g', [a]), b: matrixText('g', [b]) },
    contextCovariates: { a: matrixText('factor', ofA) },
  };
  const [difference] = rowsOf((await studyOfTexts(texts, { in: 'a', minus: 'b' })).cohort.expression);
  const mean = a.reduce((sum, value) => sum + value) / 60;
  leastSquares([a.map(() => 1), ...ofA], a).residuals.forEach((value, i) =>
    expect(difference[i]).toBeCloseTo(value + mean - b[i], 9),
  );
});

describe('replicates', () => {
  const donors = sampleNames(12);
  const genotypes = matrixText('v', [donors.map((_, i) => i % 3)]);
  const samples = donors.flatMap((donor, i) =>
    times(1 + (i % 2), (k) => ({ name: `rna${i}x${k}`, donor, batch: 'ab'[k], i, k })),
  );
  const covariates = tsv([
    ['sample', 'donor', 'batch'],
    ...samples.map(({ name, donor, batch }) => [name, donor, batch]),
  ]);
  const expressionOf = (genes, valueOf) =>
    tsv([
      ['id', ...samples.map(({ name }) => name)],
      ...times(genes, (gene) => [`g${gene}`, ...samples.map((own) => valueOf(own, gene))]),
    ]);

  test('are averaged, and so are their covariates', async () => {
    const expression = expressionOf(1, ({ i, k }) => i + 0.5 * k);
    const { cohort } = await studyOfTexts({ genotypes, covariates, expression }, { individualsBy: 'donor' });
    expect(rowsOf(cohort.expression)).toEqual([donors.map((_, i) => i + 0.25 * (i % 2))]);
    expect(cohort.covariates).toMatchObject([{ name: 'batch=b', cells: donors.map((_, i) => String((i % 2) / 2)) }]);
  });

  test('of counts are added up, and stay counts', async () => {
    const countOf = ({ i, k }, gene) => 40 + ((7 * i + 13 * k + 31 * gene) % 90);
    const study = await studyOfTexts(
      { genotypes, covariates, expression: expressionOf(120, countOf) },
      { individualsBy: 'donor' },
    );
    expect(study.remedies.isScaledByTmm).toBe(true);
    expect(rowsOf(study.origin.dataset.expression)[0][1]).toBe(47 + 60);
  });
});

test('counts are scaled within each context', async () => {
  const counts = (factor) =>
    matrixText(
      'g',
      times(150, (gene) => times(20, (i) => factor * (50 + ((gene * 37 + i * i * 11) % 61)))),
    );
  const texts = {
    genotypes: matrixText('v', [times(20, (i) => i % 3)]),
    context: { deep: counts(10), shallow: counts(1) },
  };
  const [deep, shallow] = (await studyOfTexts(texts, ALL)).cohort.contexts.map(({ expression }) =>
    readRow(expression, 0),
  );
  deep.forEach((perMillion, i) => expect(perMillion / shallow[i]).toBeCloseTo(1, 2));
});

test('a covariate that every context repeats becomes the individuals’, and the others stay the context’s', async () => {
  const sheetOf = (tissue) =>
    tsv([
      ['id', 'age', 'factor'],
      ...matrixOf(tissue)[0]
        .slice(1)
        .map((name, i) => [name, 20 + (name.slice(1) % 13), Math.sin(i + tissue.length)]),
    ]);
  const study = await studyOfTexts(
    { ...apart, contextCovariates: Object.fromEntries(TISSUES.map((name) => [name, sheetOf(name)])) },
    ALL,
  );
  expect(study.adjustedFor).toEqual(['age']);
  expect(study.origin.kept.set.contexts.map(({ adjustedFor }) => adjustedFor)).toEqual(
    TISSUES.map(() => ['age', 'factor']),
  );
});

test('a sample can be left out of one context, or re-paired in one', async () => {
  const [a, b] = matrixOf('fat')[0].slice(1);
  const dropped = { dropSamples: [`fat:${a}`] };
  expect(namesIn(await studyOfTexts(apart, { ...dropped, in: 'fat' }))).not.toContain(a);
  expect(namesIn(await studyOfTexts(apart, { ...dropped, in: 'liver' }))).toContain(a);
  const swapped = {
    ...apart,
    context: { ...apart.context, fat: apart.context.fat.replace(`${a}\t${b}`, `${b}\t${a}`) },
  };
  const set = { in: 'fat', minus: 'liver' };
  expect(await scanOf(swapped, { ...set, pairSamples: [`fat:${a}=${b}`, `fat:${b}=${a}`] })).toEqual(
    await scanOf(apart, set),
  );
});

test.each([
  [apart, { in: 'lung' }, /no context named "lung".*"fat", "heart", "liver", "muscle"/],
  [apart, { minus: 'fat' }, 'A difference needs two contexts'],
  [apart, { in: 'fat', minus: 'FAT' }, 'A difference needs two contexts'],
  [apart, { dropSamples: ['fat:nobody'] }, 'no sample named "nobody"'],
  [{ ...ofGenotypes, expression: apart.context.fat }, { in: 'fat' }, 'It has one expression matrix'],
  [{ ...apart, expression: apart.context.fat }, {}, 'expression.tsv has no context'],
  [{ ...ofGenotypes, context: { mean: apart.context.fat, b: apart.context.liver } }, {}, 'cannot be named "mean"'],
  [{ ...apart, contextCovariates: { lung: stacked.covariates } }, {}, 'context "lung", which has no expression'],
  [stacked, { ...BY_SHEET, contextsBy: 'organ' }, /No sample sheet has a column named "organ".*"tissue"/],
  [
    {
      ...apart,
      context: {
        ...apart.context,
        fat: tsv(matrixOf('fat').map((row, i) => row.map((cell, j) => (i && j ? 2 ** cell : cell)))),
      },
    },
    ALL,
    /values in "fat" look linear/,
  ],
])('refusal %#: the cause is named', (texts, changes, message) =>
  expect(studyOfTexts(texts, changes)).rejects.toThrow(message),
);
