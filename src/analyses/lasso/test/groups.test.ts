import { expect, test } from 'vitest';
import { lacksSharedData } from '../../../../test/support/shared-data';
import {
  analyse,
  linkedGenotypes,
  matrixText,
  realStudy,
  simulatedFiles,
  studyOf,
} from '../../../../test/support/studies';
import { defaults } from '../../../base/setting';
import { HERE } from '../../../base/work';
import { runWhole, settingsOf } from '../../../engine/analysis';
import { runnerOn } from '../../../engine/runner';
import { randomStream } from '../../../numerics/random';
import { simulatePairs } from '../../../simulate/pairs';
import { withNoise } from '../../../simulate/simulation';
import { lasso } from '../definition';
import { choosePairs } from '../select';

const supported = (rows) => rows.filter((row) => row.supported === 'true');

test('a group has the variants of its pairs, and their copies', async () => {
  const random = randomStream(['groups']);
  const [cause, ...others] = linkedGenotypes(random, { samples: 120, variants: 20, redrawn: 1 });
  const files = {
    genotypes: matrixText('v', [cause, cause.map((call) => 2 - call), cause, ...others]),
    expression: matrixText('g', [withNoise(cause, 0.6, random)]),
  };
  const { groups, pairs } = await analyse(lasso, await studyOf(files));
  expect(supported(pairs).length).toBeLessThan(3);
  expect(supported(groups)).toMatchObject([
    { gene: 'g0', group: '1', variants: 'v0 v1 v2', size: '3', kind: 'identical' },
  ]);
});

test('the eGenes come first, and alone they give every supported pair', { timeout: 120_000 }, async () => {
  const study = await studyOf(simulatedFiles(simulatePairs({ samples: 51, variants: 60, genes: 2100 }, 1)));
  const values = { ...defaults(settingsOf(lasso)), models: 20 };
  const seen = [];
  const whole = await runWhole(lasso, study, values, runnerOn(HERE), (result, note) => seen.push({ result, note }));
  const count = (result) => choosePairs(result, values).supported.length;
  expect(seen.at(0).result.genes.gene.length).toBeLessThan(60);
  expect(count(seen.at(0).result)).toBeGreaterThan(10);
  expect(seen.at(-1).note).toMatch(/all the supported pairs/);
  expect(count(seen.at(-1).result)).toBe(count(whole));
  const [all, few] = [
    await analyse(lasso, study, values),
    await analyse(lasso, study, { ...values, supportedOnly: true }),
  ];
  expect(supported(few.pairs)).toEqual(supported(all.pairs));
  expect(few.genes.length).toBeLessThan(all.genes.length / 2);
});

test.skipIf(lacksSharedData)('on yeast-cross, groups repeat across seeds', { timeout: 600_000 }, async () => {
  const { catalog } = await realStudy('yeast-cross');
  const study = await realStudy('yeast-cross', { genes: catalog.genes.ids.filter((_, gene) => gene % 24 === 0) });
  const [first, second] = [
    await analyse(lasso, study, { supportedOnly: true }),
    await analyse(lasso, study, { supportedOnly: true, seed: 2 }),
  ];
  const genes = [...new Set(supported(first.groups).map(({ gene }) => gene))].sort().slice(0, 100);
  const repeats = (table, keysOf) =>
    genes.filter((gene) => {
      const [one, other] = [first, second].map((run) =>
        supported(run[table])
          .filter((row) => row.gene === gene)
          .flatMap(keysOf),
      );
      return one.some((key) => other.includes(key));
    }).length;
  const [groups, pairs] = [
    repeats('groups', ({ variants }) => variants.split(' ')),
    repeats('pairs', (row) => `${row.variant_a} ${row.variant_b}`),
  ];
  console.info(`of ${genes.length} genes, a second seed repeats a group in ${groups}, and a pair in ${pairs}`);
  expect(genes).toHaveLength(100);
  expect(groups).toBeGreaterThanOrEqual(90);
});
