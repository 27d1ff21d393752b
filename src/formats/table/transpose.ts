import { rowCount, RowPacker, unpackRow, type PackedRows } from '../../numerics/matrices/packed-rows';
import type { Matrix } from '../contents';

/** The doubles held at once while a matrix is turned. */
const CELLS_AT_ONCE = 1 << 24;

/** An allele that every row counts holds for every column too. */
function ifUniform(alleles: string[] | undefined, samples: string[]): string[] | undefined {
  return alleles && new Set(alleles).size === 1 ? samples.map(() => alleles[0]) : undefined;
}

function transposed(values: PackedRows): PackedRows {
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
  return packer.finish();
}

export function transpose({
  source,
  ids,
  samples,
  values,
  alleles,
  otherAlleles,
  ploidy,
  quantity,
  dominant,
}: Matrix): Matrix {
  return {
    source,
    ids: samples,
    samples: ids,
    values: transposed(values),
    alleles: ifUniform(alleles, samples),
    otherAlleles: ifUniform(otherAlleles, samples),
    ploidy,
    quantity,
    ...(dominant && { dominant: transposed(dominant) }),
  };
}
