// Searches text sixteen bytes at a time. Both functions read up to fifteen bytes past its end.

/** The first index from `from` at which `text` has the byte, or −1. */
export function findByte(text: usize, from: i32, length: i32, byte: i32): i32 {
  const wanted = i8x16.splat(i8(byte));
  for (let at = from; at < length; at += 16) {
    const found = i8x16.bitmask(i8x16.eq(v128.load(text + usize(at)), wanted));
    if (found) return at + ctz(found) < length ? at + ctz(found) : -1;
  }
  return -1;
}

/** Which words are `allele`, a slash or a bar, `allele` again and a tab. */
function areCallsOf(allele: i32, words: v128): v128 {
  const around = allele | (allele << 16) | (9 << 24);
  return v128.or(
    i32x4.eq(words, i32x4.splat(around | (0x2f << 8))),
    i32x4.eq(words, i32x4.splat(around | (0x7c << 8))),
  );
}

/** A plain VCF call is one word, with its tab. Packs `count` of them, and says whether all were plain and any called. */
export function packPlainCalls(calls: usize, count: i32, out: usize): bool {
  const one = i32x4.splat(1);
  let unusual = i32x4.splat(0);
  let called = unusual;
  store<u8>(calls + usize(4 * count - 1), 9);
  for (let left = count; left > 0; left -= 4, calls += 16, out++) {
    const words = v128.load(calls);
    const inRecord = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(left));
    // Without its last bit, the digit 1 is a 0.
    const isCalled = areCallsOf(0x30, v128.andnot(words, i32x4.splat(0x10001)));
    const isMissing = areCallsOf(0x2e, words);
    unusual = v128.or(unusual, v128.andnot(inRecord, v128.or(isCalled, isMissing)));
    called = v128.or(called, v128.and(inRecord, isCalled));
    const copies = i32x4.add(v128.and(words, one), v128.and(i32x4.shr_u(words, 16), one));
    let packed = v128.and(inRecord, v128.or(copies, v128.and(isMissing, i32x4.splat(3))));
    packed = i32x4.mul(packed, i32x4(1, 4, 16, 64));
    packed = v128.or(packed, i64x2.shr_u(packed, 32));
    store<u8>(out, i32x4.extract_lane(packed, 0) | i32x4.extract_lane(packed, 2));
  }
  return v128.any_true(called) && !v128.any_true(unusual);
}
