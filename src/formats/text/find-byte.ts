/** As `bytes.indexOf(byte, from)`, eight bytes at a step: the built-in took a third of the time to read a VCF. */
export function findByte(bytes: Uint8Array, words: DataView, byte: number, from: number): number {
  const pattern = Math.imul(byte, 0x01010101);
  let at = from;
  for (const last = bytes.length - 8; at <= last; at += 8) {
    // Some byte of these is zero just where the words hold the byte.
    const a = words.getInt32(at, true) ^ pattern;
    const b = words.getInt32(at + 4, true) ^ pattern;
    if (((((a - 0x01010101) & ~a) | ((b - 0x01010101) & ~b)) & 0x80808080) !== 0) break;
  }
  while (at < bytes.length && bytes[at] !== byte) at++;
  return at < bytes.length ? at : -1;
}

export function wordsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
