// False loci and false mediators, on planted data with LD. It prints the figures of docs/accuracy.md.
import { expect, test } from 'vitest';
import { analyse, matrixText } from '../../../../test/support/studies';
import { intercross, positionsText, studyWithTraits, tableText } from '../../../../test/support/traits';
import { percent } from '../../../base/words';
import { randomStream } from '../../../numerics/statistics/random';
import { simulateFamilies } from '../../../simulate/families';
import { normal, times, withNoise } from '../../../simulate/simulation';
import { mediate } from '../../mediate/definition';
import { scan } from '../../scan/definition';
import { traits } from '../definition';

const TRAITS = Number(process.env.TRAITS ?? 200);
const STUDIES = Number(process.env.STUDIES ?? 60);
const SAMPLES = 300;

/** With 99 permutations a null trait passes exactly 5% of the time, and each seed has its own. */
async function nullShare({ calls, places, columns, sex }, settings) {
  const texts = { genotypes: matrixText('v', calls), variantPositions: positionsText(places) };
  let passed = 0;
  for (let first = 0; first < TRAITS; first += 50) {
    const table = tableText({ sex, ...Object.fromEntries(times(50, (i) => [`t${i}`, columns(first + i)])) });
    const study = await studyWithTraits({ ...texts, traits: table }, settings);
    const found = await analyse(traits, study, { permutations: 99, seed: first });
    passed += found['trait-thresholds'].filter(({ loci }) => loci > 0).length;
  }
  return passed / TRAITS;
}

const topTenth = (values) => {
  const least = values.toSorted((a, b) => b - a)[values.length / 10 - 1];
  return values.map((value) => Number(value >= least));
};

const random = randomStream([1, 'null traits']);
const sex = times(SAMPLES, (i) => i % 2);
const bySex = (values) => values.map((value, i) => value + 0.8 * sex[i]);
const cross = { ...intercross(SAMPLES, 100, 1), sex };
const noise = () => bySex(times(SAMPLES, () => normal(random)));
const { variants, genes } = simulateFamilies(
  { samples: SAMPLES, variants: 2000, genes: TRAITS, sibs: 10, populations: 1, plantEvery: 0 },
  1,
);
const families = { calls: variants.map(({ values }) => values), places: variants.map(({ place }) => place), sex };

test.each([
  ['normal', { ...cross, columns: noise }],
  ['skewed', { ...cross, columns: () => noise().map(Math.exp) }],
  ['skewed, with no transform', { ...cross, columns: () => noise().map(Math.exp) }, { transform: 'none' }],
  ['a tenth are cases', { ...cross, columns: () => topTenth(noise()) }],
  ['half missing', { ...cross, columns: () => noise().map((value) => (random() < 0.5 ? NaN : value)) }],
  ['in families', { ...families, columns: (i) => bySex(genes[i].values) }],
  ['in families, a tenth are cases', { ...families, columns: (i) => topTenth(bySex(genes[i].values)) }],
])('%s: one null trait in twenty passes its threshold', async (name, planted, settings) => {
  const share = await nullShare(planted, settings);
  console.info(`${name}: ${percent(share, 1)} of ${TRAITS} null traits pass`);
  expect(Math.abs(share - 0.05)).toBeLessThan(2.6 * Math.sqrt((0.05 * 0.95) / TRAITS));
});

test('in the place of genes, null traits with a tenth as cases have a gene-level p under 0.05 as often as they should', async () => {
  const table = tableText({ sex, ...Object.fromEntries(times(TRAITS, (i) => [`t${i}`, topTenth(noise())])) });
  const texts = {
    genotypes: matrixText('v', cross.calls),
    variantPositions: positionsText(cross.places),
    traits: table,
  };
  const found = (await analyse(scan, await studyWithTraits(texts)))['best-variants'];
  const share = found.filter((row) => row.gene_p <= 0.05).length / TRAITS;
  console.info(`As genes: ${percent(share, 1)} of ${TRAITS} null traits pass`);
  expect(Math.abs(share - 0.05)).toBeLessThan(2.6 * Math.sqrt((0.05 * 0.95) / TRAITS));
});

/**
 * g0 carries the locus at v15. Of the others, 15 have eQTLs in LD with it, 10 follow g0, 10 respond to the trait, and 64 are
 * noise. A hidden confounder moves the trait and the 15.
 */
function plantMediator(seed, { measuredNoise = 0, confounding = 0 }) {
  const [own, { calls }] = [randomStream([seed, 'mediator']), intercross(SAMPLES, 100, seed)];
  const hidden = times(SAMPLES, () => normal(own));
  const confounded = (values) =>
    values.map((value, i) => Math.sqrt(1 - confounding) * value + Math.sqrt(confounding) * hidden[i]);
  const mediator = withNoise(calls[15], 0.2 + 0.4 * own(), own);
  const trait = confounded(withNoise(mediator, 0.25 + 0.35 * own(), own));
  const rows = [
    withNoise(mediator, 1 - measuredNoise, own),
    ...times(15, (i) => confounded(withNoise(calls[14 + (i % 3)], 0.1 + 0.6 * own(), own))),
    ...times(10, () => withNoise(mediator, 0.3 + 0.5 * own(), own)),
    ...times(10, () => withNoise(trait, 0.2 + 0.5 * own(), own)),
    ...times(64, () => times(SAMPLES, () => normal(own))),
  ];
  return {
    genotypes: matrixText('v', calls.slice(10, 20)),
    expression: matrixText('g', rows),
    traits: tableText({ trait }),
  };
}

async function mediatorsIn(name, planting) {
  const counts = { first: 0, found: 0, called: 0 };
  for (let seed = 1; seed <= STUDIES; seed++) {
    const study = await studyWithTraits(plantMediator(seed, planting));
    const { mediation } = await analyse(mediate, study, { target: 'trait', at: 'v5' });
    const called = mediation.filter((row) => row.best_model === 'causal').map(({ gene }) => gene);
    counts.first += Number(mediation[0].gene === 'g0');
    counts.found += Number(called.includes('g0'));
    counts.called += called.length;
  }
  const shares = {
    first: counts.first / STUDIES,
    found: counts.found / STUDIES,
    wrong: 1 - counts.found / counts.called,
  };
  console.info(
    `${name}: the mediator is first in ${percent(shares.first)}, and called in ${percent(shares.found)}; ${percent(shares.wrong, 1)} of ${counts.called} calls are false`,
  );
  return shares;
}

test('a true mediator comes first, and few of the genes called causal are not', async () => {
  const { first, wrong } = await mediatorsIn('Plain', {});
  expect(first).toBeGreaterThanOrEqual(0.9);
  expect(wrong).toBeLessThanOrEqual(0.1);
});

test('noise in the mediator hides it, and a hidden confounder makes false calls, as the manual warns', async () => {
  const noisy = await mediatorsIn('Noise', { measuredNoise: 0.1 });
  const confounded = await mediatorsIn('Confounder', { confounding: 0.3 });
  expect(noisy.first).toBeLessThan(0.95);
  expect(confounded.wrong).toBeGreaterThan(0.2);
});
