import Papa from 'papaparse';
import type { Column, Table } from '../methods/table';

const DIGITS = 8;
const ROWS_AT_ONCE = 2000;

/** A probability from its −log10, so that 1e-500 can be written although no double holds it. */
export function probabilityText(logP: number, digits: number = DIGITS): string {
  if (logP < 300) return String(Number((10 ** -logP).toPrecision(digits)));
  const exponent = Math.ceil(logP);
  return `${Number((10 ** (exponent - logP)).toPrecision(digits))}e-${exponent}`;
}

/** A spreadsheet would run text that starts with one of these. An apostrophe before it makes it plain text. */
function inert(text: string): string {
  return /^\s*[=+\-@]./s.test(text) ? `'${text}` : text;
}

function cellText(column: Column, row: number): string {
  if (column.kind === 'text') return inert(column.value(row)) || 'NA';
  if (column.kind === 'flag') return String(column.value(row));
  const value = column.value(row);
  if (Number.isNaN(value)) return 'NA';
  if (column.kind === 'probability') return probabilityText(value);
  return String(column.kind === 'count' ? value : Number(value.toPrecision(DIGITS)));
}

function linesOf(rows: string[][]): string {
  // Cells with commas or semicolons are quoted too: a spreadsheet may split on those, and run the second half.
  return `${Papa.unparse(rows, { delimiter: '\t', newline: '\n', quotes: (cell: string) => /[,;]\s*[=+\-@]/.test(cell) })}\n`;
}

/** A table as TSV, in pieces. */
export function* tsvOf({ columns, rows }: Table): Generator<string> {
  yield linesOf([columns.map(({ name }) => inert(name))]);
  for (let first = 0; first < rows.length; first += ROWS_AT_ONCE) {
    yield linesOf(
      Array.from(rows.subarray(first, first + ROWS_AT_ONCE), (row) => columns.map((column) => cellText(column, row))),
    );
  }
}
