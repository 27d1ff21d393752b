// An analysis's stream, such as a scan's summary statistics, as files: the table in bgzip, and its index.
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Stream } from '../engine/analysis';
import { fileError } from '../formats/files/source';
import type { IndexedFile } from '../formats/writing/tabix';
import type { Write } from './output';

export function streamPaths({ name }: Stream, folder: string): string[] {
  return ['', '.tbi', '.csi'].map((suffix) => join(folder, name + suffix));
}

export async function writeStream(write: Write, { name }: Stream, folder: string, file: IndexedFile): Promise<void> {
  await write(join(folder, name), file);
  const { suffix, bytes } = await file.index();
  await write(join(folder, name + suffix), [bytes]);
}

export async function* textOfStream(path: string): AsyncGenerator<string> {
  try {
    // A failure of either stream reaches the reader of the last, so the callback has nothing to do.
    yield* pipeline(createReadStream(path), createGunzip(), () => {}).setEncoding('utf8');
  } catch (error) {
    throw fileError(path, `cannot be read (${(error as Error).message}). Run that shard again.`);
  }
}
