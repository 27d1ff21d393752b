import { indices, indicesWhere } from '../../numerics/arrays/indices';
import type { Row } from './grid';
import { GROUP_HEADING, HEADINGS, shapeOf } from './headings';
import type { TableLayout } from './layout';
import { isMissing, looksNumeric } from './numbers';

const ROWS_JUDGED = 60;

/** Where things are in a matrix's rows. −1 for what it lacks. */
export interface MatrixColumns {
  id: number;
  values: Int32Array;
  symbol: number;
  chromosome: number;
  start: number;
  end: number;
  /** Where its heading need not say so. */
  strand?: number;
  /** Of a phenotype's group, such as a transcript's gene. */
  group?: number;
  zeroBased?: boolean;
  /** A number that the format uses for a missing value. */
  missing?: number;
}

export function isTextColumn(head: Row[], column: number, isValue: (cell: string) => boolean = looksNumeric): boolean {
  const given = head.map(({ cells }) => cells[column] ?? '').filter((cell) => !isMissing(cell));
  return 2 * given.filter(isValue).length < given.length;
}

/** R and pandas write row numbers under an empty heading, before the real IDs. */
export function idColumn({ header: { cells: names }, head }: TableLayout): number {
  const isNumbered = names[0] === '' && names.length > 2 && head.every(({ cells }) => /^\d+$/.test(cells[0].trim()));
  const areNames = (): boolean =>
    isTextColumn(head, 1) && 2 * new Set(head.map(({ cells }) => cells[1])).size > head.length;
  return isNumbered && !HEADINGS.symbol.test(names[1]) && (HEADINGS.id.test(names[1]) || areNames()) ? 1 : 0;
}

/** For a format that fixes its columns: the values run from `first` to the end. */
export function valuesFrom({ header }: TableLayout, first: number): MatrixColumns {
  const values = indices(Math.max(0, header.cells.length - first), first);
  return { id: 0, values, symbol: -1, chromosome: -1, start: -1, end: -1 };
}

/** Annotations are the columns of text, and those at the start that have an annotation's name. */
export function matrixColumns(layout: TableLayout, isValue: (cell: string) => boolean = looksNumeric): MatrixColumns {
  const names = layout.header.cells;
  const head = layout.head.slice(0, ROWS_JUDGED);
  const isText = names.map((_, column) => isTextColumn(head, column, isValue));
  // Text under a name like the samples' is a slip in a sample, and must be refused.
  const sampleShapes = new Set(
    names.filter((name, column) => column > 0 && !isText[column] && /\d/.test(name)).map(shapeOf),
  );
  const isAnnotation = (column: number): boolean =>
    isText[column]
      ? !sampleShapes.has(shapeOf(names[column]))
      : names[column] === '' && head.every(({ cells }) => cells[column].trim() === '');
  const hasKnownName = (column: number): boolean =>
    Object.values(HEADINGS).some((heading) => heading.test(names[column]));

  const namedId = names.findIndex((name, column) => isText[column] && HEADINGS.id.test(name));
  const startsWithSample = namedId > 0 && !isText[0] && sampleShapes.has(shapeOf(names[0]));
  let first = startsWithSample ? 0 : 1;
  while (first < names.length && (hasKnownName(first) || isAnnotation(first))) first++;
  const named = (heading: RegExp): number =>
    names.findIndex((name, column) => (column < first || isText[column]) && heading.test(name));
  const [chromosome, start, end, symbol] = [HEADINGS.chromosome, HEADINGS.start, HEADINGS.end, HEADINGS.symbol].map(
    named,
  );

  // The ID is first, unless the table starts with a sample, with its positions, or with PLINK's FID.
  const later = names[1] === 'IID' ? 1 : startsWithSample || chromosome === 0 ? named(HEADINGS.id) : -1;
  const id = later > 0 ? later : idColumn(layout);
  const values = indicesWhere(names.length, (column) => column >= first && column !== id && !isAnnotation(column));
  const group = names.findIndex((name, column) => column !== id && isText[column] && GROUP_HEADING.test(name));
  return { id, values, symbol: symbol === id ? -1 : symbol, chromosome, start, end, ...(group >= 0 && { group }) };
}
