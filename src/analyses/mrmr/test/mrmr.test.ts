import { describe, expect, test } from 'vitest';
import { LINKAGES, plant } from '../../../../test/support/planted';
import { expectShardsToMerge } from '../../../../test/support/shards';
import { lacksSharedData, readTsv, sharedPath } from '../../../../test/support/shared-data';
import { analyse, matrixText, realStudy, simulatedFiles, studyOf } from '../../../../test/support/studies';
import { sum } from '../../../../test/twins/plain';
import { HERE } from '../../../base/work';
import { runnerOn } from '../../../engine/running/runner';
import { permutation, randomStream } from '../../../numerics/statistics/random';
import { simulateF2 } from '../../../simulate/f2';
import { normal, times, withNoise } from '../../../simulate/simulation';
import { mrmr } from '../definition';
import { variantDetail } from '../detail';
import { chooseEqtls, cisAgainstTrans } from '../eqtls';
import { geneStates } from '../states';

const supportedIn = (eqtls) => eqtls.filter(({ supported }) => supported === 'true');
const noise = (random, genes, samples) => times(genes, () => times(samples, () => normal(random)));
const f2Calls = (random, variants, samples) =>
  times(variants, () => times(samples, () => Number(random() < 0.5) + Number(random() < 0.5)));

test('neighbours too close for single precision are still told apart', async () => {
  const random = randomStream(['close']);
  const [calls] = f2Calls(random, 1, 60);
  // Each sample lies within a billionth of two others, one of them nearer.
  const gene = times(60, (i) => Math.floor(i / 3) + [0, 1e-9, 3e-9][i % 3]);
  const study = await studyOf(
    { genotypes: matrixText('v', [calls]), expression: matrixText('g', [gene]) },
    { transform: 'none' },
  );
  const nearest = (i) => i - (i % 3) + [1, 0, 1][i % 3];
  expect((await analyse(mrmr, study)).result.steps.accuracy[0]).toBeCloseTo(
    calls.filter((call, i) => call === calls[nearest(i)]).length / 60,
    10,
  );
});

test('pure noise in 207 samples with 12 strata gives at most 2 supported', async () => {
  const random = randomStream(['noise']);
  const rare = times(50, () => times(207, () => Number(random() < 0.06)));
  const study = await studyOf({
    genotypes: matrixText('v', [...f2Calls(random, 50, 207), ...rare]),
    expression: matrixText('g', noise(random, 2000, 207)),
    covariates: matrixText('c', [times(207, (i) => `batch ${i % 12}`)]),
  });
  const { eqtls } = await analyse(mrmr, study);
  expect(eqtls.length).toBeGreaterThan(50);
  expect(supportedIn(eqtls).length).toBeLessThanOrEqual(2);
});

test('twenty markers that each drive one gene are all found, in any order of the samples', async () => {
  const random = randomStream(['twenty']);
  const calls = f2Calls(random, 20, 100);
  const files = {
    genotypes: matrixText('v', calls),
    expression: matrixText('g', [...calls.map((row) => withNoise(row, 0.97, random)), ...noise(random, 500, 100)]),
  };
  const { eqtls, texts } = await analyse(mrmr, await studyOf(files));
  expect(supportedIn(eqtls).filter(({ variant, gene }) => variant.slice(1) === gene.slice(1))).toHaveLength(20);

  // Samples are analysed in the order of their names, so they are renamed as well as moved.
  const order = permutation(100, random);
  const moved = (text) =>
    text.replace(/^(?!id)(\w+)\t(.*)$/gm, (_, id, cells) =>
      [id, ...Array.from(order, (i) => cells.split('\t')[i])].join('\t'),
    );
  const again = await analyse(
    mrmr,
    await studyOf({ genotypes: moved(files.genotypes), expression: moved(files.expression) }),
  );
  expect(again.texts).toEqual(texts);
});

test.each([
  ['categorical', (male) => (male ? 'male' : 'female')],
  ['numeric', (male) => male + 0.5],
])('a confounded gene drops out once its %s covariate is given', async (_, cell) => {
  const random = randomStream(['confounded']);
  const sex = times(200, (i) => i % 2);
  const calls = sex.map((male) => (random() < 0.93 ? male : 1 - male));
  const files = {
    genotypes: matrixText('v', [calls]),
    expression: matrixText('g', [withNoise(sex, 0.95, random), ...noise(random, 200, 200)]),
  };
  const found = async (more) =>
    supportedIn((await analyse(mrmr, await studyOf({ ...files, ...more }), { accuracy: 0.8 })).eqtls).map(
      ({ gene }) => gene,
    );
  expect(await found({})).toContain('g0');
  const adjusted = await analyse(mrmr, await studyOf({ ...files, covariates: matrixText('c', [sex.map(cell)]) }), {
    accuracy: 0,
    maxGenes: 5,
  });
  expect(adjusted.ranking.map(({ gene }) => gene)).not.toContain('g0');
  expect(supportedIn(adjusted.eqtls)).toEqual([]);
});

test('a window limits the genes searched, and the detail repeats the run', async () => {
  const study = await studyOf(simulatedFiles(simulateF2({ samples: 80, variants: 40, genes: 400 }, 1)));
  const { result, values, eqtls } = await analyse(mrmr, study, { scope: 5e6, accuracy: 0 });
  expect(new Set(eqtls.map(({ location }) => location))).toEqual(new Set(['cis']));
  const { confusion, shuffled } = await variantDetail(
    study,
    await geneStates(study.cohort, 0.5, runnerOn(HERE)),
    3,
    values,
    runnerOn(HERE),
  );
  expect(sum(confusion)).toBeCloseTo(80, 9);
  expect((confusion[0] + confusion[4] + confusion[8]) / 80).toBeCloseTo(result.variants.peak[3], 9);
  expect(new Set(shuffled.map(String)).size).toBe(20);
});

describe.skipIf(lacksSharedData)('real studies', () => {
  test.each(['miq', 'maxrel'])('peng-colon gives the published %s top ten', async (ranking) => {
    const ours = (await analyse(mrmr, await realStudy('peng-colon'), { ranking, maxGenes: 10 })).ranking;
    const published = readTsv(sharedPath('peng-colon/expected-published.tsv'));
    const tied = (gene) => gene.replace('v267', 'v245');
    expect(ours.map(({ gene }) => tied(gene))).toEqual(published.map((row) => tied(row[`${ranking}_gene`])));
    ours.forEach(({ score }, i) => expect(Math.abs(score - published[i][`${ranking}_score`])).toBeLessThan(6e-4));
  });

  test('mouse-f2 matches praznik and a reference IFS', async () => {
    const study = await realStudy('mouse-f2');
    const [euclidean, cosine] = [await analyse(mrmr, study), await analyse(mrmr, study, { distance: 'cosine' })];
    const at = ({ ranking }, { variant, rank }) => ranking.find((row) => row.variant === variant && row.rank === rank);
    for (const row of readTsv(sharedPath('mouse-f2/expected-praznik-mid.tsv'))) {
      expect(at(euclidean, row).gene).toBe(row.gene);
      expect(Number(at(euclidean, row).score)).toBeCloseTo(row.score, 7);
    }
    for (const row of readTsv(sharedPath('mouse-f2/expected-ifs.tsv'))) {
      expect(Number(at(euclidean, row).accuracy)).toBeCloseTo(row.accuracy, 7);
      expect(Number(at(cosine, row).accuracy)).toBeCloseTo(row.accuracy_cosine, 7);
    }
    const counts = ({ eqtls }) => [
      new Set(eqtls.map(({ variant }) => variant)).size,
      eqtls.length,
      supportedIn(eqtls).length,
    ];
    expect([counts(euclidean), counts(cosine)]).toEqual([
      [70, 740, 391],
      [50, 646, 262],
    ]);
  });

  test('shuffled yri-cnv gives candidates, but at most 2 supported', async () => {
    const { eqtls } = await analyse(mrmr, await realStudy('yri-cnv', { shuffle: 1 }));
    expect(eqtls.length).toBeGreaterThan(100);
    expect(supportedIn(eqtls).length).toBeLessThanOrEqual(2);
  });
});

test('the cis-against-trans test counts a locus once, however many linked variants chose its gene', async () => {
  const study = await plant(LINKAGES.f2, { seed: 1, genes: 90 });
  const { result, values, eqtls } = await analyse(mrmr, study, { accuracy: 0 });
  const { scores } = cisAgainstTrans(study.catalog, result, chooseEqtls(result, values).supported, values.fdr);
  const loci = new Set(supportedIn(eqtls).map(({ gene, chr }) => `${gene} ${chr}`));
  expect(supportedIn(eqtls).length).toBeGreaterThan(1.5 * loci.size);
  expect(Object.values(scores).flat()).toHaveLength(loci.size);
});

test.each(['all', 40e6])(
  'ranking only where a gene can be supported loses no supported gene, with the scope %s',
  async (scope) => {
    const study = await studyOf(simulatedFiles(simulateF2({ samples: 90, variants: 380, genes: 60 }, 3)));
    const changes = { scope, accuracy: 0.5, maxGenes: 5 };
    const [all, some] = [
      await analyse(mrmr, study, changes),
      await analyse(mrmr, study, { ...changes, supportedOnly: true }),
    ];
    const supported = ({ eqtls }) => eqtls.filter((row) => row.supported === 'true');
    expect(supported(all).length).toBeGreaterThan(5);
    expect(supported(some)).toEqual(supported(all));
    expect(some.variants.length).toBeLessThan(all.variants.length / 2);
    await expectShardsToMerge(mrmr, study, { ...changes, supportedOnly: true }, [2, 9]);
  },
);
