// What a table with samples in rows has beside its measurements, and what comes of such a table with no header.
import { someOf } from '../../base/words';
import { pickPhenotypes, type Matrix, type Note } from '../../formats/contents';
import { fileError } from '../../formats/files/source';
import { SAMPLE_HEADING } from '../../formats/table/headings';
import { looksNumeric } from '../../formats/table/numbers';
import { indicesWhere } from '../../numerics/arrays/indices';
import { unpackRow } from '../../numerics/matrices/packed-rows';

/** Whether a column of numbers only tells the samples apart. `MouseID` does, but the gene `BID` does not. */
export function isNumbering(name: string, values: () => ArrayLike<number>): boolean {
  if (!SAMPLE_HEADING.test(name) && !/[_. ](id|ID|Id)$|[a-z]ID$|^(FID|[Nn]o\.?|#)$/.test(name)) return false;
  const given = Array.from(values()).filter((value) => !Number.isNaN(value));
  return given.every(Number.isInteger) && new Set(given).size === given.length;
}

export function withoutNumbering(matrix: Matrix, notes: Note[]): Matrix {
  const { source, ids, values } = matrix;
  const isSexCode = (row: number): boolean =>
    /^(sex|pgm)$/i.test(ids[row]) && new Set(unpackRow(values, row)).size <= 3;
  const rows = indicesWhere(
    ids.length,
    (row) => !isNumbering(ids[row], () => unpackRow(values, row)) && !isSexCode(row),
  );
  if (rows.length === ids.length || rows.length === 0) return matrix;
  const kept = new Set(rows);
  notes.push({
    source,
    text: `Left out, as labels of the samples rather than genes: ${someOf(ids.filter((_, row) => !kept.has(row)))}.`,
  });
  return pickPhenotypes(matrix, rows);
}

/** `matrix` had its samples in rows. Without a header, its first sample's values have become the names. */
export function refuseHeadless({ source, ids }: Matrix): void {
  if (ids.every(looksNumeric) && (ids.some((id) => /^-|[.,]\d{3}/.test(id)) || 2 * new Set(ids).size < ids.length)) {
    throw fileError(
      source,
      `its first row has values (${someOf(ids)}), not names. Add a header that names each column.`,
    );
  }
}
