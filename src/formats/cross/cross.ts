// A cross as R/qtl holds it: markers, and phenotypes, some of which are text.
import { counted, thousands } from '../../base/words';
import type { PackedRows } from '../../numerics/matrices/packed-rows';
import { mapRows } from '../../numerics/matrices/row-operations';
import { codingOf } from '../variants/coding';
import { addPosition, emptyPositions, type Matrix, type Positions, type StudyContents } from '../contents';
import type { SampleAttribute } from '../variants/people';
import type { ReadContext } from '../format';
import { MatrixBuilder } from '../table/matrix-builder';
import { fileError, lineError } from '../files/source';
import { letterCells, numberCells, type Cells } from '../table/cells';
import type { Grid, Row } from '../table/grid';
import { nameFrom } from '../table/layout';
import { isMissing, looksNumeric } from '../table/numbers';
import { transpose } from '../table/transpose';

/** R/qtl's own numbers for AA, AB and BB are 1 to 3, and these two for "not BB" and "not AA". */
export const DOMINANT_NUMBERS = [4, 5];
const CELLS_JUDGED = 30;

/** A phenotype has no chromosome. */
export interface Variable {
  name: string;
  chromosome?: string;
  position?: string;
}

type Kind = 'marker' | 'id' | 'attribute' | 'phenotype';

export const isBlank = (cell = ''): boolean => cell.trim() === '';
const isAbsent = (cell: string): boolean => isMissing(cell.trim());

function kindOf({ name, chromosome }: Variable, cells: string[]): Kind {
  if (!isBlank(chromosome)) return 'marker';
  if (/^(id)?$/i.test(name)) return 'id';
  const given = cells.filter((cell) => !isAbsent(cell)).slice(0, CELLS_JUDGED);
  return /^(sex|pgm)$/i.test(name) || 2 * given.filter(looksNumeric).length < given.length ? 'attribute' : 'phenotype';
}

/** Of all that a cross says of its individuals, only their sex is adjusted for unasked. */
export function crossAttribute(name: string, cells: string[], isWholeCross: boolean): SampleAttribute {
  return {
    name,
    cells: cells.map((cell) => (isAbsent(cell) ? '' : cell.trim())),
    isOptional: !(isWholeCross && /^sex$/i.test(name)),
  };
}

/** Moves the calls with these two values, "not BB" and "not AA", out of the genotypes. */
export function withDominantCalls(matrix: Matrix, codes: number[]): Matrix {
  const mapped = (change: (call: number) => number): PackedRows => mapRows(matrix.values, (row) => row.map(change));
  return {
    ...matrix,
    values: mapped((call) => (codes.includes(call) ? NaN : call)),
    dominant: mapped((call) => (codes.includes(call) ? 2 * codes.indexOf(call) : NaN)),
  };
}

function withoutDominantNumbers(matrix: Matrix): Matrix {
  const { values, ids, samples } = matrix;
  const { least, most, isWhole } = codingOf({
    values,
    rows: Int32Array.from(ids.keys()),
    columns: Int32Array.from(samples.keys()),
  });
  if (!isWhole || least < 1 || !DOMINANT_NUMBERS.includes(most)) return matrix;
  return withDominantCalls(matrix, DOMINANT_NUMBERS);
}

class Cross {
  samples: string[] | undefined;
  readonly traits: [name: string, cells: string[]][] = [];
  private readonly source: string;
  private readonly context: ReadContext;
  private readonly numbers: Cells;
  private readonly positions: Positions;
  private readonly centimorgans: number[] = [];
  /** The first call shows whether they are numbers or letters. */
  private calls: Cells | undefined;

  constructor(grid: Grid, context: ReadContext) {
    this.source = grid.name;
    this.context = context;
    this.numbers = numberCells(
      grid,
      grid.head.flatMap(({ cells }) => cells.slice(0, 500)),
    );
    this.positions = emptyPositions(grid.name, 'cM');
  }

  value(cell: string, kind: Kind, name: string, line: number): number {
    if (isAbsent(cell)) return NaN;
    if (kind !== 'marker') return this.numbers.read(cell, line, name);
    const { callCodes } = this.context.settings;
    this.calls ??= callCodes.length === 0 && looksNumeric(cell) ? this.numbers : letterCells(this.source, callCodes);
    return this.calls.read(cell, line, name);
  }

  /** Markers without a map are spaced evenly, as R/qtl spaces them, but get no centimorgans from it. */
  place({ name, chromosome = '', position = '' }: Variable, line: number): void {
    const at = isBlank(position) ? 5 * this.positions.ids.length : this.value(position, 'phenotype', name, line);
    addPosition(this.positions, name, Number.isNaN(at) ? '' : chromosome.trim(), at, at);
    this.centimorgans.push(isBlank(position) ? NaN : at);
  }

  /** Each matrix has a marker or phenotype in each row, and is undefined if it has none. */
  contents(markers: Matrix | undefined, phenotypes: Matrix | undefined): Partial<StudyContents> {
    const { source, positions, centimorgans, calls } = this;
    const { role, notes } = this.context;
    if (!phenotypes && role !== 'genotypes') {
      throw fileError(source, 'has no numeric phenotypes. Use it as genotypes only.');
    }
    if (!centimorgans.every(Number.isNaN)) positions.centimorgans = centimorgans;
    const samples = this.samples ?? (markers ?? phenotypes)?.samples.map((_, i) => String(i + 1)) ?? [];
    if (!this.samples) {
      notes.push({ source, text: 'There is no id among the phenotypes, so the samples are numbered in order.' });
    }
    const traits = this.traits.map(([name, cells]) => crossAttribute(name, cells, role === 'cross' || !markers));
    const expression =
      phenotypes && role !== 'genotypes' ? [{ ...phenotypes, samples, traits: role === 'cross' ? [] : traits }] : [];
    if (!markers || role === 'expression') return { expression };
    const placed = { ...markers, samples, positions, traits, cross: {} };
    return {
      expression,
      genotypes: [calls && calls !== this.numbers ? calls.finish(placed, notes) : withoutDominantNumbers(placed)],
    };
  }
}

function eachFullRow(grid: Grid, width: number, visit: (row: Row) => void): Promise<void> {
  return grid.each(({ cells, line }) => {
    if (cells.every((cell) => isBlank(cell))) return;
    if (cells.length !== width) {
      throw lineError(
        grid.name,
        line,
        `the row has ${counted(cells.length, 'cell')}, where the first has ${thousands(width)}.`,
      );
    }
    visit({ cells, line });
  });
}

/** With a variable in each column, and an individual in each row after `lastHeading`. */
export async function readCrossByColumns(
  grid: Grid,
  variables: Variable[],
  lastHeading: number,
  context: ReadContext,
): Promise<Partial<StudyContents>> {
  const cross = new Cross(grid, context);
  const body = grid.head.filter(({ line }) => line > lastHeading);
  const all = variables.map((variable, column) => ({
    ...variable,
    column,
    kind: kindOf(
      variable,
      body.map(({ cells }) => cells[column] ?? ''),
    ),
  }));
  const [markers, phenotypes, traits, [id]] = ['marker', 'phenotype', 'attribute', 'id'].map((kind) =>
    all.filter((variable) => variable.kind === kind),
  );
  const matrices = [markers, phenotypes].map((columns) => ({
    columns,
    builder: new MatrixBuilder(
      grid.name,
      columns.map(({ name }) => name),
      () => grid.share(),
    ),
  }));
  for (const marker of markers) cross.place(marker, lastHeading);
  cross.traits.push(...traits.map(({ name }): [string, string[]] => [name, []]));
  cross.samples = id && [];

  await eachFullRow(grid, all.length, ({ cells, line }) => {
    if (line <= lastHeading) return;
    for (const { columns, builder } of matrices) {
      columns.forEach(({ column, kind, name }, i) => (builder.row[i] = cross.value(cells[column], kind, name, line)));
      builder.add('');
    }
    traits.forEach(({ column }, i) => cross.traits[i][1].push(cells[column]));
    cross.samples?.push(nameFrom(cells[id.column], grid.name, line));
  });
  const [ofMarkers, ofPhenotypes] = matrices.map(({ columns, builder }) =>
    columns.length > 0 ? transpose(builder.finish()) : undefined,
  );
  return cross.contents(ofMarkers, ofPhenotypes);
}

/** With a variable in each row: its name, perhaps its chromosome and position, and from the column `first` its values. */
export async function readCrossByRows(
  grid: Grid,
  first: number,
  context: ReadContext,
): Promise<Partial<StudyContents>> {
  const cross = new Cross(grid, context);
  const [{ cells: top }] = grid.head;
  const [markers, phenotypes] = [0, 1].map(() => new MatrixBuilder(grid.name, top.slice(first), () => 1));
  await eachFullRow(grid, top.length, ({ cells, line }) => {
    const [chromosome, position] = cells.slice(1, first);
    const variable = { name: nameFrom(cells[0], grid.name, line), chromosome, position };
    const values = cells.slice(first);
    const kind = kindOf(variable, values);
    if (kind === 'id') cross.samples ??= values.map((cell) => nameFrom(cell, grid.name, line));
    if (kind === 'attribute') cross.traits.push([variable.name, values]);
    if (kind === 'marker') cross.place(variable, line);
    if (kind !== 'marker' && kind !== 'phenotype') return;
    const builder = kind === 'marker' ? markers : phenotypes;
    values.forEach((cell, i) => (builder.row[i] = cross.value(cell, kind, variable.name, line)));
    builder.add(variable.name);
  });
  if (first > 1 && markers.ids.length === 0) {
    throw fileError(
      grid.name,
      'its second column is empty, as in R/qtl’s csvr, but no marker has a chromosome there. If it is a matrix, remove that column.',
    );
  }
  const [ofMarkers, ofPhenotypes] = [markers, phenotypes].map((builder) =>
    builder.ids.length > 0 ? builder.finish() : undefined,
  );
  return cross.contents(ofMarkers, ofPhenotypes);
}
