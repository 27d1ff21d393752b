import { gunzipSync, gzipSync } from 'node:zlib';
import { Encoder } from 'cbor-x';
import { describe, expect, test } from 'vitest';
import { analysisNamed, METHODS } from '../../src/analyses';
import { scan } from '../../src/analyses/scan/definition';
import { changeSince } from '../../src/app/state/staleness';
import { GROUPS } from '../../src/project/project';
import { PROJECT_VERSION } from '../../src/project/schema';
import { isWhole } from '../../src/study/study';
import {
  columnsOf,
  fixture,
  open,
  openFixture,
  tablesOf,
  version1Tables,
  written,
  STALE_SCAN,
} from '../support/projects';
import { analyse, genotypeRowsOf } from '../support/studies';

const cbor = new Encoder({ structuredClone: true, useRecords: false, mapsAsObjects: true });
const HEADER = Buffer.from('alteqtl project 1\n');
const treeOf = (name) => cbor.decode(gunzipSync(fixture(name)).subarray(HEADER.length));
const fileOf = (tree) => gzipSync(Buffer.concat([HEADER, cbor.encode(tree)]));

/** A source of genotypes is a function, so it is compared by what it gives. */
async function comparable({ cohort, ...study }) {
  return { ...study, cohort: cohort && { ...cohort, genotypes: await genotypeRowsOf(cohort) } };
}

describe.each([
  ['analysis.alteqtl', 'tables.zip'],
  ['stale.alteqtl', 'stale-export.zip'],
  ['stale-results.alteqtl', 'stale-export.zip'],
])('%s', (name, zip) => {
  test('opens whole, with its tables unchanged', async () => {
    const [project, tree] = [await openFixture(name), treeOf(name)];
    expect(tablesOf(project)).toMatchObject(version1Tables(zip));
    // Version 1 kept every kind of scan under one name.
    if (name.startsWith('stale')) {
      for (const own of [tree.runs, tree.settings]) {
        own[STALE_SCAN] = own.scan;
        delete own.scan;
      }
    }
    expect(Object.keys(project.runs).sort()).toEqual(Object.keys(tree.runs).filter(analysisNamed).sort());
    for (const [method, run] of Object.entries(project.runs)) {
      const { loaded, settings, seconds, control } = tree.runs[method];
      expect(run, method).toMatchObject({ settings, seconds, study: { settings: loaded.settings } });
      expect(run.control === undefined, method).toBe(control === undefined);
      expect(run.study === project.study, method).toBe(loaded === tree.loaded);
    }
    for (const [group, values] of Object.entries(tree.settings)) {
      if (group in GROUPS) expect(project.settings[group], group).toMatchObject(values);
    }
    expect(project).toMatchObject({ view: tree.view, referenceFiles: tree.referenceFiles });
    expect(isWhole(project.study)).toBe('individuals' in tree.loaded);
  });

  test('is the same once written in the present version and opened again', async () => {
    const project = await openFixture(name);
    const file = await written(project);
    expect(String(gunzipSync(file).subarray(0, HEADER.length))).toBe(`alteqtl project ${PROJECT_VERSION}\n`);
    const { study, runs, ...rest } = await open(file);
    expect(await comparable(study)).toEqual(await comparable(project.study));
    expect(rest).toEqual({ ...project, study: undefined, runs: undefined });
    expect(Object.keys(runs)).toEqual(Object.keys(project.runs));
    for (const [method, before] of Object.entries(project.runs)) {
      const run = runs[method];
      expect({ ...run, study: await comparable(run.study) }).toEqual({
        ...before,
        study: await comparable(before.study),
      });
      expect(run.study === study, method).toBe(before.study === project.study);
    }
  });
});

test('a study keeps its cutoffs and selection, and can be run again', async () => {
  const project = await openFixture('analysis.alteqtl');
  expect(project).toMatchObject({ settings: { lasso: { c1: -0.4 } }, view: { selection: { gene: 'SIM3' } } });
  expect(project.runs.scan.study).toBe(project.study);
  const again = await analyse(scan, project.study, project.settings.scan);
  expect(columnsOf(again.texts.associations)).toMatchObject(version1Tables('tables.zip')['scan/associations.tsv']);
});

test.each([
  ['a region', { region: { chromosome: '22', start: 20_000_000, end: 30_000_001 } }],
  ['a whole chromosome', { region: { chromosome: 'X', start: 0, end: Number.MAX_SAFE_INTEGER } }],
  ['a subset', { subset: { covariate: 'diet, "as fed"', value: 'fat=40%, high' } }],
  ['a subset whose name holds an equals sign', { subset: { covariate: 'sex (1=male)', value: '1' } }],
  [
    'lists with commas and quotes',
    { genes: ['a,b', 'the "c" gene', '"', "5'UTR", '=d'], categorical: ['a;b', 'c\td'] },
  ],
  ['lists of one and of none', { genes: ['a, b'], variants: [], ignoreCovariates: ['null'] }],
  ['empty values', { region: null, subset: null, shuffle: null }],
  ['numbers', { shuffle: 0, maxMissing: 0.1 + 0.2, minFrequency: 1e-7, cisDistance: 123_456_789 }],
  ['choices and switches', { transform: 'none', vcfField: 'DS', matchByPosition: true }],
])('a study’s settings migrate exactly: %s', async (_, changes) => {
  const tree = treeOf('stale-results.alteqtl');
  const settings = { ...tree.loaded.settings, ...changes };
  tree.settings.study = tree.loaded.settings = settings;
  const migrated = await open(fileOf(tree));
  for (const project of [migrated, await open(await written(migrated))]) {
    expect(project.settings.study).toMatchObject(settings);
    expect(project.study.settings).toMatchObject(settings);
  }
});

test.each([
  { scope: null, pMax: null },
  { scope: 'chromosome', pMax: 1e-300 },
  { scope: 0, pMax: 1 / 3 },
])('an analysis’s settings migrate exactly: %o', async (changes) => {
  const tree = treeOf('stale-results.alteqtl');
  const settings = { ...tree.settings.scan, ...changes };
  tree.settings.scan = tree.runs.scan.settings = settings;
  expect(await open(fileOf(tree))).toMatchObject({
    settings: { [STALE_SCAN]: settings },
    runs: { [STALE_SCAN]: { settings } },
  });
});

test('a version 1 result says that it was judged by the earlier rule', async () => {
  const project = await openFixture('analysis.alteqtl');
  const stored = METHODS.filter(({ name }) => project.runs[name]);
  expect(stored).toHaveLength(5);
  for (const method of stored) {
    const run = project.runs[method.name];
    expect(changeSince(method, run, project.study, run.settings)).toMatch(/judged by the earlier rule.*Run it again/);
  }
});
