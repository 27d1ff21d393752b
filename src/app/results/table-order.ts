// Sorting and searching work on every row that a table could show, once. A cutoff then only filters that order.
import type { Column } from '../../base/table';
import { indices } from '../../numerics/indices';

export interface Sort {
  column: string;
  descending: boolean;
}

const naturally = new Intl.Collator('en', { numeric: true });

export function textOf(column: Column & { kind: 'text' }, row: number): string {
  return column.label ? column.label(row) : column.value(row);
}

/** Numbers that rise as the column does. */
function sortKeys(column: Column, size: number): Float64Array {
  const rows = indices(size);
  if (column.kind !== 'text') {
    return Float64Array.from(rows, (row) => (column.kind === 'probability' ? -1 : 1) * Number(column.value(row)));
  }
  const texts = Array.from(rows, (row) => textOf(column, row));
  const rankOf = new Map(
    [...new Set(texts)].sort(naturally.compare).map((text, rank) => [text, text === '' ? NaN : rank]),
  );
  return Float64Array.from(texts, (text) => rankOf.get(text) ?? NaN);
}

/** Missing values come last in either direction. */
export function sortedRows(column: Column, size: number, descending: boolean): Int32Array {
  const keys = sortKeys(column, size).map((key) => (Number.isNaN(key) ? Infinity : descending ? -key : key));
  return indices(size).sort((a, b) => keys[a] - keys[b] || a - b);
}

/** 1 for each row that has every word of the query in some text column. */
export function matchingRows(columns: Column[], size: number, query: string): Uint8Array {
  const texts = columns.filter((column) => column.kind === 'text');
  const matches = new Uint8Array(size).fill(1);
  for (const word of query.toLowerCase().split(/\s+/).filter(Boolean)) {
    const seen = new Map<string, boolean>();
    // A word that names a category, such as "linked", must not find "unlinked".
    const has = (text: string): boolean =>
      /^(linked|cis|trans)$/.test(word) ? text === word : text.toLowerCase().includes(word);
    const test = (text: string): boolean => seen.get(text) ?? seen.set(text, has(text)).get(text) ?? false;
    for (let row = 0; row < size; row++) {
      if (matches[row] && !texts.some((column) => test(column.value(row)) || test(textOf(column, row)))) {
        matches[row] = 0;
      }
    }
  }
  return matches;
}

export function arrangeRows(
  rows: Int32Array,
  order: Int32Array | undefined,
  matches: Uint8Array | undefined,
): Int32Array {
  if (!order && !matches) return rows;
  let shown = matches;
  if (order) {
    shown = new Uint8Array(order.length);
    for (let i = 0; i < rows.length; i++) shown[rows[i]] = matches ? matches[rows[i]] : 1;
  }
  const source = order ?? rows;
  const kept = new Int32Array(rows.length);
  let length = 0;
  for (let i = 0; i < source.length; i++) if (shown?.[source[i]]) kept[length++] = source[i];
  return kept.subarray(0, length);
}
