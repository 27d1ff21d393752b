/** As `bytes.indexOf(byte, from)`, four bytes at a step: the built-in took a third of the time to read a VCF. */
export function findByte(bytes: Uint8Array, words: DataView, byte: number, from: number): number {
  const pattern = Math.imul(byte, 0x01010101);
  let at = from;
  for (const last = bytes.length - 4; at <= last; at += 4) {
    // Some byte of this is zero just where the word holds the byte.
    const word = words.getInt32(at, true) ^ pattern;
    if (((word - 0x01010101) & ~word & 0x80808080) !== 0) break;
  }
  while (at < bytes.length && bytes[at] !== byte) at++;
  return at < bytes.length ? at : -1;
}

export function wordsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
