import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { METHODS } from '../../src/analyses';
import { scan } from '../../src/analyses/scan/definition';
import { valuesFor } from '../../src/base/setting';
import { unpackProject } from '../../src/project/file';
import { defaultSettings, FIRST_VIEW, GROUPS, resultsOnly } from '../../src/project/project';
import { simulateF2 } from '../../src/simulate/f2';
import { tissuesStudy } from '../support/contexts';
import { open, openFixture, written } from '../support/projects';
import { analyse, simulatedFiles, sourceOf, studyOf } from '../support/studies';
import { cholesterolStudy } from '../support/traits';

const DAMAGED = /my\.alteqtl: is damaged/;

/** A results-only project with one run, which is its own control. */
async function projectWith(method, study, changes) {
  const { result, values } = await analyse(method, study, changes);
  const run = { study, settings: valuesFor(GROUPS[method.name], values), result, control: result, seconds: 1 };
  return resultsOnly({
    study,
    runs: { [method.name]: run },
    referenceFiles: [],
    settings: defaultSettings(),
    view: FIRST_VIEW,
  });
}

/** Everything within a result, however deep, each with the keys that lead to it. */
function fieldsIn(value, path = []) {
  if (value?.constructor !== Object) return [];
  return Object.entries(value).flatMap(([key, field]) => [
    { path: [...path, key], field },
    ...fieldsIn(field, [...path, key]),
  ]);
}

const changedAt = (value, [key, ...rest], field) => ({
  ...value,
  [key]: rest.length > 0 ? changedAt(value[key], rest, field) : field,
});

const { study, settings } = await openFixture('stale.alteqtl');

describe.each(METHODS.filter(({ command }) => !command))('a stored result of $name', async (method) => {
  const project = await projectWith(
    method,
    method.takesAllContexts ? await tissuesStudy() : method.takesTraits ? await cholesterolStudy() : study,
    {
      ...settings[method.name],
      ...(method.takesTraits && { target: 'SIM48', permutations: 20 }),
      ...(method.name === 'hotspots' && { fdr: 1 }),
    },
  );
  const run = project.runs[method.name];
  const fields = fieldsIn(run.result);

  async function expectRefused(changes) {
    expect(changes.length).toBeGreaterThan(0);
    for (const { path, field } of changes) {
      for (const which of ['result', 'control']) {
        const file = await written(changedAt(project, ['runs', method.name, which, ...path], field));
        const outcome = await open(file).then(() => 'opened', String);
        expect.soft(outcome, [which, ...path].join('.')).toMatch(DAMAGED);
      }
    }
  }

  test('opens as it was', async () => {
    expect((await open(await written(project))).runs[method.name]).toEqual(run);
  });

  test('is refused if any column is short', () =>
    expectRefused(
      fields
        .filter(({ field }) => ArrayBuffer.isView(field) && field.length > 0)
        .map(({ path, field }) => ({ path, field: field.slice(0, -1) })),
    ));

  test.each([study.sizes.variants, -1, 0.5, NaN])('is refused if it names variant %d', (variant) => {
    const columns = method.variantColumns(run.result).filter(({ length }) => length > 0);
    return expectRefused(
      fields
        .filter(({ field }) => columns.includes(field))
        .map(({ path, field }) => ({ path, field: field.with(-1, variant) })),
    );
  });

  test('is refused if any table or column is missing', () =>
    expectRefused(
      fields.filter(({ field }) => field instanceof Object).map(({ path }) => ({ path, field: undefined })),
    ));
});

describe('a result with long arrays', async () => {
  const large = await studyOf(simulatedFiles(simulateF2({ samples: 40, variants: 190, genes: 200 }, 1)));
  const project = await projectWith(scan, large, { pMax: 1 });
  const { result } = project.runs.scan;
  const file = await written(project);
  const plain = gunzipSync(file);

  test('has them stored apart, and opens as it was', async () => {
    // Longer than a piece too, so that each array crosses from one into the next.
    expect(result.tests.logP.byteLength).toBeGreaterThan(2 ** 18);
    const { buffers } = await unpackProject(sourceOf(file));
    expect(buffers).toHaveLength(Object.keys(result.tests).length);
    expect((await open(file)).runs.scan.result).toEqual(result);
  });

  test.each([
    ['a byte short', plain.subarray(0, -1)],
    ['a whole array short', plain.subarray(0, -result.tests.logP.byteLength)],
    ['padded with a byte', Buffer.concat([plain, Buffer.of(0)])],
  ])('is refused if they are %s', (_, bytes) => expect(open(gzipSync(bytes))).rejects.toThrow(DAMAGED));
});
