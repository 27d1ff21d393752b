import { Inflate, type ZStream } from 'pako';

/** Input is fed in slices, so that even at gzip's best ratio one slice gives at most 64 MB. */
const SLICE_BYTES = 1 << 16;

/** Some of a file's content, and how many more bytes of the file lie behind it. */
export interface Inflated {
  data: Uint8Array;
  consumed: number;
  /** For bgzip: the sizes of the blocks behind it. */
  blocks?: Record<'stored' | 'inflated', number>[];
}

export class CorruptData extends Error {}
export class CutShort extends Error {}

/** The browser's own DecompressionStream will not do: Chromium's stops after the first of several members. */
export async function* gzipPieces(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Inflated> {
  // fflate, which does the zips, checks no CRC, and inflates a table at 100 MB/s where pako does 130.
  let inflater: Inflate | undefined;
  let stream: ZStream | undefined;
  const output: Uint8Array[] = [];
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      const slice = chunk.subarray(at, at + SLICE_BYTES);
      // pako takes a slice that ends on a member's edge for the end of the file.
      if (!inflater || inflater.ended) {
        inflater = new Inflate({ chunkSize: 1 << 18 });
        inflater.onStart = (started) => (stream = started);
        inflater.onData = (data) => output.push(data);
      }
      if (!inflater.push(slice) || stream?.avail_in !== 0) throw new CorruptData(inflater.msg || 'stray bytes');
      yield { data: new Uint8Array(0), consumed: slice.length };
      for (const data of output.splice(0)) yield { data, consumed: 0 };
    }
  }
  if (!inflater?.ended) throw new CutShort();
}
