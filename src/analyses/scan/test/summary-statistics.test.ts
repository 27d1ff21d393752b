import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import which from 'which';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { mustRun, scratchFolder } from '../../../../test/support/command';
import { parseTsv, readTsv } from '../../../../test/support/shared-data';
import { analyse, fixtureAt, studyAt, tsv } from '../../../../test/support/studies';
import { HERE } from '../../../base/work';
import { UNIT_SIZE } from '../../../engine/association/units';
import { runnerOn } from '../../../engine/running/runner';
import { scan } from '../definition';
import { summaryStatistics } from '../summary-statistics';

const folder = scratchFolder();
afterAll(folder.remove);
const path = folder.path('out', 'summary-stats.tsv.gz');
const files = { genotypes: fixtureAt('cohort/calls.vcf.gz'), expression: fixtureAt('cohort/expression.bed') };
mustRun('scan', { ...files, threads: 2, scope: '30Mb', pMax: 1, summaryStats: true, out: folder.path('out') });
const rows = readTsv(path);

test('they hold every test in scope, by position, with both alleles', () => {
  const tests = parseTsv(folder.read('out', 'associations.tsv'));
  expect(rows).toHaveLength(tests.length);
  const byPair = new Map(rows.map((row) => [`${row.variant} ${row.gene}`, row]));
  for (const { variant, gene, beta, se, p, effect_allele } of tests) {
    const own = byPair.get(`${variant} ${gene}`);
    expect([own.beta / beta, own.se / se, own.p / p]).toEqual([1, 1, 1].map((one) => expect.closeTo(one, 6)));
    expect([
      own.effect_allele,
      /^[ACGT]+$/.test(own.other_allele),
      own.frequency > 0 && own.frequency < 1,
      Math.abs(own.distance) <= 30e6,
    ]).toEqual([effect_allele, true, true, true]);
  }
  expect(rows.filter((row, i) => row['#chr'] === rows[i - 1]?.['#chr'] && row.pos - rows[i - 1].pos < 0)).toEqual([]);
});

test.skipIf(!which.sync('tabix', { nothrow: true }))('tabix reads them by their index', () => {
  const { '#chr': chr, pos } = rows.at(-1);
  expect(
    String(execFileSync('tabix', [path, `${chr}:${pos}-${pos}`]))
      .trim()
      .split('\n'),
  ).toHaveLength(rows.filter((row) => row['#chr'] === chr && row.pos === pos).length);
});

async function textOf(study, settings) {
  const pieces = [];
  for await (const piece of summaryStatistics(study, settings, runnerOn(HERE))) pieces.push(piece);
  return String(gunzipSync(Buffer.concat(pieces)));
}

test('the text is the same on any threads and in units of any size, and a shard has its own genes', async () => {
  const { calls } = UNIT_SIZE;
  onTestFinished(() => void (UNIT_SIZE.calls = calls));
  UNIT_SIZE.calls = 1000;
  const [study, settings] = [await studyAt(files), { scope: 30e6, model: 'linear' }];
  expect(await textOf(study, settings)).toBe(String(gunzipSync(readFileSync(path))));
  const genes = Int32Array.of(1, 3);
  const own = rows.filter((row) => genes.includes(study.catalog.genes.ids.indexOf(row.gene)));
  expect(own.length).toBeGreaterThan(0);
  expect(parseTsv(await textOf({ ...study, shard: { genes } }, settings))).toEqual(own);
});

test.each([
  ['anova', 'ignore'],
  ['linear', 'ignore'],
  ['linear', 'model'],
])('they are the scan’s own tests, where some values are missing: %s, relatedness %s', async (model, relatedness) => {
  const lines = readFileSync(files.expression, 'utf8').trimEnd().split('\n');
  const withGaps = lines.map((line, gene) =>
    line.split('\t').map((cell, i, { length }) => (i >= length - (gene % 3) ? 'NA' : cell)),
  );
  const study = await studyAt({ ...files, expression: folder.write('gaps.bed', tsv(withGaps)) }, { relatedness });
  const { associations, values } = await analyse(scan, study, { model, scope: 'all', pMax: 1 });
  const byPair = (tests) => new Map(tests.map(({ variant, gene, beta, p }) => [`${variant} ${gene}`, [beta, p]]));
  const written = parseTsv(await textOf(study, values));
  expect(new Set(written.map(({ n }) => n)).size).toBeGreaterThan(2);
  expect(byPair(written)).toEqual(byPair(associations));
});
