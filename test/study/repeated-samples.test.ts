import { expect, test } from 'vitest';
import { inspect } from '../../src/formats/read';
import { times } from '../../src/simulate/simulation';
import { turned } from '../support/saved-study';
import { datasetOf, sourceOf, studyOf, tsv } from '../support/studies';

const DONORS = times(10, (i) => `d${i}`);
const rowsFor = (samples, id, valueOf) => [
  ['id', ...samples],
  [id, ...samples.map((_, i) => valueOf(i))],
];
const genotypes = tsv(rowsFor(DONORS, 'rs1', (i) => i % 3));
const measured = (samples) => rowsFor(samples, 'G1', (i) => 1.5 * i);
const BOTH_TISSUES = DONORS.flatMap((donor) => ['liver', 'skin'].map((tissue) => [donor, `${donor}_${tissue}`]));
const rows = measured(BOTH_TISSUES.map(([, sample]) => sample));
const joined = (files) => datasetOf({ genotypes, expression: tsv(rows), ...files });

test('a map with several samples of each individual is known for a map, and refused by that cause', async () => {
  const sampleMap = tsv([['dna', 'rna'], ...BOTH_TISSUES]);
  expect((await inspect(sourceOf(sampleMap))).roles[0]).toBe('sampleMap');
  const cause = 'several samples of expression to 10 individuals, such as "d0_liver", "d0_skin" to "d0"';
  await expect(joined({ sampleMap })).rejects.toThrow(cause);
  await expect(joined({ sampleMap: tsv(BOTH_TISSUES.map((pair) => pair.toReversed())) })).rejects.toThrow(cause);
  await expect(joined({ sampleMap, expression: tsv(turned(rows)) })).rejects.toThrow(cause);
});

const LIVERS = BOTH_TISSUES.filter(([, sample]) => sample.endsWith('liver'));

test('one repeated individual, or one sample with two donors, is not dropped in silence', async () => {
  await expect(joined({ sampleMap: tsv([...LIVERS, ['d3', 'd3_skin']]) })).rejects.toThrow('to 1 individual, such as');
  await expect(joined({ sampleMap: tsv([...LIVERS.slice(1), ['d0', 'd1_liver']]) })).rejects.toThrow(
    'the expression of "d1_liver" to several samples of the genotypes: "d1", "d0"',
  );
});

test('a map with one sample of each is followed, though it repeats a row or names samples that are absent', async () => {
  const { samples } = await joined({ sampleMap: tsv([...LIVERS, LIVERS[2], ['d3', 'd3_lung']]) });
  expect(samples).toEqual(LIVERS.map(([, sample]) => sample));
});

test('without a map, the names show that individuals have several samples', async () => {
  await expect(joined({})).rejects.toThrow('10 individuals seem to have several samples');
  const { samples, notes } = await joined({ expression: tsv(measured([...DONORS.slice(1), 'a_d0', 'b_d0'])) });
  expect(samples).toEqual(DONORS.slice(1));
  expect(notes.map(({ text }) => text).join()).toContain('such as "a_d0", "b_d0" for "d0"');
});

test('someone who gave a map is told what is wrong with it, not to add one', async () => {
  const misspelt = tsv(LIVERS.map(([donor, sample]) => [`donor ${donor}`, sample]));
  await expect(joined({ sampleMap: misspelt })).rejects.toThrow(/pairs none of them: .* as the two files do\.$/);
  const sheet = tsv([['donor', 'sample', 'age'], ...BOTH_TISSUES.map((pair) => [...pair, 40])]);
  await expect(joined({ covariates: sheet })).rejects.toThrow('Contexts in the samples’ names');
  const oneEach = tsv([['donor', 'sample', 'age'], ...DONORS.map((donor, i) => [donor, `rna${i}`, 40])]);
  await expect(
    joined({ covariates: oneEach, expression: tsv(measured(DONORS.map((_, i) => `rna${i}`))) }),
  ).rejects.toThrow('has both kinds of name, but was given as covariates');
});

test('samples that are named alike and have the same genotypes are warned of', async () => {
  const samples = BOTH_TISSUES.map(([, sample]) => sample);
  const warningsIf = async (individualOf) => {
    const calls = times(60, (v) => [`rs${v}`, ...samples.map((_, i) => (((v + 1) * (individualOf(i) + 1)) % 61) % 3)]);
    return (await studyOf({ genotypes: tsv([['id', ...samples], ...calls]), expression: tsv(rows) })).kept.warnings;
  };
  expect(await warningsIf((i) => i >> 1)).toEqual([
    expect.stringMatching(/^20 samples seem to repeat an individual: "d0_liver", "d0_skin", for example/),
  ]);
  expect(await warningsIf((i) => i)).toEqual([]);
});
