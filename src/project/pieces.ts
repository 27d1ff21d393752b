// Nearly all of a project's bytes lie in a few long arrays. They are stored apart from the rest, and move piece by
// piece, so that saving or opening never holds a second copy.

const TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};
type TypeName = keyof typeof TYPES;

/** A shorter array stays where it is. */
export const LONG_BYTES = 1 << 16;

/** A value with `{ longArray: i }` in the place of each long array. */
export interface Outline {
  value: unknown;
  arrays: { type: TypeName; length: number }[];
}

/** A copy of `root`, with whatever `replace` gives a value for put in. What was one object stays one. */
export function replaced(root: unknown, replace: (value: object) => unknown): unknown {
  const copies = new Map<object, unknown>();
  function copyOf(value: object): unknown {
    if (Array.isArray(value)) return typeof value[0] === 'object' ? value.map(visit) : value;
    if (Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, visit(field)]));
  }
  function visit(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (!copies.has(value)) copies.set(value, replace(value) ?? copyOf(value));
    return copies.get(value);
  }
  return visit(root);
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array<ArrayBuffer> {
  return new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);
}

/** `bytes` are views of the long arrays themselves. */
export function takeApart(whole: unknown): { outline: Outline; bytes: Uint8Array<ArrayBuffer>[] } {
  const arrays: Outline['arrays'] = [];
  const bytes: Uint8Array<ArrayBuffer>[] = [];
  const value = replaced(whole, (array) => {
    const type = (Object.keys(TYPES) as TypeName[]).find((name) => array instanceof TYPES[name]);
    if (!type || !ArrayBuffer.isView(array) || array.byteLength < LONG_BYTES) return undefined;
    arrays.push({ type, length: array.byteLength / TYPES[type].BYTES_PER_ELEMENT });
    return { longArray: bytes.push(bytesOf(array)) - 1 };
  });
  return { outline: { value, arrays }, bytes };
}

/** The value, with its long arrays still empty: the caller fills `bytes`. They may take at most `mostBytes`. */
export function putTogether(
  outline: Outline,
  mostBytes = Infinity,
): { whole: unknown; bytes: Uint8Array<ArrayBuffer>[] } {
  const total = outline.arrays.reduce((sum, { type, length }) => sum + length * TYPES[type].BYTES_PER_ELEMENT, 0);
  if (!(total <= mostBytes)) throw new RangeError('The arrays are longer than what holds them.');
  const arrays = outline.arrays.map(({ type, length }) => new TYPES[type](length));
  const whole = replaced(outline.value, (value) =>
    'longArray' in value ? arrays[value.longArray as number] : undefined,
  );
  return { whole, bytes: arrays.map(bytesOf) };
}

/** Views of at most `size` bytes, through all the arrays in turn. */
export function* piecesOf(bytes: Uint8Array<ArrayBuffer>[], size: number): Generator<Uint8Array<ArrayBuffer>> {
  for (const array of bytes) for (let at = 0; at < array.length; at += size) yield array.subarray(at, at + size);
}
