// Passes a study's long arrays between the page and a thread with as few copies as can be.
import { LONG_BYTES, replaced } from '../../project/pieces';

/**
 * A thread's answer, less the long arrays that it was asked with: `withKnownArrays` puts the asker's own in their place,
 * so that the two share them.
 */
export function withoutKnownArrays(answer: unknown, question: unknown): unknown {
  const known = longArraysIn(question);
  return replaced(answer, (array) => {
    const knownArray = known.indexOf(array as ArrayBufferView);
    return knownArray < 0 ? undefined : { knownArray };
  });
}

export function withKnownArrays(value: unknown, question: unknown): unknown {
  const known = longArraysIn(question);
  return replaced(value, (part) => ('knownArray' in part ? known[part.knownArray as number] : undefined));
}

function longArraysIn(root: unknown): ArrayBufferView[] {
  const found: ArrayBufferView[] = [];
  replaced(root, (value) => {
    if (ArrayBuffer.isView(value) && value.byteLength >= LONG_BYTES) found.push(value);
  });
  return found;
}

/** The memory of a value's long arrays, which can move to another thread. */
export function buffersIn(root: unknown): ArrayBufferLike[] {
  return [...new Set(longArraysIn(root).map(({ buffer }) => buffer))];
}

/** A copy with long arrays of its own. */
export function withOwnArrays<Value>(root: Value): Value {
  const long = longArraysIn(root);
  return replaced(root, (value) =>
    long.includes(value as ArrayBufferView) ? (value as Uint8Array).slice() : undefined,
  ) as Value;
}
