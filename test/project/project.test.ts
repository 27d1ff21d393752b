import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { strFromU8, unzipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { ANALYSES } from '../../src/analyses/index';
import { writeProject } from '../../src/project/file';
import { referencesIn, resultsOnly } from '../../src/project/project';
import { mustRun, scratchFolder } from '../support/command';
import { analyse, sourceOf, textOf } from '../support/studies';

// Both were saved by the explorer in format 1, and must never be written again.
const fixture = (name) => readFileSync(resolve(import.meta.dirname, '../fixtures/project-1', name));
const VERSION_1 = fixture('analysis.alteqtl');
const ITS_TABLES = Object.fromEntries(
  Object.entries(unzipSync(fixture('tables.zip'))).map(([name, bytes]) => [name, strFromU8(bytes)]),
);

const folder = scratchFolder();
afterAll(folder.remove);

const open = (content) => readProject(sourceOf(content, 'my.alteqtl'));

function tablesOf({ runs, settings, referenceFiles }) {
  const tables = Object.entries({ ...runs, ...(settings.enrich.partnersOf && { enrich: runs.mrmr }) }).flatMap(
    ([name, { loaded, result }]) =>
      ANALYSES[name]
        .tables(loaded.catalog, result, { ...settings.mrmr, ...settings[name] }, referencesIn(referenceFiles))
        .map((table) => [`${name}/${table.name}.tsv`, textOf(table)]),
  );
  return Object.fromEntries(tables);
}

test('a version 1 project opens whole: its tables, cutoffs and selection, and a study that can be run again', async () => {
  const project = await open(VERSION_1);
  expect(Object.keys(project.runs).sort()).toEqual(['compare', 'lasso', 'mrmr', 'scan', 'sets']);
  expect(tablesOf(project)).toEqual(ITS_TABLES);
  expect(project).toMatchObject({ settings: { lasso: { c1: -0.4 } }, view: { selection: { gene: 'SIM3' } } });
  expect(project.runs.scan.loaded).toBe(project.loaded);
  const again = await analyse(ANALYSES.scan, project.loaded.individuals.study, project.settings.scan);
  expect(again.texts.associations).toBe(ITS_TABLES['scan/associations.tsv']);
});

test('a results-only file has every table, and nothing of any sample', async () => {
  const project = await open(VERSION_1);
  const { dataset } = project.loaded.individuals;
  const written = await writeProject(resultsOnly(project));
  expect(tablesOf(await open(written))).toEqual(ITS_TABLES);
  const secrets = [
    dataset.samples[7],
    'female',
    Buffer.from(dataset.genotypes.values.bytes.subarray(0, 40)),
    Buffer.from(dataset.expression.values.bytes.subarray(1, 17)),
  ];
  const foundIn = (bytes) => secrets.map((secret) => gunzipSync(bytes).includes(secret));
  expect(foundIn(VERSION_1)).toEqual([true, true, true, true]);
  expect(foundIn(Buffer.from(await written.arrayBuffer()))).toEqual([false, false, false, false]);
});

const plain = gunzipSync(VERSION_1);
const withHeader = (header, body = plain.subarray(plain.indexOf('\n') + 1)) =>
  gzipSync(Buffer.concat([Buffer.from(header), body]));

test.each([
  ['cut short', VERSION_1.subarray(0, -5), /my\.alteqtl: the gzip data is cut short/],
  [
    'corrupt',
    VERSION_1.map((byte, i) => (i === VERSION_1.length >> 1 ? byte ^ 1 : byte)),
    /my\.alteqtl: the gzip data is corrupt/,
  ],
  ['newer', withHeader('alteqtl project 2\n'), /format 2, from a newer alteqtl/],
  ['cut short and packed again', gzipSync(plain.subarray(0, 5000)), /is damaged/],
  ['of another shape', withHeader('alteqtl project 1\n', Buffer.of(0xa0)), /is damaged/],
  ['something else', 'id\ts1\n', /is not an alteqtl project/],
])('a file that is %s is refused', (_, content, message) => expect(open(content)).rejects.toThrow(message));

test('a setting out of range is refused', async () => {
  const project = await open(VERSION_1);
  project.settings.lasso.models = 1e9;
  await expect(open(await writeProject(project))).rejects.toThrow(/is damaged/);
});

test.each([{}, { resultsOnly: true }])('the command writes a project with its own tables, with %o', async (more) => {
  mustRun(['simulate', 'f2'], { samples: 60, variants: 30, genes: 50, out: folder.path() });
  const files = { genotypes: folder.path('genotypes.tsv'), expression: folder.path('expression.tsv') };
  mustRun('mrmr', { ...files, accuracy: 0.6, out: folder.path('out'), project: folder.path('p.alteqtl'), ...more });
  const project = await open(readFileSync(folder.path('p.alteqtl')));
  expect(tablesOf(project)['mrmr/eqtls.tsv']).toBe(folder.read('out', 'eqtls.tsv'));
  expect('individuals' in project.loaded).toBe(!more.resultsOnly);
});
