import type { Sheet } from '../contents';
import { thousands } from '../../base/words';
import { LIMITS } from '../limits';
import { fileError, lineError } from '../files/source';
import { copyOf } from '../text/copy';
import type { Row } from './grid';
import { SAMPLE_HEADING } from './headings';
import { type TableLayout, nameFrom } from './layout';
import { idColumn } from './matrix-columns';
import { NumberReader, isMissing, looksNumeric } from './numbers';

async function allRows(layout: TableLayout): Promise<Row[]> {
  const rows = [layout.header];
  await layout.each((row) => {
    if (rows.push(row) * row.cells.length <= LIMITS.sheetCells) return;
    throw fileError(
      layout.grid.name,
      `has more than the limit of ${thousands(LIMITS.sheetCells)} cells for a table of samples. Is it a matrix?`,
    );
  });
  return rows;
}

/** Covariates or traits, as text. A number with a decimal comma or a separator is rewritten plainly; IDs stay as they are. */
export async function readCovariates(layout: TableLayout, kind = 'covariates'): Promise<Sheet> {
  const { name: source, delimiter } = layout.grid;
  const first = idColumn(layout);
  const rows = await allRows(layout);
  if (rows.length < 2 || rows[0].cells.length < 2) {
    throw fileError(source, `${kind} need a header, a column of names, and at least one of values.`);
  }
  const numbers = new NumberReader(
    rows.slice(1).flatMap(({ cells }) => cells.slice(first + 1)),
    delimiter,
  );
  const valueOf = (cell: string, line: number): string => {
    // Whether a dash is missing depends on the rest of its covariate.
    if (isMissing(cell) && cell !== '-') return '';
    if (!looksNumeric(cell) || /^\d+$/.test(cell.trim())) return copyOf(cell.trim());
    const value = numbers.read(cell);
    if (value === undefined) throw lineError(source, line, numbers.problemWith(cell));
    return String(value);
  };
  return {
    source,
    rows: rows.map(({ cells, line }, i) =>
      cells
        .slice(first)
        .map((cell, j) =>
          i === 0 || j === 0 || SAMPLE_HEADING.test(layout.header.cells[first + j])
            ? nameFrom(cell, source, line)
            : valueOf(cell, line),
        ),
    ),
  };
}

/** Two columns of names, with or without a header. */
export async function readNamePairs(layout: TableLayout, kind: string): Promise<Sheet> {
  const source = layout.grid.name;
  const width = layout.header.cells.length;
  if (width !== 2) throw fileError(source, `${kind} needs two columns, and this has ${width}.`);
  return {
    source,
    rows: (await allRows(layout)).map(({ cells, line }) => cells.map((cell) => nameFrom(cell, source, line))),
  };
}
