// bgzip, from the SAM specification, section 4.1: gzip members of at most 64 kB, each of which says its own size.
import { gzipSync, strToU8 } from 'fflate';
import { joinBytes } from './source';

const BLOCK_BYTES = 0xff00;
const HEADER = [0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 0xff, 6, 0, 0x42, 0x43, 2, 0, 0, 0];
const PLAIN_HEADER_BYTES = 10;
const END = Uint8Array.of(...HEADER.with(16, 0x1b), 3, 0, 0, 0, 0, 0, 0, 0, 0, 0);

function blockOf(plain: Uint8Array): Uint8Array {
  const block = joinBytes([Uint8Array.from(HEADER), gzipSync(plain, { level: 2 }).subarray(PLAIN_HEADER_BYTES)]);
  new DataView(block.buffer).setUint16(16, block.length - 1, true);
  return block;
}

export async function* bgzipped(pieces: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  let waiting: Uint8Array = new Uint8Array(0);
  for await (const piece of pieces) {
    waiting = joinBytes([waiting, strToU8(piece)]);
    for (; waiting.length >= BLOCK_BYTES; waiting = waiting.subarray(BLOCK_BYTES)) {
      yield blockOf(waiting.subarray(0, BLOCK_BYTES));
    }
  }
  if (waiting.length > 0) yield blockOf(waiting);
  yield END;
}
