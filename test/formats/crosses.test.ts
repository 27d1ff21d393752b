import { readFileSync } from 'node:fs';
import { unzipSync, strFromU8, strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scan } from '../../src/analyses/scan/definition';
import { inspect, readFile } from '../../src/formats/read';
import { unpackRow } from '../../src/numerics/matrices/packed-rows';
import { readTsv } from '../support/shared-data';
import { analyse, fixtureAt, sourceOf, STUDY_DEFAULTS, studyAt, studyOf, tsv } from '../support/studies';

const at = (name) => fixtureAt(`crosses/${name}`);
const CSV = readFileSync(at('csv.csv'), 'utf8');

async function expectRqtlLods(study) {
  const { associations } = await analyse(scan, study, { model: 'lod', pMax: 1 });
  const expected = readTsv(at('lod.tsv'));
  expect(expected.filter(({ marker, lod }) => marker.startsWith('DX') && lod > 3).length).toBeGreaterThan(0);
  for (const { marker, ...lods } of expected) {
    const lod = study.catalog.cross ? lods.haley_knott : lods.lod;
    expect(Number(associations.find(({ variant, gene }) => variant === marker && gene === 'y').statistic)).toBeCloseTo(
      Number(lod),
      5,
    );
  }
  expect([study.sizes.samples, study.catalog.genes.ids, study.adjustedFor]).toEqual([120, ['y', 'z'], ['sex']]);
}

test.each([
  { cross: at('csv.csv') },
  { cross: at('csvr.csv') },
  ...['csvs', 'csvsr'].map((name) => ({ genotypes: at(`${name}_gen.csv`), expression: at(`${name}_phe.csv`) })),
  { genotypes: at('tidy_gen.csv'), expression: at('tidy_phe.csv'), variantPositions: at('tidy_map.csv') },
])('what write.cross writes gives R/qtl’s LOD scores, on X too: %#', async (files) => {
  for (const crossType of ['none', 'auto', 'f2']) {
    await expectRqtlLods(await studyAt(files, { transform: 'none', crossType }));
  }
  for (const [role, path] of Object.entries(files)) {
    expect((await inspect(sourceOf(readFileSync(path), path))).roles[0]).toBe(role);
  }
});

test.each([
  ['B, H and D', { BB: 'B', BD: 'H', DD: 'D', 'not BB': '-', 'not DD': '-' }],
  ['A, H and B, with C and D', { BB: 'A', BD: 'H', DD: 'B', 'not BB': 'C', 'not DD': 'D' }],
  ['R/qtl’s numbers', { BB: 1, BD: 2, DD: 3, 'not BB': 5, 'not DD': 4 }],
])('the codes %s give the same', async (_, codes) => {
  await expectRqtlLods(
    await studyOf({ cross: CSV.replace(/(not )?\b[BD]{2}\b/g, (call) => codes[call]) }, { transform: 'none' }),
  );
});

test('a text phenotype is adjusted for only when asked, and a numeric ID is no gene', async () => {
  const numbered = CSV.trim()
    .split('\n')
    .map((line, i) => `${['MouseID', '', ''][i] ?? 900 - i},${line}`)
    .join('\n');
  const study = await studyOf({ cross: numbered }, { adjustFor: ['coat'] });
  expect([study.catalog.genes.ids, study.adjustedFor]).toEqual([
    ['y', 'z'],
    ['sex', 'coat'],
  ]);
});

async function callsIn(rows, settings) {
  const text = tsv([
    ['id', ...rows[0].split(' ').map((_, i) => `s${i}`)],
    ...rows.map((row, i) => [`v${i}`, ...row.split(' ')]),
  ]);
  const [{ ids, alleles, values }] = (
    await readFile(sourceOf(text), { role: 'genotypes', settings: { ...STUDY_DEFAULTS, ...settings } })
  ).genotypes;
  return ids.map((id, i) => `${id} ${alleles[i]} ${unpackRow(values, i).join()}`);
}

test.each([
  ['a backcross', ['A H H -'], ['v0 B 0,1,1,NaN']],
  ['inbred lines', ['L C C L'], ['v0 L 2,0,0,2']],
  ['a strain named N', ['BB BN NN NN'], ['v0 N 0,1,2,2']],
  ['strains’ names', ['B6 F1 D2 B6'], ['v0 D2 0,1,2,0']],
  ['Mendel’s letters', ['AA Aa aa aA'], ['v0 a 0,1,2,1']],
  ['letters typed in either case', ['a H b A'], ['v0 B 0,1,2,0']],
  ['bases', ['A/A A/G G/G N/N', 'TT CT CC --'], ['v0 G 0,1,2,NaN', 'v1 T 2,1,0,NaN']],
  ['IUPAC letters', ['A R G N', 'T Y C C'], ['v0 G 0,1,2,NaN', 'v1 T 2,1,0,0']],
  [
    'a third allele',
    ['AA AG GT TT', 'CC CC CG GG', 'AA AA AC CC'],
    ['v0:G G 0,1,1,0', 'v0:T T 0,0,1,2', 'v1 G 0,0,1,2', 'v2 C 0,0,1,2'],
  ],
])('calls as letters: %s', async (_, rows, expected) => {
  expect(await callsIn(rows)).toEqual(expected);
});

test('letters that could be meant in several ways are asked about, and a slip is named', async () => {
  await expect(callsIn(['B H N N'])).rejects.toThrow('--call-codes');
  await expect(callsIn(['P Q S P'])).rejects.toThrow('"P", "Q", "S", which could be meant in several ways');
  expect(await callsIn(['B H N N'], { callCodes: ['B', 'H', 'N'] })).toEqual(['v0 N 0,1,2,2']);
  await expect(callsIn([...Array(60).fill('A H B H'), 'A J B H'])).rejects.toThrow(
    'line 62: "J" is not a call like the others',
  );
});

const QTL2 = unzipSync(readFileSync(fixtureAt('study/qtl2.zip')));
const zipWith = (change) => zipSync({ ...QTL2, 'qtl2.yaml': strToU8(change(strFromU8(QTL2['qtl2.yaml']))) });

test('an R/qtl2 cross has both its maps, and its sexes', async () => {
  const ids = strFromU8(QTL2['pheno.csv'])
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',')[0]);
  const covar = tsv([['id', 'Gender', 'diet'], ...ids.map((id, i) => [id, i % 2, i % 3])], ',');
  const yaml = `${strFromU8(QTL2['qtl2.yaml'])}covar: covar.csv\nsex:\n  covar: Gender\n  '0': female\n  '1': male\n`;
  const { catalog, dataset, adjustedFor, cohort } = await studyOf({
    cross: sourceOf(zipSync({ ...QTL2, 'qtl2.yaml': strToU8(yaml), 'covar.csv': strToU8(covar) })),
  });
  expect([catalog.unit, catalog.variants.loci.start[2], catalog.variants.centimorgans[2]]).toEqual(['bp', 3e6, 1.5]);
  expect([dataset.covariates.map(({ name, cells }) => `${name} ${cells[1]}`), adjustedFor]).toEqual([
    ['diet 1', 'sex male'],
    ['sex'],
  ]);
  expect(cohort.sexLinked.variants.filter(Boolean)).toHaveLength(3);
});

test.each([
  [(yaml) => yaml.replace('f2', 'do'), 'needs the founders’ genotypes'],
  [(yaml) => yaml.replace('pheno.csv', 'lost.csv'), 'lacks "lost.csv"'],
  [
    (yaml) => yaml.replace('BD:', 'DB:'),
    /geno.csv, line 2: under "rs\d+", "BD" is none of the control file’s genotypes/,
  ],
])('an R/qtl2 cross is refused with the cause: %#', async (change, message) => {
  await expect(studyOf({ cross: sourceOf(zipWith(change)) })).rejects.toThrow(message);
});

test('a zip with a changed byte is refused', async () => {
  const zip = Buffer.from(zipSync(QTL2, { level: 0 }));
  zip.write('DD', zip.indexOf(',BB') + 1);
  await expect(studyOf({ cross: sourceOf(zip) })).rejects.toThrow('damaged');
});
