import { counted, quoted, someOf } from '../../base/words';
import type { Matrix } from '../../formats/contents';
import { fileError } from '../../formats/source';
import { indices } from '../../numerics/indices';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { rowCount } from '../../numerics/packed-rows';
import { matchSamples } from '../samples/match';
import { bestSharedNames, sampleAxes } from '../samples/orient';

const ASYMMETRY = 1e-4;

/** The user's kinship matrix, for the study's samples. `columns` are their places among the `genotyped`. */
export function joinKinship(
  [matrix, second]: Matrix[],
  namings: string[][],
  columns: Int32Array,
  genotyped: number,
  sampleMap: string[][],
): MatrixView {
  const { source, values } = matrix;
  if (second) throw fileError(second.source, `is a second kinship matrix, after ${source}. Remove one.`);
  if (rowCount(values) !== values.columns) {
    throw fileError(
      source,
      `has ${counted(rowCount(values), 'row')} and ${counted(values.columns, 'column')}. A kinship matrix is square.`,
    );
  }
  let order = columns;
  if (matrix.samples.length > 0) {
    const axes = sampleAxes(matrix);
    const [naming, axis] = bestSharedNames(namings, axes, sampleMap);
    order = matchSamples(namings[naming], axes[axis], sampleMap, false).partner;
    const lacking = namings[naming].filter((_, i) => order[i] < 0);
    if (lacking.length > 0) {
      throw fileError(source, `lacks ${counted(lacking.length, 'sample')} of the study: ${someOf(lacking)}.`);
    }
  } else if (values.columns !== genotyped) {
    throw fileError(
      source,
      `names no samples, and has ${counted(values.columns, 'row')} where the genotypes have ${counted(genotyped, 'sample')}. Add their names, or PLINK’s .id file.`,
    );
  }
  const view = { values, rows: order, columns: order };
  const rows = Array.from(indices(order.length), (row) => readRow(view, row));
  const odd = rows.findIndex((row, i) => row.some((value, j) => !(Math.abs(value - rows[j][i]) <= ASYMMETRY)));
  if (odd >= 0) {
    throw fileError(
      source,
      `the row of ${quoted(namings[0][odd])} has a missing value, or differs from its column. A kinship matrix is symmetric.`,
    );
  }
  return view;
}
