import { once } from '../numerics/once';
import type { Opened } from './format';
import { type Source, fileError, firstBytes, startsWith } from './source';
import { textGrid } from './table/grid';
import { inflated } from './text/inflate';
import { headLines, openText } from './text/lines';

const ascii = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));

const UNREADABLE: [magic: number[], what: string][] = [
  [ascii('BZh9'), 'is compressed with bzip2. Unpack it, or compress it with gzip.'],
  [[0xfd, ...ascii('7zXZ')], 'is compressed with xz. Unpack it, or compress it with gzip.'],
  [[0x28, 0xb5, 0x2f, 0xfd], 'is compressed with zstd. Unpack it, or compress it with gzip.'],
  [[0xd0, 0xcf, 0x11, 0xe0], 'is an old or password-protected Excel workbook. Save it as .xlsx or CSV.'],
  [ascii('BCF\x02'), 'is a BCF file. Convert it with "bcftools view -Oz".'],
  [ascii('TBI\x01'), 'is an index, which is not needed. Remove it.'],
  [ascii('CSI\x01'), 'is an index, which is not needed. Remove it.'],
  [ascii('X\n\0\0\0'), 'is an R object. Save the table with write.table.'],
  [ascii('RDX'), 'is an R workspace. Save the table with write.table.'],
  [ascii('%PDF'), 'is a PDF, not a table.'],
];

/** Reads enough of a file to tell what it is. `onShare` hears the progress of a later, whole reading. */
export async function openFile(source: Source, onShare?: (share: number) => void): Promise<Opened> {
  const start = await firstBytes(inflated(source), 512);
  if (start.length === 0) throw fileError(source.name, 'the file is empty.');
  const unreadable = UNREADABLE.find(([magic]) => startsWith(start, magic));
  if (unreadable) throw fileError(source.name, unreadable[1]);

  const lines = await headLines(openText(source));
  if (lines.some((line) => line.includes('\0')))
    throw fileError(source.name, 'is not text, nor any format that alteqtl reads.');
  const text = openText(source, onShare);
  const guessed = once(() => textGrid(text, lines));
  return {
    source,
    start,
    text,
    lines,
    grid: (delimiter) => (delimiter ? textGrid(text, lines, delimiter) : guessed()),
  };
}
