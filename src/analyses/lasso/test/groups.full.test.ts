import { expect, test } from 'vitest';
import { lacksSharedData } from '../../../../test/support/shared-data';
import { analyse, realStudy, simulatedFiles, studyOf } from '../../../../test/support/studies';
import { defaults } from '../../../base/setting';
import { HERE } from '../../../base/work';
import { runWhole, settingsOf } from '../../../engine/analysis';
import { runnerOn } from '../../../engine/running/runner';
import { simulatePairs } from '../../../simulate/pairs';
import { lasso } from '../definition';
import { choosePairs } from '../select';

/** A group with no pair has variants that are significant, and trade weight only together. */
const supported = (rows) => rows.filter((row) => row.supported === 'true' || row.pairs === '0');

test('the eGenes come first, and alone they give every supported pair', async () => {
  const study = await studyOf(simulatedFiles(simulatePairs({ samples: 51, variants: 60, genes: 2100 }, 1)));
  const values = { ...defaults(settingsOf(lasso)), models: 20 };
  const seen = [];
  const whole = await runWhole(lasso, study, values, runnerOn(HERE), (result, note) => seen.push({ result, note }));
  const count = (result) => choosePairs(result, values).supported.length;
  expect(seen.at(0).result.genes.gene.length).toBeLessThan(60);
  expect(count(seen.at(0).result)).toBeGreaterThan(10);
  expect(seen.at(-1).note).toMatch(/all the significant pairs/);
  expect(count(seen.at(-1).result)).toBe(count(whole));
  const [all, few] = [
    await analyse(lasso, study, values),
    await analyse(lasso, study, { ...values, supportedOnly: true }),
  ];
  expect(supported(few.pairs)).toEqual(supported(all.pairs));
  expect(few.genes.length).toBeLessThan(all.genes.length / 2);
});

test.skipIf(lacksSharedData)('on yeast-cross, groups repeat across seeds', async () => {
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
