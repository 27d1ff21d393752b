import { expect, test } from 'vitest';
import { METHODS } from '../../src/analyses';
import { numberSetting } from '../../src/base/setting';
import { STUDY_SETTINGS } from '../../src/study/settings';

const about = { label: 'Added', help: 'Version 1 knew nothing of it.', default: 7, range: { min: 0, max: 9 } };
const ADDED = { harmless: numberSetting(about), changesResults: numberSetting({ ...about, whenAbsent: '2' }) };
const TAKEN = { harmless: 7, changesResults: 2 };

// As a later release would have them: before the project's code first looks at the settings.
for (const settings of [STUDY_SETTINGS, ...METHODS.map((method) => method.settings)]) Object.assign(settings, ADDED);
const { restore } = await import('../../src/project/restore');
const { open, openFixture, tablesOf, version1Storage, version1Tables, written } = await import('../support/projects');

function expectTaken({ study, runs, jobs, settings }) {
  expect(study.settings).toMatchObject(TAKEN);
  for (const group of ['study', ...METHODS.map(({ name }) => name)]) {
    expect(settings[group], group).toMatchObject(TAKEN);
  }
  for (const work of [...Object.values(runs), ...Object.values(jobs)]) {
    expect(work).toMatchObject({ settings: TAKEN, study: { settings: TAKEN } });
  }
}

test.each([
  ['analysis.alteqtl', 'tables.zip'],
  ['stale.alteqtl', 'stale-export.zip'],
  ['stale-results.alteqtl', 'stale-export.zip'],
])('%s opens after settings have been added', async (name, zip) => {
  const project = await openFixture(name);
  expectTaken(project);
  expect(tablesOf(project)).toMatchObject(version1Tables(zip));
});

test('the browser’s storage opens after settings have been added', () => {
  const projects = version1Storage().map((stored) => restore('stored', 1, stored));
  expect(projects).toHaveLength(2);
  for (const project of projects) expectTaken(project);
  expect(projects.flatMap(({ jobs }) => Object.keys(jobs))).toEqual(['lasso']);
  const finished = projects.find(({ jobs }) => !jobs.lasso);
  expect(tablesOf(finished)).toMatchObject(version1Tables('stale-export.zip'));
});

test('an added setting that was stored keeps its value', async () => {
  const project = await openFixture('analysis.alteqtl');
  const chosen = { harmless: 0, changesResults: 7 };
  Object.assign(project.settings.study, chosen);
  Object.assign(project.runs.scan.settings, chosen);
  expect(await open(await written(project))).toMatchObject({
    settings: { study: chosen },
    runs: { scan: { settings: chosen } },
  });
});
