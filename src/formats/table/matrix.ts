import { type Matrix, type Note, type Positions, addPosition, emptyPositions } from '../../study/contents';
import { counted, quoted, someOf } from '../../study/words';
import { MatrixBuilder } from '../matrix-builder';
import { fileError, lineError } from '../source';
import { copyOf } from '../text/copy';
import type { Row } from './grid';
import { HEADINGS } from './headings';
import { type TableLayout, nameFrom } from './layout';
import { NumberReader, isMissing, looksNumeric, wholeNumber } from './numbers';

/** Fills `out` from the cells that start at `first`. */
export function readCells(
  numbers: NumberReader,
  file: string,
  { cells, line }: Row,
  first: number,
  names: string[],
  out: Float64Array,
): void {
  for (let i = 0; i < out.length; i++) {
    const value = numbers.read(cells[first + i]);
    if (value === undefined)
      throw lineError(file, line, `under ${quoted(names[i])}, ${numbers.problemWith(cells[first + i])}`);
    out[i] = value;
  }
}

export function isTextColumn(head: Row[], column: number): boolean {
  const given = head.map(({ cells }) => cells[column]).filter((cell) => !isMissing(cell));
  return 2 * given.filter(looksNumeric).length < given.length;
}

/** The index of the first column of values, after the IDs and any annotations. */
export function firstValueColumn({ header, head }: TableLayout): number {
  const isAnnotation = (column: number): boolean =>
    header.cells[column] === '' ||
    Object.values(HEADINGS).some((heading) => heading.test(header.cells[column])) ||
    isTextColumn(head, column);
  let column = 1;
  while (column < header.cells.length && isAnnotation(column)) column++;
  return column;
}

/** R and pandas write row numbers under an empty heading, before the real IDs. */
export function idColumn({ header, head }: TableLayout): number {
  const numbered = header.cells[0] === '' && head.every(({ cells }) => /^\d+$/.test(cells[0].trim()));
  return numbered &&
    header.cells.length > 2 &&
    (HEADINGS.id.test(header.cells[1]) || isTextColumn(head, 1)) &&
    !HEADINGS.symbol.test(header.cells[1])
    ? 1
    : 0;
}

/** featureCounts lists a gene's exons, with semicolons between them. */
function addAnnotatedPosition(
  positions: Positions,
  id: string,
  chromosome: string,
  start: string,
  end: string,
): void {
  const names = new Set(chromosome.split(';'));
  const bounds = `${start};${end}`
    .split(';')
    .map(wholeNumber)
    .sort((a, b) => a - b);
  const placed = names.size === 1 && !isMissing(chromosome) && !bounds.some(Number.isNaN);
  addPosition(
    positions,
    id,
    placed ? copyOf([...names][0].trim()) : '',
    bounds[0],
    bounds[bounds.length - 1],
  );
}

/** A table of numbers with a header of names, and an ID at the start of each row. */
export async function readMatrix(layout: TableLayout, notes: Note[]): Promise<Matrix> {
  const { grid, header, head } = layout;
  const source = grid.name;
  const first = firstValueColumn(layout);
  const idAt = idColumn(layout);
  if (first >= header.cells.length) {
    const last = head[0]?.cells.at(-1);
    if (header.cells.length < 2 || last === undefined)
      throw fileError(source, 'is not a matrix: that needs a header, then rows with an ID and numbers.');
    throw lineError(
      source,
      head[0].line,
      `no column holds numbers (the last has ${quoted(last)}). A matrix needs numbers, such as 0, 1 and 2 for genotypes.`,
    );
  }
  const samples = header.cells.slice(first).map((cell) => nameFrom(cell, source, header.line));
  if (samples.includes(''))
    throw lineError(
      source,
      header.line,
      `column ${first + samples.indexOf('') + 1} has no name. Name it, or remove it.`,
    );

  const annotations = header.cells.slice(0, first);
  const columnOf = (heading: RegExp): number =>
    annotations.findIndex((name, column) => column !== idAt && heading.test(name));
  const [chromosomeAt, startAt, endAt, symbolAt] = [
    HEADINGS.chromosome,
    HEADINGS.start,
    HEADINGS.end,
    HEADINGS.symbol,
  ].map(columnOf);
  const positions = chromosomeAt >= 0 && startAt >= 0 ? emptyPositions(source) : undefined;
  const symbols: string[] = [];
  const numbers = new NumberReader(
    head.flatMap(({ cells }) => cells.slice(first)),
    grid.delimiter,
  );
  const builder = new MatrixBuilder(source, samples, () => grid.share());

  await layout.each((row) => {
    const { cells, line } = row;
    const id = nameFrom(cells[idAt], source, line);
    if (id === '') throw lineError(source, line, 'the row has values but no ID. Give it one, or remove it.');
    readCells(numbers, source, row, first, samples, builder.row);
    builder.add(id);
    if (symbolAt >= 0) symbols.push(isMissing(cells[symbolAt]) ? '' : copyOf(cells[symbolAt].trim()));
    if (positions)
      addAnnotatedPosition(
        positions,
        id,
        cells[chromosomeAt],
        cells[startAt],
        cells[Math.max(startAt, endAt)],
      );
  });

  const named = annotations.slice(idAt + 1).filter(Boolean);
  if (named.length > 0)
    notes.push({
      source,
      text: `${counted(named.length, 'column is', 'columns are')} annotation, not values: ${someOf(named, 6)}.`,
    });
  return {
    ...builder.finish(),
    mayBeTransposed: !positions,
    positions,
    symbols: symbolAt >= 0 ? symbols : undefined,
  };
}
