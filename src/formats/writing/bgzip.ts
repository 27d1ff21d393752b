// bgzip, from the SAM specification, section 4.1: gzip members of at most 64 kB, each of which says its own size.
// Blocks are independent, so those made on different threads can simply be joined. A kernel deflates them, because even
// at its quickest level a library takes longer than making the tests and writing their rows together.
import { deflateSync } from 'fflate';
import { huffmanCodes } from './huffman';
import { LETTERS, SYMBOLS } from '../../numerics/layouts/deflate';
import { withWorkspace } from '../../numerics/wasm/workspace';
import { checksummer, TRAILER_BYTES } from '../text/bgzip';

/** No byte takes more than 15 bits, so whatever the text, this much fits a block. */
export const BLOCK_BYTES = 2 ** 15;
/** The kernels read this far past a text. */
const OVERRUN = 16;
const HEADER = Uint8Array.of(0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 0xff, 6, 0, 0x42, 0x43, 2, 0, 0, 0);

function piecesOf(plain: Uint8Array): Uint8Array[] {
  return Array.from({ length: Math.ceil(plain.length / BLOCK_BYTES) }, (_, i) =>
    plain.subarray(i * BLOCK_BYTES, (i + 1) * BLOCK_BYTES),
  );
}

function blockOf(plain: Uint8Array, deflated: Uint8Array, crc: Awaited<ReturnType<typeof checksummer>>): Uint8Array {
  const end = HEADER.length + deflated.length;
  const block = new Uint8Array(end + TRAILER_BYTES);
  const words = new DataView(block.buffer);
  block.set(HEADER);
  block.set(deflated, HEADER.length);
  words.setUint16(16, block.length - 1, true);
  words.setUint32(end, parseInt(crc.init().update(plain).digest(), 16), true);
  words.setUint32(end + 4, plain.length, true);
  return block;
}

/** For bytes that are not a table, such as an index. The kernel finds repeats only between lines. */
export async function bgzipBinary(plain: Uint8Array): Promise<Uint8Array[]> {
  const crc = await checksummer();
  return piecesOf(plain).map((own) => blockOf(own, deflateSync(own), crc));
}

/** Makes a function that compresses some of a table's bytes into blocks. All take their codes from the first. */
export async function bgzipper(): Promise<(plain: Uint8Array) => Uint8Array[]> {
  const crc = await checksummer();
  return (plain) =>
    withWorkspace((workspace) => {
      const { text, codes, block } = workspace.arrange({
        text: [Uint8Array, BLOCK_BYTES + OVERRUN],
        codes: [Int32Array, SYMBOLS],
        block: [Uint8Array, 2 * BLOCK_BYTES],
      });
      const { kernels } = workspace;
      return piecesOf(plain).map((own, i) => {
        text.set(own);
        if (i === 0) {
          kernels.countSymbols(text.byteOffset, own.length, codes.byteOffset);
          for (const counts of [codes.subarray(0, LETTERS), codes.subarray(LETTERS)]) counts.set(huffmanCodes(counts));
        }
        const length = kernels.deflateLines(text.byteOffset, own.length, codes.byteOffset, block.byteOffset);
        return blockOf(own, block.subarray(0, length), crc);
      });
    });
}

/** The empty block that ends every file. */
export function bgzipEnd(): Uint8Array {
  return Uint8Array.of(...HEADER.with(16, 0x1b), 3, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}
