import { describe, expect, test } from 'vitest';
import { sets } from '../definition';
import { testBackup } from '../backup';
import { fitSingleEffect } from '../single-effect';
import { normal, times, withNoise } from '../../../simulate/simulation';
import { tUpperTail } from '../../../numerics/distributions';
import { randomStream } from '../../../numerics/random';
import { expectForAll } from '../../../../test/support/property';
import { lacksSharedData, readTsv, sharedPath } from '../../../../test/support/shared-data';
import { analyse, linkedGenotypes, matrixText, realStudy, studyOf } from '../../../../test/support/studies';
import { leastSquares, mean } from '../../../../test/twins/plain';
import { plainSusie } from './twin';

function setsIn(rows) {
  const found = new Map();
  for (const { gene, set, variant } of rows) {
    found.set(`${gene} ${set}`, { gene, members: [...(found.get(`${gene} ${set}`)?.members ?? []), variant].sort() });
  }
  return [...found.values()];
}

test('a single effect finds the prior variance of greatest likelihood', () =>
  expectForAll(
    { variants: [1, 300], strength: [0, 12] },
    ({ variants, strength }, random) => {
      const squares = times(variants, (j) => (normal(random) + (j < 3 ? strength / 2 : 0)) ** 2);
      const likelihood = (w) => Math.log(mean(squares.map((square) => Math.sqrt(1 - w) * Math.exp((w * square) / 2))));
      const { shrinkage, logBayesFactor } = fitSingleEffect(Float64Array.from(squares), new Float64Array(variants));
      expect(logBayesFactor).toBeCloseTo(likelihood(shrinkage), 9);
      expect(logBayesFactor).toBeGreaterThan(Math.max(...times(500, (i) => likelihood(i / 500))) - 1e-9);
    },
    200,
  ));

test('the fit equals its plain twin', () =>
  expectForAll(
    { samples: [60, 90], variants: [3, 30] },
    async (sizes, random) => {
      const calls = linkedGenotypes(random, sizes);
      const y = withNoise(
        calls[0].map((call, i) => call - calls.at(-1)[i]),
        0.6,
        random,
      );
      const ours = (
        await analyse(
          sets,
          await studyOf({ genotypes: matrixText('v', calls), expression: matrixText('g', [y]) }, { transform: 'none' }),
          { effects: 3 },
        )
      ).sets;
      const pips = plainSusie(calls, y, 3);
      expect(ours.length).toBeGreaterThan(0);
      for (const { variant, pip } of ours) expect(Number(pip)).toBeCloseTo(pips[variant.slice(1)], 4);
    },
    8,
  ));

test.each([
  [5, 5, 'NA'],
  [30, 29, 'v29'],
])('%i identical variants come out as one set of %i, with the tie %s', async (copies, size, ties) => {
  const random = randomStream(['identical']);
  const [cause, ...others] = linkedGenotypes(random, { samples: 200, variants: 50, redrawn: 1 });
  const calls = [...times(copies, (k) => (k % 2 ? cause.map((call) => 2 - call) : cause)), ...others];
  const tables = await analyse(
    sets,
    await studyOf({ genotypes: matrixText('v', calls), expression: matrixText('g', [withNoise(cause, 0.3, random)]) }),
  );
  expect(tables.sets.map(({ set, variant }) => [set, variant])).toEqual(times(size, (k) => ['1', `v${k}`]));
  expect(tables['set-leads']).toMatchObject([{ lead: 'v0', size: String(size), ties }]);
});

test('the backup test equals least squares, whichever alleles are counted', () =>
  expectForAll({ samples: [40, 90] }, ({ samples }, random) => {
    const [a, b] = linkedGenotypes(random, { samples, variants: 2, redrawn: 1 });
    const y = withNoise(
      a.map((call, i) => Math.max(call, b[i])),
      0.9,
      random,
    );
    const additive = [y.map(() => 1), a, b];
    const full = leastSquares([...additive, a.map((call, i) => call * b[i])], y);
    const t =
      Math.sign(full.coefficients[3]) *
      Math.sqrt(((leastSquares(additive, y).rss - full.rss) * (samples - 4)) / full.rss);
    for (const first of [a, a.map((call) => 2 - call)]) {
      const ours = testBackup(
        Float64Array.from(y),
        [Float64Array.from(first), Float64Array.from(b)],
        [new Float64Array(samples).fill(samples ** -0.5)],
      );
      expect(ours).toEqual({
        interaction: expect.closeTo(full.coefficients[3], 8),
        logP: expect.closeTo(tUpperTail(-t, samples - 4), 6),
      });
    }
  }));

describe.skipIf(lacksSharedData)('planted-sets', () => {
  test('has susieR’s sets', async () => {
    const ours = new Set(
      setsIn((await analyse(sets, await realStudy('planted-sets', { transform: 'none' }))).sets).map((set) =>
        JSON.stringify(set),
      ),
    );
    const theirs = setsIn(readTsv(sharedPath('planted-sets/expected-susier.tsv')));
    const same = theirs.filter((set) => ours.has(JSON.stringify(set)));
    expect(same.length / theirs.length).toBeGreaterThanOrEqual(0.95);
  });

  test('has sets that hold the causes, and backups where they were planted', async () => {
    const tables = await analyse(sets, await realStudy('planted-sets'));
    const truth = readTsv(sharedPath('planted-sets/truth.tsv'));
    const kindOf = (gene) => truth.find((row) => row.gene === gene)?.kind ?? 'noise';
    const found = setsIn(tables.sets);
    const right = found.filter(({ gene, members }) =>
      truth.some((row) => row.gene === gene && members.includes(row.variant)),
    );
    const genesOf = (rows, kind) => new Set(rows.map(({ gene }) => gene).filter((gene) => kindOf(gene) === kind)).size;
    const backups = tables.backups.filter(({ supported }) => supported === 'true');
    expect(right.length / found.length).toBeGreaterThanOrEqual(0.9);
    expect(genesOf(found, 'noise')).toBeLessThanOrEqual(1);
    expect(genesOf(backups, 'backup')).toBeGreaterThanOrEqual(22);
    expect(genesOf(backups, 'additive')).toBeLessThanOrEqual(3);
  });
});

test.skipIf(lacksSharedData)(
  'on mouse-f2, a lone marker in its window is a set of 100%, but is not supported',
  async () => {
    const leads = (await analyse(sets, await realStudy('mouse-f2'), { scope: 1e6 }))['set-leads'];
    const weak = leads.filter(({ p }) => p > 0.05);
    expect(weak).toContainEqual(expect.objectContaining({ lead: 'D6Mit149', pip: '1' }));
    expect(new Set(weak.map(({ supported }) => supported))).toEqual(new Set(['false']));
  },
);
