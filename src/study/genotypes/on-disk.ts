// Genotypes that stay in their files.
import type { FileIndex } from '../../formats/disk/file-index';
import { readRows } from '../../formats/disk/read-rows';
import { FileLost, type Source } from '../../formats/source';
import { firstIndex, indices, positionIn, sameIndices, union } from '../../numerics/indices';
import type { MatrixView } from '../../numerics/matrix-view';
import { packRows, rearranged, rowCount, selectRows, stackRows, type PackedRows } from '../../numerics/packed-rows';

/** Finds a file by its SHA-256. After a reload there is none, until the user has added it again. */
export type Shelf = (sha256: string) => Source | undefined;

export const EMPTY_SHELF: Shelf = () => undefined;

export function shelfOf<F>(files: Map<string, F>, sourceOf: (file: F) => Source): Shelf {
  return (sha256) => {
    const file = files.get(sha256);
    return file === undefined ? undefined : sourceOf(file);
  };
}

/** One of a study's files of genotypes. Beside large ones, a small one is held whole. */
export interface GenotypeFile {
  rows: FileIndex | PackedRows;
  /** For each column of the dataset's genotypes, the file's own, or −1. */
  columns: Int32Array;
}

export function isIndex(rows: GenotypeFile['rows']): rows is FileIndex {
  return 'locators' in rows;
}

export function variantsIn({ rows }: GenotypeFile): number {
  return isIndex(rows) ? rows.sums.length : rowCount(rows);
}

async function readOwn({ rows, columns }: GenotypeFile, shelf: Shelf, chosen: Int32Array): Promise<PackedRows> {
  if (!isIndex(rows)) return rearranged(selectRows(rows, chosen), columns);
  const source = shelf(rows.sha256);
  if (!source) throw new FileLost(`${rows.name}: is needed for this. Add it again.`);
  return rearranged(await readRows(rows, source, chosen), columns);
}

/** The variants are numbered through all the files, and may come in any order. */
export async function readFromFiles(
  files: GenotypeFile[],
  shelf: Shelf,
  variants: Int32Array,
  columns: Int32Array,
): Promise<MatrixView> {
  const sorted = union([variants]);
  const parts: PackedRows[] = [];
  let first = 0;
  for (const file of files) {
    const [from, to] = [first, first + variantsIn(file)].map((bound) =>
      firstIndex(sorted.length, (i) => sorted[i] >= bound),
    );
    const own = sorted.subarray(from, to).map((variant) => variant - first);
    if (own.length > 0) parts.push(await readOwn(file, shelf, own));
    first += variantsIn(file);
  }
  const read = parts.length > 0 ? stackRows(parts) : packRows(files[0].columns.length, []);
  const values = sameIndices(sorted, variants)
    ? read
    : selectRows(
        read,
        variants.map((variant) => positionIn(sorted, variant)),
      );
  return { values, rows: indices(variants.length), columns };
}
