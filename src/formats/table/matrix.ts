import { pick, positionIn } from '../../numerics/arrays/indices';
import { type Matrix, type Note, type Positions, addPosition, emptyPositions, strandFrom } from '../contents';
import { counted, quoted, someOf, thousands } from '../../base/words';
import { LIMITS } from '../limits';
import { MatrixBuilder, TO_HOLD_LESS } from './matrix-builder';
import { fileError, lineError } from '../files/source';
import { copyOf } from '../text/copy';
import { numberCells, type Cells } from './cells';
import type { Row } from './grid';
import { STRAND_HEADING } from './headings';
import { hasMoreRowsThan, type TableLayout, isRemark, nameFrom, symbolFrom } from './layout';
import { type MatrixColumns, matrixColumns } from './matrix-columns';
import { isMissing, wholeNumber } from './numbers';
import { placeReader, unitIn } from './places';

const SAMPLE_CELLS = 20_000;
const SAMPLE_COLUMNS = 2000;

/** A spreadsheet's totals, and the counts that HTSeq and STAR give for no gene. */
export const SUMMARY_ROW =
  /^((grand )?total|sum|average|mean)$|^__[a-z_]+$|^N_(unmapped|multimapping|noFeature|ambiguous)$/i;

export function numbersUnder({ grid, head }: TableLayout, columns: Int32Array): Cells {
  const rows = head.slice(0, Math.ceil(SAMPLE_CELLS / Math.min(SAMPLE_COLUMNS, columns.length)));
  return numberCells(
    grid,
    rows.flatMap(({ cells }) => pick(cells, columns.subarray(0, SAMPLE_COLUMNS))),
  );
}

/** Makes a function that fills `out` from these columns of a row. */
export function cellReader(
  layout: TableLayout,
  columns: Int32Array,
  reading: Cells = numbersUnder(layout, columns),
): (row: Row, out: Float64Array) => void {
  const names = layout.header.cells;
  return ({ cells, line }, out) => {
    for (let i = 0; i < columns.length; i++) out[i] = reading.read(cells[columns[i]], line, names[columns[i]]);
  };
}

/** featureCounts lists a gene's exons, with semicolons between them. */
function addAnnotatedPosition(
  positions: Positions,
  id: string,
  { cells, line }: Row,
  columns: MatrixColumns,
  placeIn: (cell: string, line: number) => number,
): void {
  const names = new Set(cells[columns.chromosome].trim().split(';'));
  const [starts, ends] = [columns.start, Math.max(columns.start, columns.end)].map((column) =>
    cells[column].split(';'),
  );
  const bad = [...starts, ...ends].find((cell) => !isMissing(cell) && Number.isNaN(placeIn(cell, line)));
  if (bad !== undefined) {
    throw lineError(
      positions.source,
      line,
      `${quoted(bad)} is not a position in bases. Write a whole number there, or NA; or if the column is in Mb or cM, say so in its heading.`,
    );
  }
  const bounds = [
    ...starts.map((cell) => placeIn(cell, line) + Number(columns.zeroBased ?? false)),
    ...ends.map((cell) => placeIn(cell, line)),
  ].sort((a, b) => a - b);
  const [name] = names;
  const isPlaced = names.size === 1 && !isMissing(name) && !bounds.some(Number.isNaN);
  addPosition(positions, id, isPlaced ? copyOf(name) : '', bounds[0], bounds[bounds.length - 1]);
}

function sampleNames({ grid: { name: source }, header, head }: TableLayout, columns: Int32Array): string[] {
  if (columns.length === 0) {
    const last = head[0]?.cells.at(-1);
    if (header.cells.length < 2 || last === undefined) {
      throw fileError(source, 'is not a matrix: that needs a header, then rows with an ID and numbers.');
    }
    throw lineError(
      source,
      head[0].line,
      `no column holds numbers (the last has ${quoted(last)}). A matrix needs numbers; only genotypes may be letters.`,
    );
  }
  const samples = pick(header.cells, columns).map((cell) => nameFrom(cell, source, header.line));
  if (samples.includes('')) {
    throw lineError(
      source,
      header.line,
      `column ${columns[samples.indexOf('')] + 1} has no name. Name it, or remove it.`,
    );
  }
  return samples;
}

/** A table of numbers with a header of names, and an ID in each row. */
export async function readMatrix(
  layout: TableLayout,
  notes: Note[],
  columns: MatrixColumns = matrixColumns(layout),
  reading: Cells = numbersUnder(layout, columns.values),
): Promise<Matrix> {
  const { grid, header } = layout;
  const { values, symbol, group, missing } = columns;
  const source = grid.name;
  const samples = sampleNames(layout, values);
  const unit = unitIn(header.cells[columns.start] ?? '');
  const positions =
    columns.chromosome >= 0 && columns.start >= 0 ? emptyPositions(source, unit === 'cM' ? unit : 'bp') : undefined;
  const strand = columns.strand ?? header.cells.findIndex((name) => STRAND_HEADING.test(name));
  if (positions && strand >= 0 && strand < values[0]) positions.strands = [];
  const placeIn = unit ? placeReader(layout, columns.start, unit) : wholeNumber;
  const symbols: string[] = [];
  const groups: string[] = [];
  const summaries: string[] = [];
  const { numbers } = reading;
  const readCells = cellReader(layout, values, reading);
  const builder = new MatrixBuilder(source, samples, () => grid.share());
  if (await hasMoreRowsThan(layout, LIMITS.rows)) {
    throw fileError(source, `has more than the limit of ${thousands(LIMITS.rows)} rows. ${TO_HOLD_LESS}`);
  }

  const [firstColumn, delimiter] = [values[0], grid.delimiter.charCodeAt(0)];
  const endsInValues = firstColumn > 0 && firstColumn + values.length === header.cells.length;
  const take = (text: string, from: number, to: number): boolean =>
    numbers?.readAll(text, from, to, delimiter, builder.row) ?? false;
  await layout.each(
    (row) => {
      const { cells, line } = row;
      const id = nameFrom(cells[columns.id], source, line);
      if (id === '') throw lineError(source, line, 'the row has values but no ID. Give it one, or remove it.');
      if (SUMMARY_ROW.test(id)) {
        summaries.push(id);
        return;
      }
      // A footnote's empty cells pass for missing values.
      if (row.isShort && builder.row.every(Number.isNaN) && isRemark(cells, header.cells.length)) return;
      if (!row.isShort) readCells(row, builder.row);
      if (missing !== undefined) builder.row.set(builder.row.map((value) => (value === missing ? NaN : value)));
      builder.add(id);
      if (symbol >= 0) {
        symbols.push(Number(cells[symbol]) === missing ? '' : symbolFrom(cells[symbol]));
      }
      if (group !== undefined) groups.push(isMissing(cells[group]) ? '' : copyOf(cells[group].trim()));
      if (positions) addAnnotatedPosition(positions, id, row, columns, placeIn);
      positions?.strands?.push(strandFrom(cells[strand]));
    },
    endsInValues && numbers ? { tail: { firstColumn, take } } : {},
  );

  if (summaries.length > 0) {
    notes.push({ source, text: `Left out, as totals rather than data: ${someOf(summaries, 6)}.` });
  }
  const annotations = header.cells.filter(
    (name, column) => name && column !== columns.id && positionIn(values, column) < 0,
  );
  if (annotations.length > 0 && !columns.zeroBased) {
    notes.push({
      source,
      text: `${counted(annotations.length, 'column is', 'columns are')} annotation, not values: ${someOf(annotations, 6)}.`,
    });
  }
  if (positions?.unit === 'cM') positions.centimorgans = positions.starts;
  return reading.finish(
    {
      ...builder.finish(),
      mayBeTransposed: !positions,
      positions,
      symbols: symbol >= 0 ? symbols : undefined,
      ...(group !== undefined && { groups }),
    },
    notes,
  );
}
