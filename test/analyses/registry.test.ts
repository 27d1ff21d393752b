import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { ANALYSES } from '../../src/analyses';
import * as definitions from '../../src/analyses/definitions';

test('every analysis is exported under its own name, from a folder of that name', () => {
  expect(Object.values(definitions).map(({ name }) => name)).toEqual(Object.keys(definitions));
  const entries = readdirSync(resolve(import.meta.dirname, '../../src/analyses'), { withFileTypes: true });
  expect(
    entries
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => name)
      .sort(),
  ).toEqual(Object.keys(definitions).sort());
});

test('every analysis has exactly one screen', async () => {
  const { SCREENS } = await import('../../src/app/screens/analysis/registry');
  expect(SCREENS).toHaveLength(ANALYSES.length);
  SCREENS.forEach(({ analysis }, i) => expect(analysis).toBe(ANALYSES[i]));
});
