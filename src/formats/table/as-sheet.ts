import { transpose } from 'd3';
import { unpackRow } from '../../numerics/matrices/packed-rows';
import { indices } from '../../numerics/arrays/indices';
import type { Matrix, Sheet } from '../contents';

/** These rows of a matrix as a table with a row for each sample, followed by what the file says of the samples besides. */
export function asSheet(matrix: Matrix, rows: Int32Array = indices(matrix.ids.length)): Sheet {
  const { source, ids, samples, values, traits: attributes = [] } = matrix;
  const columns = [
    ['id', ...samples],
    ...Array.from(rows, (row) => [
      ids[row],
      ...Array.from(unpackRow(values, row, new Float64Array(samples.length)), (value) =>
        Number.isNaN(value) ? '' : String(value),
      ),
    ]),
    ...attributes.map(({ name, cells }) => [name, ...cells]),
  ];
  return { source, rows: transpose(columns) };
}
