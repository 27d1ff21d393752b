import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { resultsOnly } from '../../src/project/project';
import { PROJECT_VERSION } from '../../src/project/schema';
import { isWhole } from '../../src/study/study';
import { mustRun, scratchFolder } from '../support/command';
import { columnsOf, fixture, open, tablesOf, written } from '../support/projects';

const VERSION_1 = fixture('analysis.alteqtl');

const folder = scratchFolder();
afterAll(folder.remove);

test('a results-only file has every table, and nothing of any sample', async () => {
  const project = await open(VERSION_1);
  const { dataset } = project.study.origin;
  const file = await written(resultsOnly(project));
  expect(tablesOf(await open(file))).toEqual(tablesOf(project));
  const secrets = [
    dataset.samples[7],
    'female',
    Buffer.from(dataset.genotypes.values.bytes.subarray(0, 40)),
    Buffer.from(dataset.expression.values.bytes.subarray(1, 17)),
  ];
  const foundIn = (bytes) => secrets.map((secret) => gunzipSync(bytes).includes(secret));
  expect(foundIn(VERSION_1)).toEqual([true, true, true, true]);
  expect(foundIn(file)).toEqual([false, false, false, false]);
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
  [
    'newer',
    withHeader(`alteqtl project ${PROJECT_VERSION + 1}\n`),
    `format ${PROJECT_VERSION + 1}, from a newer alteqtl`,
  ],
  ['cut short and packed again', gzipSync(plain.subarray(0, 5000)), /is damaged/],
  ['of another shape', withHeader('alteqtl project 1\n', Buffer.of(0xa0)), /is damaged/],
  ['something else', 'id\ts1\n', /is not an alteqtl project/],
])('a file that is %s is refused', (_, content, message) => expect(open(content)).rejects.toThrow(message));

test('a setting out of range is refused', async () => {
  const project = await open(VERSION_1);
  project.settings.lasso.models = 1e9;
  await expect(open(await written(project))).rejects.toThrow(/is damaged/);
});

test.each([{}, { resultsOnly: true }])('the command writes a project with its own tables, with %o', async (more) => {
  mustRun(['simulate', 'f2'], { samples: 60, variants: 30, genes: 50, out: folder.path() });
  const files = { genotypes: folder.path('genotypes.tsv'), expression: folder.path('expression.tsv') };
  mustRun('scan', { ...files, fdr: 0.08, out: folder.path('out'), project: folder.path('p.alteqtl'), ...more });
  const project = await open(readFileSync(folder.path('p.alteqtl')));
  expect(tablesOf(project)['scan/associations.tsv']).toEqual(columnsOf(folder.read('out', 'associations.tsv')));
  expect(project.settings.scan.fdr).toBe(0.08);
  expect(isWhole(project.study)).toBe(!more.resultsOnly);
});
