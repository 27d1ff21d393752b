import { describe, expect, test } from 'vitest';
import { openText } from '../../src/formats/text/lines';
import { byteBlocks } from '../../src/formats/vcf/bytes';

const TEXT = 'id\tgène\r\n\r\n遺伝子\t🧬\rlast\né';
const LINES = 'id\tgène\n\n遺伝子\t🧬\nlast\né\n';
const utf16 = () => Buffer.from(`\uFEFF${TEXT}`, 'utf16le');

/** The first four bytes, then `size` at a time. */
const inPieces = (bytes, size) =>
  openText({
    name: 'file.txt',
    size: bytes.length,
    async *bytes() {
      yield bytes.subarray(0, 4);
      for (let at = 4; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    },
  });

describe.each([
  ['UTF-8', Buffer.from(TEXT), LINES],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`), LINES],
  ['UTF-8 cut within a character', Buffer.from(TEXT).subarray(0, -1), LINES.replace('é', '\uFFFD')],
  ['UTF-16LE', utf16(), LINES],
  ['UTF-16BE', utf16().swap16(), LINES],
  ['UTF-16 with a byte added', Buffer.concat([utf16(), Buffer.from('\n')]), LINES],
])('%s', (_, bytes, expected) => {
  test.each([1, 2, 3, 100])('gives the same whole lines as text and as bytes, read %i at a time', async (size) => {
    const [texts, decoded] = [[], []];
    for await (const block of inPieces(bytes, size).blocks()) texts.push(block);
    for await (const block of byteBlocks(inPieces(bytes, size))) decoded.push(new TextDecoder().decode(block));
    expect([texts.join(''), decoded.join('')]).toEqual([expected, expected]);
    expect([...texts, ...decoded].every((block) => block.endsWith('\n'))).toBe(true);
  });
});
