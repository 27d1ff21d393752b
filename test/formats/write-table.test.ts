import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { indices } from '../../src/numerics/indices';
import { textOf } from '../support/studies';

function written(kind, values) {
  const text = textOf({
    name: 'table',
    rows: indices(values.length),
    columns: [{ name: 'cell', kind, value: (row) => values[row] }],
  });
  return Papa.parse(text.slice(0, -1), { delimiter: '\t' }).data.slice(1).flat();
}

test('numbers keep eight digits, and a missing one is NA', () => {
  expect(written('number', [-1 / 3, 1e-12, 2.5, 120, 123_456_789, NaN])).toEqual([
    '-0.33333333',
    '1e-12',
    '2.5',
    '120',
    '123456790',
    'NA',
  ]);
  expect(written('count', [1_234_567_891])).toEqual(['1234567891']);
});

test('a p below the smallest double is still written', () => {
  expect(written('probability', [0, 2, 500 - Math.log10(2.5)])).toEqual(['1', '0.01', '2.5e-500']);
});

test('text is never a formula, and never breaks a row', () => {
  expect(written('text', ['=SUM(A1)', '+cmd', '-2+3', '@x', 'a\tb', 'two\nlines', 'a,=1', 'HLA-A', '-'])).toEqual([
    "'=SUM(A1)",
    "'+cmd",
    "'-2+3",
    "'@x",
    'a\tb',
    'two\nlines',
    'a,=1',
    'HLA-A',
    '-',
  ]);
});
