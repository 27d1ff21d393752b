import { indices } from './indices';
import { selectRows, unpackColumns, unpackRow, type PackedRows } from './packed-rows';

/** Chosen rows and columns of a matrix as it was read. Filtering or matching copies no values. */
export interface MatrixView {
  values: PackedRows;
  rows: Int32Array;
  columns: Int32Array;
}

/** Whether a view's columns are simply 0, 1, 2… */
const inOrder = new WeakMap<Int32Array, boolean>();

export function readRow(
  { values, rows, columns }: MatrixView,
  row: number,
  out: Float64Array = new Float64Array(columns.length),
): Float64Array {
  if (!inOrder.has(columns)) {
    inOrder.set(
      columns,
      columns.every((column, i) => column === i),
    );
  }
  if (inOrder.get(columns) && columns.length === values.columns) return unpackRow(values, rows[row], out);
  return unpackColumns(values, rows[row], columns, out);
}

/** A compact copy of the chosen rows. */
export function sliceView({ values, rows, columns }: MatrixView, chosen: ArrayLike<number>): MatrixView {
  const sourceRows = new Int32Array(chosen).map((row) => rows[row]);
  return { values: selectRows(values, sourceRows), rows: indices(chosen.length), columns };
}
