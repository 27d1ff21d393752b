import { expect, test } from 'vitest';
import { describeSets, geneSetsFrom } from '../gene-sets';

const catalog = { genes: { ids: ['A', 'B', 'C', 'D'], symbols: ['', '', '', ''] } };
const links = {
  source: 'links',
  links: { names: ['A', 'B'], from: Int32Array.of(0), to: Int32Array.of(1), scores: Float32Array.of(1) },
};
const gmt = {
  source: 'sets.gmt',
  sets: [
    { name: 'one', genes: ['C'] },
    { name: 'two', genes: ['C', 'D'] },
  ],
};

test.each([
  ['links and a GMT', [links, gmt], 'the partners of A and 2 gene sets'],
  ['a GMT alone', [gmt], '2 gene sets'],
  ['links alone', [links], 'the partners of A'],
])('with a gene named, %s are all tested, and described as tested', (_, files, description) =>
  expect(describeSets(geneSetsFrom(catalog, files, 'A', 0.4))).toBe(description),
);
