import { firstIndex } from './indices';

/** A set of indices as its stretches of consecutive numbers, ascending: the first of each and one past its last, in turn. */
export type Runs = Int32Array;

export const NO_RUNS: Runs = new Int32Array(0);

export function runsOf(sorted: Int32Array): Runs {
  const runs: number[] = [];
  for (let at = 0; at < sorted.length;) {
    const from = at;
    at += firstIndex(sorted.length - from, (i) => sorted[from + i] - sorted[from] > i);
    runs.push(sorted[from], sorted[at - 1] + 1);
  }
  return new Int32Array(runs);
}

export function countInRuns(runs: Runs): number {
  let count = 0;
  for (let i = 0; i < runs.length; i += 2) count += runs[i + 1] - runs[i];
  return count;
}

/** The index that has `rank` others before it. */
export function nthInRuns(runs: Runs, rank: number): number {
  let [i, left] = [0, rank];
  for (; left >= runs[i + 1] - runs[i]; i += 2) left -= runs[i + 1] - runs[i];
  return runs[i] + left;
}

export function expandRuns(runs: Runs): Int32Array {
  const list = new Int32Array(countInRuns(runs));
  for (let i = 0, at = 0; i < runs.length; i += 2) for (let index = runs[i]; index < runs[i + 1];) list[at++] = index++;
  return list;
}

/** The indices that are in at least `least` of the two sets. */
function merged(a: Runs, b: Runs, least: number): Runs {
  const edges: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const edge = Math.min(i < a.length ? a[i] : Infinity, j < b.length ? b[j] : Infinity);
    while (i < a.length && a[i] === edge) i++;
    while (j < b.length && b[j] === edge) j++;
    if (Number((i & 1) + (j & 1) >= least) !== (edges.length & 1)) edges.push(edge);
  }
  return new Int32Array(edges);
}

export function uniteRuns(a: Runs, b: Runs): Runs {
  return a === b || a.length === 0 ? b : merged(a, b, 1);
}

export function commonRuns(a: Runs, b: Runs): Runs {
  return merged(a, b, 2);
}

/** The indices of `a` that `b` lacks. */
export function runsWithout(a: Runs, b: Runs): Runs {
  return commonRuns(a, Int32Array.of(0, ...b, 2 ** 31 - 1));
}

/** The places in an ascending list of those of its values that are in `runs`. Some of the runs may be empty. */
export function runsWithin(sorted: Int32Array, runs: Runs): Runs {
  const places = new Int32Array(runs.length);
  const isUnbroken = sorted[sorted.length - 1] - sorted[0] === sorted.length - 1;
  for (let i = 0; i < runs.length; i++) {
    places[i] = isUnbroken
      ? Math.max(0, Math.min(sorted.length, runs[i] - sorted[0]))
      : firstIndex(sorted.length, (at) => sorted[at] >= runs[i]);
  }
  return places;
}
