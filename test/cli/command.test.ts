import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { simulatePairs } from '../../src/simulate/pairs';
import { alteqtl, mustRun, scratchFolder, serveExplorer } from '../support/command';
import { simulatedFiles } from '../support/studies';

const folder = scratchFolder();
afterAll(folder.remove);
const contents = simulatedFiles(simulatePairs({ samples: 50, variants: 70, genes: 80 }, 1));
const files = folder.writeAll(contents);

test('run.json records the run, and an existing folder keeps its other files', () => {
  mkdirSync(folder.path('existing'));
  folder.write('existing/notes.txt', 'mine');
  mustRun('lasso', { ...files, genes: 'SIM1,SIM5', c1: -0.8, out: folder.path('existing') });
  expect(readdirSync(folder.path('existing')).sort()).toEqual([
    'genes.tsv',
    'groups.tsv',
    'notes.txt',
    'pairs.tsv',
    'redundant-pairs.tsv',
    'run.json',
  ]);
  const record = JSON.parse(folder.read('existing', 'run.json'));
  expect(record).toMatchObject({
    settings: { c1: -0.8, models: 100, genes: ['SIM1', 'SIM5'] },
    counts: { samples: 50, genes: 2 },
    removals: [{ what: 'gene', count: 78 }],
    seconds: { read: expect.any(Number), compute: expect.any(Number) },
  });
  expect(record.inputs[0]).toMatchObject({
    role: 'genotypes',
    sha256: createHash('sha256').update(contents.genotypes).digest('hex'),
  });
});

describe('a failure gives one clear message and no output', () => {
  test.each([
    ['a missing file', { genotypes: folder.path('absent.tsv') }, /absent\.tsv: no such file/],
    ['a folder', { genotypes: folder.path() }, /is a folder/],
    [
      'text in a number cell',
      { expression: folder.write('text.tsv', contents.expression.replace(/(SIM2\t)[^\t]+/, '$1oops')) },
      /text\.tsv, line 3: under "s01", "oops" is not a number/,
    ],
    ['a setting out of range', { c1: 0.5 }, /--c1 must be a number from -1 to -0\.2, not "0\.5"/],
    ['swapped files', { genotypes: files.expression, expression: files.genotypes }, /seem to be swapped/],
    ['an unknown gene', { genes: 'SIM1,NOPE' }, /no gene named "NOPE"/],
    ['an output that is a file', { out: files.genotypes }, /is a file, where --out needs a folder/],
  ])('%s', (_, change, message) => {
    const { status, stderr } = alteqtl('lasso', { ...files, out: folder.path('failed'), ...change });
    expect(status).toBe(1);
    expect(stderr).toMatch(message);
    expect(stderr.trim().split('\n')).toHaveLength(1);
    expect(existsSync(folder.path('failed'))).toBe(false);
  });

  test('a mistyped command does not start the server', () => {
    expect(alteqtl('laso')).toMatchObject({ status: 1, stderr: expect.stringContaining("unknown command 'laso'") });
  });
});

test('alone, the command serves the explorer on loopback, under its policy', async () => {
  const { url, stop } = await serveExplorer();
  try {
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    const response = await fetch(url);
    expect(response.headers.get('content-security-policy')).toContain("default-src 'self'");
    expect(await response.text()).toContain('http-equiv="Content-Security-Policy"');
    expect((await fetch(`${url}..%2Fnode%2Fcli.js`)).status).toBe(404);
  } finally {
    stop();
  }
});

test('a list may be pasted with spaces, and a mistyped command is named as the fault', () => {
  expect(mustRun('pairs', { ...files, genes: 'SIM1 SIM5\nSIM9', out: folder.path('pasted') }).stderr).toContain(
    '3 genes',
  );
  expect(alteqtl('sacn', { out: folder.path('never') })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/unknown command 'sacn'[^]*scan/),
  });
});
