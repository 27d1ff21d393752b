export function indices(count: number, first = 0): Int32Array {
  const all = new Int32Array(count);
  for (let i = 0; i < count; i++) all[i] = first + i;
  return all;
}

/** The indices below `count` that pass the test, ascending. */
export function indicesWhere(count: number, test: (index: number) => boolean): Int32Array {
  const kept = new Int32Array(count);
  let length = 0;
  for (let i = 0; i < count; i++) if (test(i)) kept[length++] = i;
  return kept.slice(0, length);
}

export function pick<T>(items: ArrayLike<T>, chosen: ArrayLike<number>): T[] {
  return Array.from(chosen, (index) => items[index]);
}

/** Consecutive slices of at most `size` items. They share the list's memory. */
export function chunks(list: Int32Array, size: number): Int32Array[] {
  return Array.from({ length: Math.ceil(list.length / size) }, (_, i) => list.subarray(i * size, (i + 1) * size));
}

export function sameIndices(a: Int32Array, b: Int32Array): boolean {
  return a === b || (a.length === b.length && a.every((value, i) => value === b[i]));
}

/** Every index in any of the lists, once, ascending. */
export function union(lists: Int32Array[]): Int32Array {
  const distinct = [...new Set(lists)];
  const all = new Int32Array(distinct.reduce((total, list) => total + list.length, 0));
  let at = 0;
  for (const list of distinct) {
    all.set(list, at);
    at += list.length;
  }
  return all.sort().filter((value, i) => i === 0 || value !== all[i - 1]);
}

/** The first index below `count` at which `test`, false up to some point and true after, is true. */
export function firstIndex(count: number, test: (index: number) => boolean): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Where `value` stands in an ascending list, or −1. */
export function positionIn(sorted: ArrayLike<number>, value: number): number {
  const at = firstIndex(sorted.length, (i) => sorted[i] >= value);
  return sorted[at] === value ? at : -1;
}
