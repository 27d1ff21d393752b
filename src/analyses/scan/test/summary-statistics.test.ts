import { execFileSync } from 'node:child_process';
import which from 'which';
import { afterAll, expect, test } from 'vitest';
import { mustRun, scratchFolder } from '../../../../test/support/command';
import { parseTsv, readTsv } from '../../../../test/support/shared-data';
import { fixtureAt } from '../../../../test/support/studies';

const folder = scratchFolder();
afterAll(folder.remove);
const path = folder.path('out', 'summary-stats.tsv.gz');
mustRun('scan', {
  genotypes: fixtureAt('cohort/calls.vcf.gz'),
  expression: fixtureAt('cohort/expression.bed'),
  scope: '30Mb',
  pMax: 1,
  summaryStats: true,
  out: folder.path('out'),
});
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

test.skipIf(!which.sync('tabix', { nothrow: true }))('tabix indexes them', () => {
  execFileSync('tabix', ['-s1', '-b2', '-e2', path]);
  const { '#chr': chr, pos } = rows.at(-1);
  expect(
    String(execFileSync('tabix', [path, `${chr}:${pos}-${pos}`]))
      .trim()
      .split('\n'),
  ).toHaveLength(rows.filter((row) => row['#chr'] === chr && row.pos === pos).length);
});
