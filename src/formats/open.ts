import { once } from '../base/once';
import type { Opened } from './format';
import { type Source, fileError, firstBytes, startsWith } from './source';
import { textGrid } from './table/grid';
import { inflated, type Reading } from './text/inflate';
import { headLines, openText } from './text/lines';

const ZIP = 'PK\x03\x04';

const UNREADABLE: [magic: string, what: string][] = [
  ['BZh9', 'is compressed with bzip2. Unpack it, or compress it with gzip.'],
  ['\xfd7zXZ', 'is compressed with xz. Unpack it, or compress it with gzip.'],
  ['\x28\xb5\x2f\xfd', 'is compressed with zstd. Unpack it, or compress it with gzip.'],
  ['\xd0\xcf\x11\xe0', 'is an old or password-protected Excel workbook. Save it as .xlsx or CSV.'],
  ['BCF\x02', 'is a BCF file. Convert it with "bcftools view -Oz".'],
  ['X\n\0\0\0', 'is an R object. Save the table with write.table.'],
  ['RDX', 'is an R workspace. Save the table with write.table.'],
  ['%PDF', 'is a PDF, not a table.'],
];

/** A file's first bytes, inflated: enough to tell a binary format. */
export async function startOf(source: Source): Promise<Uint8Array> {
  const start = await firstBytes(inflated(source), 512);
  if (start.length === 0) throw fileError(source.name, 'the file is empty.');
  const unreadable = UNREADABLE.find(([magic]) => startsWith(start, magic));
  if (unreadable) throw fileError(source.name, unreadable[1]);
  return start;
}

export function isWorkbook(start: Uint8Array): boolean {
  return startsWith(start, ZIP);
}

/** Reads enough of a file to tell what it is. `reading` is for a later, whole reading. */
export async function openFile(
  source: Source,
  start: Uint8Array,
  isBinary: boolean,
  reading: Reading = {},
): Promise<Opened> {
  const text = openText(source, reading);
  if (isWorkbook(start)) {
    const grid = await (await import('./workbook')).workbookGrid(source);
    return { source, start, text, lines: [''], grid: () => grid };
  }
  const lines = isBinary ? [''] : await headLines(openText(source));
  if (lines.length === 0) throw fileError(source.name, 'the file is empty.');
  if (lines.some((line) => line.includes('\0'))) {
    throw fileError(source.name, 'is not text, nor any format that alteqtl reads.');
  }
  const guessed = once(() => textGrid(text, lines));
  return {
    source,
    start,
    text,
    lines,
    grid: (delimiter) => (delimiter ? textGrid(text, lines, delimiter) : guessed()),
  };
}
