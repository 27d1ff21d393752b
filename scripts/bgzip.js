import { crc32, deflateRawSync } from 'node:zlib';

const BLOCK_BYTES = 0xff00;

/** For the tests' and the benchmark's files, from the SAM specification, section 4.1. The last block is empty. */
export function bgzip(content, level) {
  const bytes = Buffer.from(content);
  const blocks = [];
  for (let at = 0; at < bytes.length + BLOCK_BYTES; at += BLOCK_BYTES) {
    const plain = bytes.subarray(at, at + BLOCK_BYTES);
    const header = Buffer.from('1f8b08040000000000ff0600424302000000', 'hex');
    const block = Buffer.concat([header, deflateRawSync(plain, { level }), Buffer.alloc(8)]);
    block.writeUInt16LE(block.length - 1, 16);
    block.writeUInt32LE(crc32(plain), block.length - 8);
    block.writeUInt32LE(plain.length, block.length - 4);
    blocks.push(block);
  }
  return Buffer.concat(blocks);
}
