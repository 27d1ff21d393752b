import { expect, test } from 'vitest';
import { ourTables, peerTable } from '../../../../test/support/peers';
import { expectShardsToMerge } from '../../../../test/support/shards';
import { analyse, linkedGenotypes, matrixText, simulatedFiles, studyOf } from '../../../../test/support/studies';
import { percent } from '../../../base/words';
import { randomStream } from '../../../numerics/random';
import { simulateHaploid } from '../../../simulate/haploid';
import { normal, times } from '../../../simulate/simulation';
import { scan } from '../definition';

test('the tests are Welch’s, on lm’s slopes in each sex', () => {
  const [ours] = ourTables('scan', 'f2', ['associations'], {
    gaps: false,
    adjusted: true,
    interact: 'sex',
    pMax: 1,
    measuredScale: 'given',
  });
  const theirs = peerTable('f2', 'lm-by-sex');
  expect(theirs).toHaveLength(20);
  for (const row of theirs) {
    const own = ours.find(({ variant, gene }) => variant === row.variant && gene === row.gene);
    for (const name of ['beta', 'se', 'p']) expect(own[name] / row[name]).toBeCloseTo(1, 6);
  }
});

test.each([
  ['a fifth of the samples at twice the SD', (i) => Number(i % 5 === 0), (value) => 1 + value, normal],
  ['a number that the SD follows', (i) => i / 200, (value) => 0.5 + 2 * value, normal],
  [
    'unequal groups and skewed noise',
    (i) => Number(i % 4 === 0),
    (value) => 1 + value,
    (random) => -Math.log(1 - random()),
  ],
])(
  'with main effects and %s, gene p is uniform',
  { timeout: 120_000 },
  async (name, covariateOf, deviationAt, noise) => {
    const random = randomStream([name]);
    const [calls, covariate] = [linkedGenotypes(random, { samples: 200, variants: 100 }), times(200, covariateOf)];
    const rows = times(3000, (gene) =>
      covariate.map((value, i) => 2 * value + 0.7 * calls[gene % 100][i] + deviationAt(value) * noise(random)),
    );
    const study = await studyOf(
      {
        genotypes: matrixText('v', calls),
        expression: matrixText('g', rows),
        covariates: matrixText('c', [covariate]),
      },
      { measuredScale: 'given' },
    );
    const ps = (await analyse(scan, study, { interact: 'c0' }))['best-variants'].map((row) => Number(row.gene_p));
    const shares = [0.01, 0.05, 0.5].map((level) => ps.filter((p) => p <= level).length / ps.length);
    console.info(`interaction, ${name}: ${shares.map((share) => percent(share, 1)).join(', ')}`);
    expect(shares[0]).toBeLessThan(0.017);
    expect(Math.abs(shares[1] - 0.05)).toBeLessThan(0.02);
    expect(Math.abs(shares[2] - 0.5)).toBeLessThan(0.1);
  },
);

test('effects that need a treatment are found, and others are not', { timeout: 120_000 }, async () => {
  const study = await studyOf(simulatedFiles(simulateHaploid({ samples: 160, variants: 120, genes: 300 }, 1)));
  const { loci } = await analyse(scan, study, { interact: 'treatment' });
  const planted = loci.filter(({ gene }) => /1[56]$/.test(gene));
  expect(planted).toHaveLength(6);
  expect(loci.length).toBeLessThanOrEqual(7);
  await expectShardsToMerge(scan, study, { interact: 'treatment' }, [3]);
  await expect(analyse(scan, study, { interact: 'dose' })).rejects.toThrow(/no covariate named "dose".*"treatment"/);
});
