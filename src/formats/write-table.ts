import Papa from 'papaparse';
import { savedColumns, type Column, type Table } from '../base/table';
import { chunks } from '../numerics/indices';

const DIGITS = 8;
const ROWS_AT_ONCE = 2000;

/** A probability from its −log10, so that 1e-500 can be written although no double holds it. */
export function probabilityText(logP: number, digits: number = DIGITS): string {
  if (logP < 300) return numberText(10 ** -logP, digits);
  const exponent = Math.ceil(logP);
  return `${numberText(10 ** (exponent - logP), digits)}e-${exponent}`;
}

/** A spreadsheet would run text that starts with one of these. An apostrophe before it makes it plain text. */
function inert(text: string): string {
  return /^\s*[=+\-@]./s.test(text) ? `'${text}` : text;
}

function quotedIfNeeded(text: string): string {
  if (/^[\w.:-]*$/.test(text)) return text;
  // Also after a comma or semicolon: a spreadsheet may split on those, and run the second half.
  return Papa.unparse([[text]], { delimiter: '\t', quotes: /[,;]\s*[=+\-@]/.test(text) });
}

/** To so many significant digits, without trailing zeros. */
function numberText(value: number, digits: number = DIGITS): string {
  const text = value.toPrecision(digits);
  // Most need no tidying, which takes three times as long.
  return /0(e|$)|\+/.test(text) ? String(Number(text)) : text;
}

function cellText(column: Column, row: number): string {
  if (column.kind === 'text') return quotedIfNeeded(inert(column.value(row))) || 'NA';
  if (column.kind === 'flag') return String(column.value(row));
  const value = column.value(row);
  if (Number.isNaN(value)) return 'NA';
  if (column.kind === 'probability') return probabilityText(value);
  return column.kind === 'count' ? String(value) : numberText(value);
}

/** A table as TSV, in pieces. */
export function* tsvOf(table: Table): Generator<string> {
  const [columns, rows] = [savedColumns(table.columns), table.rows];
  yield `${columns.map(({ name }) => quotedIfNeeded(inert(name))).join('\t')}\n`;
  for (const some of chunks(rows, ROWS_AT_ONCE)) {
    yield Array.from(some, (row) => `${columns.map((column) => cellText(column, row)).join('\t')}\n`).join('');
  }
}
