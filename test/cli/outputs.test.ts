import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { withOutputs } from '../../src/cli/output';
import { simulateF2 } from '../../src/simulate/f2';
import { alteqtl, alteqtlUnder, mustRun, scratchFolder } from '../support/command';
import { simulatedFiles } from '../support/studies';

const folder = scratchFolder();
const { path } = folder;
afterAll(folder.remove);
const contents = simulatedFiles(simulateF2({ samples: 40, variants: 40, genes: 12 }, 1));
const files = { ...folder.writeAll(contents), threads: 1 };

/** Every file and folder, with each file's checksum. */
function snapshot() {
  return readdirSync(path(), { recursive: true })
    .sort()
    .map((name) => [
      name,
      statSync(path(name)).isFile() &&
        createHash('sha256')
          .update(readFileSync(path(name)))
          .digest('hex'),
    ]);
}

beforeAll(() => {
  for (const name of ['named', 'work', 'blocked/loci.tsv']) mkdirSync(path(name), { recursive: true });
  for (const name of ['index.alteqtl', 'summary-stats.tsv.gz', 'run.json', 'loci.tsv', 'samples.tsv']) {
    folder.write(`named/${name}`, contents.genePositions);
  }
  symlinkSync(files.expression, path('link.alteqtl'));
  // The shards are given their inputs by relative paths, which mean nothing in the folder where they are merged.
  const relative = {
    genotypes: '../genotypes.tsv',
    expression: '../expression.tsv',
    genePositions: '../named/loci.tsv',
  };
  for (const options of [
    { writeIndex: true, out: '../indexed' },
    { index: '../indexed/index.alteqtl', shard: '1/1', out: '../shard' },
  ]) {
    expect(alteqtl('scan', { ...relative, ...options }, path('work')).status).toBe(0);
  }
});

const MERGE = ['merge', path('shard')];
const INDEX = path('indexed/index.alteqtl');
const scan = (options) => ['scan', { ...files, out: path('new'), ...options }];
const withInput = (name, options) => ({ ...files, genePositions: path('named', name), out: path('named'), ...options });

test.each([
  ['a table that is an input', 'scan', withInput('loci.tsv'), /loci\.tsv: is an input/],
  ['run.json that is an input', 'scan', withInput('run.json'), /run\.json: is an input/],
  ['a shard’s run.json that is an input', 'scan', withInput('run.json', { shard: '1/2' }), /run\.json: is an input/],
  ['an index that is an input', 'scan', withInput('index.alteqtl', { writeIndex: true }), /alteqtl: is an input/],
  ['an index over another file', ...scan({ out: path('named'), writeIndex: true }), /is not a project/],
  ['summary statistics', 'scan', withInput('summary-stats.tsv.gz', { summaryStats: true }), /gz: is an input/],
  ['the check’s table', 'check', withInput('samples.tsv'), /samples\.tsv: is an input/],
  ['a project that is an input', ...scan({ project: files.expression }), /expression\.tsv: is an input/],
  ['a project that links to an input', ...scan({ project: path('link.alteqtl') }), /link\.alteqtl: is an input/],
  ['a project that is the index', ...scan({ index: INDEX, project: INDEX }), /index\.alteqtl: is an input/],
  ['a project over any other file', ...scan({ project: path('named/run.json') }), /is not a project/],
  ['a project that is a table', ...scan({ project: path('work/../new/loci.tsv') }), /two of this run’s outputs/],
  ['a project that is the folder', ...scan({ project: path('new') }), /two of this run’s outputs/],
  ['a table that is a folder', ...scan({ out: path('blocked') }), /loci\.tsv: is a folder/],
  ['a merged project over the expression', MERGE, { out: path('new'), project: files.expression }, /is an input/],
  ['a merged project over a shard', MERGE, { out: path('new'), project: path('shard/shard.bin') }, /is an input/],
  ['a merged project over the index', MERGE, { out: path('new'), project: INDEX }, /is an input/],
  ['a merged table over the shards’ input', MERGE, { out: path('named') }, /loci\.tsv: is an input/],
  ['a simulation over the user’s data', ['simulate', 'paper'], { out: path() }, /genotypes\.tsv: exists/],
])('refused before any work, with nothing changed: %s', (_, words, options, message) => {
  const before = snapshot();
  const { status, stderr } = alteqtl(words, options);
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(message)]]);
  expect(snapshot()).toEqual(before);
});

test('a project replaces an earlier project, or an empty file', () => {
  const project = folder.write('mine.alteqtl', '');
  mustRun(...scan({ out: path('twice'), project, resultsOnly: true }));
  const small = statSync(project).size;
  mustRun(...scan({ out: path('twice'), project }));
  expect(statSync(project).size).toBeGreaterThan(small);
});

test('summary statistics without positions are refused ahead of the scan', () => {
  // The scan itself would refuse this covariate.
  const { genotypes, expression } = files;
  const { stderr } = alteqtl('scan', { genotypes, expression, interact: 'diet', summaryStats: true, out: path('new') });
  expect(stderr).toContain('Summary statistics are sorted by position');
});

test.skipIf(process.platform === 'win32')('a run that fails on its last file leaves all the earlier run’s', () => {
  const options = { ...files, summaryStats: true, out: path('kept'), project: path('kept.alteqtl') };
  mustRun('scan', { ...options, transform: 'none' });
  const before = snapshot();
  // In blocks of 512 bytes: room for the summary statistics and the tables, but not for the project.
  const blocks =
    Math.ceil(Math.max(...['', '.tbi'].map((end) => statSync(path(`kept/summary-stats.tsv.gz${end}`)).size)) / 512) + 2;
  const { status, stderr } = alteqtlUnder(`-f ${blocks}`, 'scan', options);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/kept\.alteqtl: file too large/)]);
  expect(snapshot()).toEqual(before);
});

test('if one file cannot be moved into place, those before it are put back', async () => {
  mkdirSync(path('moves'));
  const paths = [folder.write('moves/a', 'earlier'), path('moves/b'), path('moves/c')];
  const failing = withOutputs({ paths }, async (write) => {
    for (const each of paths) await write(each, ['later']);
    mkdirSync(paths[2]);
  });
  await expect(failing).rejects.toThrow(/moves.c: /);
  expect([readdirSync(path('moves')).sort(), folder.read('moves/a')]).toEqual([['a', 'c'], 'earlier']);
});
