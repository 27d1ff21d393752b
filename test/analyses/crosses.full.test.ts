// Every analysis, on a population of eight founders.
import { median } from 'd3';
import { describe, expect, test } from 'vitest';
import { analysisNamed } from '../../src/analyses';
import { studyFor } from '../../src/engine/analysis';
import { defaults } from '../../src/base/setting';
import { randomStream } from '../../src/numerics/statistics/random';
import { defaultSettings, FIRST_VIEW, resultsOnly } from '../../src/project/project';
import { outbredMice } from '../../src/simulate/outbred';
import { placeAt } from '../../src/simulate/markers';
import { normal, times, withNoise } from '../../src/simulate/simulation';
import { ALL_CONTEXTS } from '../../src/study/contexts/names';
import { fixtureAt, analyse, studyAt } from '../support/studies';
import { outbredStudy, studyOfSimulation } from '../support/crosses';
import { peerTable } from '../support/peers';
import { open, tablesOf, written } from '../support/projects';
import { expectShardsToMerge } from '../support/shards';
import { lacksSharedData, readTsv, sharedPath } from '../support/shared-data';

const study = await outbredStudy({ samples: 160, variants: 240, genes: 100 }, { step: 2 });
const [scan, lasso, traits, mediate] = ['scan', 'lasso', 'traits', 'mediate'].map(analysisNamed);
const REGULATOR = 'SIM36';

async function run(name, changes = {}) {
  const analysis = analysisNamed(name);
  const own = studyFor(analysis, study, { ...defaults(analysis.settings), ...changes });
  return { ...(await analyse(analysis, own, changes)), study: own };
}

test('they get the mixed model unasked', () => {
  expect(study.remedies).toMatchObject({
    isMixed: true,
    kinship: expect.stringMatching(/founders.*other chromosomes/),
  });
});

test('a scan’s shards give its tables, and each locus has an effect for each founder', async () => {
  const texts = await expectShardsToMerge(scan, study, {}, [3]);
  const [loci, effects] = ['loci', 'founder-effects'].map((name) => texts[name].trim().split('\n'));
  expect(effects[0]).toBe('gene\tlocus\tfounder\teffect\tse\tallele');
  expect(loci.length).toBeGreaterThan(20);
  expect(effects.length - 1).toBe(8 * (loci.length - 1));
});

test('founder effects are those of R’s lm on R/qtl2’s probabilities', async () => {
  const cross = await studyAt(
    { cross: fixtureAt('peers/crosses/do.zip') },
    { transform: 'none', relatedness: 'ignore' },
  );
  const expected = peerTable('crosses', 'founder-effects');
  const { loci, 'founder-effects': effects } = await analyse(scan, cross, { scope: 'all' });
  expect(loci.filter(({ gene }) => gene === 'y').map(({ lead }) => lead)).toEqual([expected[0].variant]);
  for (const { founder, effect, se } of expected) {
    const own = effects.find((row) => row.gene === 'y' && row.founder === founder);
    expect(Number(own.effect)).toBeCloseTo(Number(effect), 2);
    expect(Number(own.se)).toBeCloseTo(Number(se), 2);
  }
});

test('the founders that share a strong allele are found', async () => {
  const random = randomStream(['shared allele']);
  const {
    map,
    alleleAt: _alleleAt,
    ...genotypes
  } = outbredMice({ samples: 200, variants: 200, chromosomes: 2 }, random);
  const causes = [20, 60, 130, 170];
  const genes = causes.map((marker) => ({
    id: `g${marker}`,
    values: withNoise(
      genotypes.variants[marker].values.map((call) => call || 0),
      0.7,
      random,
    ),
    place: placeAt(map[marker]),
  }));
  const { loci } = await analyse(scan, await studyOfSimulation({ ...genotypes, genes, truth: [] }));
  for (const marker of causes) {
    const carriers = genotypes.cross.founders.filter(({ calls }) => calls[marker] === 2).map(({ name }) => name);
    expect(loci.find(({ gene }) => gene === `g${marker}`).effect_allele).toBe(carriers.join('+'));
  }
});

test('the hotspot and the trait both lead to the regulator', async () => {
  const { hotspots } = await run('hotspots', { shuffles: 20 });
  expect(JSON.stringify(hotspots[0])).toContain(REGULATOR);
  const { 'trait-loci': loci, 'founder-effects': effects } = await run('traits', { permutations: 100 });
  expect(loci[0]).toMatchObject({ trait: 'glucose', chr: '2', supported: 'true', causal: REGULATOR });
  expect(effects.filter(({ locus }) => locus === '1')).toHaveLength(8);
});

test('contexts tell a shared eQTL from one that differs', async () => {
  const random = randomStream(['contexts of founders']);
  const { map, alleleAt, ...genotypes } = outbredMice({ samples: 160, variants: 150, chromosomes: 3 }, random);
  const sheet = ['fat', 'liver'].flatMap((context) => times(160, (individual) => ({ individual, context })));
  const genes = times(30, (gene) => {
    const allele = alleleAt(map[5 * gene]);
    const values = [gene % 3 > 0, gene % 3 === 1].flatMap((acts) =>
      allele.map((copies) => 2 * acts * copies + normal(random)),
    );
    return { id: `${['none', 'shared', 'fat'][gene % 3]}${gene}`, values, place: placeAt(map[5 * gene]) };
  });
  const settings = { contextsBy: 'tissue', individualsBy: 'mouse', in: ALL_CONTEXTS, step: 0 };
  const tables = await analyse(
    analysisNamed('contexts'),
    await studyOfSimulation({ ...genotypes, genes, sheet, truth: [] }, settings),
  );
  const count = (kind, column) =>
    tables['context-genes'].filter((row) => row.gene.startsWith(kind) && row[column] === 'true').length;
  expect([count('shared', 'supported'), count('fat', 'differs')]).toEqual([10, 10]);
  expect(count('none', 'supported') + count('shared', 'differs')).toBeLessThanOrEqual(2);
  const effectsIn = (context) =>
    tables['context-effects']
      .filter((row) => row.gene.startsWith('fat') && row.context === context)
      .map(({ effect }) => Number(effect));
  expect(median(effectsIn('fat'))).toBeCloseTo(2, 0);
  expect(tables['context-effects'][0].effect_allele).toMatch(/^[A-H](\+[A-H])*$/);
  expect(Math.max(...effectsIn('liver').map(Math.abs))).toBeLessThan(0.7);
});

describe('the methods that need genotypes take the markers', () => {
  test.each([
    ['sets', {}],
    ['mrmr', {}],
    ['scan', { model: 'variance' }],
  ])('%s', async (name, changes) => {
    const { study: own, texts } = await run(name, changes);
    expect(own.catalog.variants.ids.every((id) => /^m\d+$/.test(id))).toBe(true);
    expect(Object.values(texts).join()).toMatch(/\bm\d+\t/);
  });
});

test('a project holds runs on positions and on markers, whole or with results only', async () => {
  const runs = {};
  for (const [analysis, changes] of [
    [scan, {}],
    [lasso, { models: 10, scope: 5e6 }],
    [traits, { permutations: 100 }],
  ]) {
    const { study: own, values: settings, result } = await run(analysis.name, changes);
    runs[analysis.name] = { study: own, settings, result, seconds: 0 };
  }
  const project = {
    study,
    runs,
    referenceFiles: [],
    settings: { ...defaultSettings(), study: study.settings },
    view: FIRST_VIEW,
  };
  const [whole, shared] = await Promise.all(
    [project, resultsOnly(project)].map(async (own) => open(await written(own))),
  );
  for (const opened of [whole, shared]) expect(tablesOf(opened)).toEqual(tablesOf(project));
  expect((await analyse(scan, whole.study)).texts).toEqual((await run('scan')).texts);
  expect(whole.runs.lasso.study.catalog.cross.isOnMarkers).toBe(true);
});

test.skipIf(lacksSharedData)(
  'in do-proteins, Nnt takes most of Tmem68’s LOD, and every drop is that of the package intermediate',
  async () => {
    const path = (name) => sharedPath(`do-proteins/${name}.tsv.gz`);
    const files = {
      genotypeProbabilities: path('Tmem68-founder-probs'),
      expression: path('proteins'),
      genePositions: path('proteins-annotation'),
      covariates: path('covariates'),
    };
    const { mediation } = await analyse(mediate, await studyAt(files, { transform: 'none', maxMissing: 1 }), {
      target: 'Tmem68',
    });
    const expected = new Map(
      readTsv(path('expected-intermediate-lod')).map(({ id, lod }) => [id, 28.708147 - Number(lod)]),
    );
    const dropOf = ({ lod, lod_given: given }) => Number(lod) - Number(given);
    expect(mediation).toHaveLength(expected.size - 1);
    expect(Math.max(...mediation.map((row) => Math.abs(dropOf(row) - expected.get(row.gene))))).toBeLessThan(1e-4);
    expect(mediation.toSorted((a, b) => dropOf(b) - dropOf(a))[0].symbol).toBe('Nnt');
    expect(mediation.filter((row) => row.best_model === 'causal').map(({ symbol }) => symbol)).toEqual(['Nnt']);
  },
);
