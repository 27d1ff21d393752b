import { unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { someOf } from '../base/words';
import { LIMITS, bytesText } from './limits';
import { type Source, fileError, firstBytes } from './source';
import type { Grid } from './table/grid';

const HEAD_ROWS = 300;

function cellText(cell: unknown): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '#DATE' : cell.toISOString().slice(0, 10);
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell) : '';
}

/** The reader would inflate a large sheet in a worker that the page's policy forbids, and wait on it for ever. */
function storedCopy(bytes: Uint8Array, unreadable: () => Error): ArrayBuffer {
  try {
    return zipSync(unzipSync(bytes), { level: 0 }).buffer as ArrayBuffer;
  } catch {
    throw unreadable();
  }
}

/** The one table in an xlsx workbook. Sheets of notes, with one column, are passed over. */
export async function workbookGrid(source: Source): Promise<Grid> {
  const tooLarge = (limit: number): Error =>
    fileError(source.name, `is past the limit of ${bytesText(limit)} for a workbook. Save the sheet as CSV.`);
  const unreadable = (): Error =>
    fileError(source.name, 'is a zip archive, or a damaged workbook. Unpack it, or save the sheet as CSV.');
  if (source.size > LIMITS.workbookBytes) throw tooLarge(LIMITS.workbookBytes);
  const bytes = await firstBytes(source.bytes(), source.size);
  let inflatedBytes = 0;
  try {
    unzipSync(bytes, { filter: ({ originalSize }) => (inflatedBytes += originalSize) < 0 });
  } catch {
    throw unreadable();
  }
  if (inflatedBytes > LIMITS.inflatedWorkbookBytes) throw tooLarge(LIMITS.inflatedWorkbookBytes);

  const sheets = await readXlsxFile(storedCopy(bytes, unreadable), { parseNumber: (text) => text }).catch(() =>
    Promise.reject(unreadable()),
  );
  const tables = sheets.filter(
    ({ data }) => data.filter((cells) => cells.filter((cell) => cell !== null).length > 1).length > 1,
  );
  if (tables.length > 1) {
    throw fileError(
      source.name,
      `has a table on each of the sheets ${someOf(tables.map(({ sheet }) => sheet))}. Save the one that is wanted as a file of its own.`,
    );
  }
  const rows = ((tables[0] ?? sheets[0])?.data ?? []).map((cells, i) => ({ cells: cells.map(cellText), line: i + 1 }));
  return {
    name: source.name,
    delimiter: '\t',
    head: rows.slice(0, HEAD_ROWS),
    share: () => 1,
    each: (visit) => Promise.resolve(rows.forEach(visit)),
  };
}
