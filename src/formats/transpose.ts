import { rowCount, RowPacker, unpackRow } from '../numerics/packed-rows';
import type { Matrix } from './contents';

/** The doubles held at once while a matrix is turned. */
const CELLS_AT_ONCE = 1 << 24;

export function transpose({ source, ids, samples, values }: Matrix): Matrix {
  const rows = rowCount(values);
  const packer = new RowPacker(rows);
  const row = new Float64Array(values.columns);
  const width = Math.min(values.columns, Math.ceil(CELLS_AT_ONCE / rows));
  const block = new Float64Array(width * rows);
  for (let first = 0; first < values.columns; first += width) {
    const count = Math.min(width, values.columns - first);
    for (let i = 0; i < rows; i++) {
      unpackRow(values, i, row);
      for (let j = 0; j < count; j++) block[j * rows + i] = row[first + j];
    }
    for (let j = 0; j < count; j++) packer.add(block.subarray(j * rows, (j + 1) * rows));
  }
  return { source, ids: samples, samples: ids, values: packer.finish() };
}
