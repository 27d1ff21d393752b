import { firstIndex, indices } from '../arrays/indices';
import { sortByValue } from '../arrays/order';

/** A table of numbers held as one array for each column: compact, and quick to send to a worker. */
export type Columns<Name extends string> = Record<Name, Float64Array>;

export function byName<Name extends string, T>(names: readonly Name[], make: (name: Name) => T): Record<Name, T> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, T>;
}

function namesOf<Name extends string>(table: Columns<Name>): Name[] {
  return Object.keys(table) as Name[];
}

export function columnsFromRows<Name extends string>(
  names: readonly Name[],
  rows: Record<Name, number>[],
): Columns<Name> {
  return byName(names, (name) => {
    const column = new Float64Array(rows.length);
    for (let i = 0; i < rows.length; i++) column[i] = rows[i][name];
    return column;
  });
}

/** Gathers many rows without an object for each. */
export class ColumnsBuilder<Name extends string> {
  private readonly names: readonly Name[];
  private cells = new Float64Array(256);
  private length = 0;

  constructor(names: readonly Name[]) {
    this.names = names;
  }

  get count(): number {
    return this.length / this.names.length;
  }

  /** In the order of the names. */
  add(row: ArrayLike<number>): void {
    if (this.length + row.length > this.cells.length) {
      const full = this.cells;
      (this.cells = new Float64Array(2 * full.length)).set(full);
    }
    for (let i = 0; i < row.length; i++) this.cells[this.length++] = row[i];
  }

  /** Gives the rows so far, and starts afresh. */
  finish(): Columns<Name> {
    const { names, cells, count } = this;
    this.length = 0;
    return byName(names, (name) => strided(cells, names.indexOf(name), names.length, count));
  }
}

function strided(cells: Float64Array, first: number, step: number, count: number): Float64Array {
  const column = new Float64Array(count);
  for (let i = 0; i < count; i++) column[i] = cells[first + i * step];
  return column;
}

export function joinColumns<Name extends string>(names: readonly Name[], parts: Columns<Name>[]): Columns<Name> {
  return byName(names, (name) => {
    if (parts.length === 1) return parts[0][name];
    const column = new Float64Array(parts.reduce((total, part) => total + part[name].length, 0));
    let at = 0;
    for (const part of parts) {
      column.set(part[name], at);
      at += part[name].length;
    }
    return column;
  });
}

function gathered(source: Float64Array, order: Int32Array): Float64Array {
  const column = new Float64Array(order.length);
  for (let i = 0; i < order.length; i++) column[i] = source[order[i]];
  return column;
}

export function takeRows<Name extends string>(table: Columns<Name>, rows: ArrayLike<number>): Columns<Name> {
  const order = new Int32Array(rows);
  return byName(namesOf(table), (name) => gathered(table[name], order));
}

export function rowAt<Name extends string>(table: Columns<Name>, row: number): Record<Name, number> {
  const values = {} as Record<Name, number>;
  for (const name in table) values[name] = table[name][row];
  return values;
}

export function addInto(total: Float64Array, part: ArrayLike<number>): void {
  for (let i = 0; i < total.length; i++) total[i] += part[i];
}

export function addCounts<Name extends string>(total: Record<Name, number>, part: Record<Name, number>): void {
  for (const name of Object.keys(total) as Name[]) total[name] += part[name];
}

/** The rows that have this whole number, in a column that ascends. */
export function rowsWithKey(keys: Float64Array, key: number): Int32Array {
  const [first, end] = [key, key + 1].map((bound) => firstIndex(keys.length, (row) => keys[row] >= bound));
  return indices(end - first, first);
}

/** One gene's rows of a table that is in order of genes. */
export function rowsOfGene(table: Columns<'gene'>, gene: number): Int32Array {
  return rowsWithKey(table.gene, gene);
}

/** The rows in order of a key, and otherwise as they were. */
export function sortRows<Name extends string>(table: Columns<Name>, keys: Float64Array): Columns<Name> {
  const order = indices(keys.length);
  sortByValue(keys, order);
  return takeRows(table, order);
}

export function joinByGene<Name extends string>(
  names: readonly (Name | 'gene')[],
  parts: Columns<Name | 'gene'>[],
): Columns<Name | 'gene'> {
  const joined = joinColumns(names, parts);
  return sortRows(joined, joined.gene);
}
