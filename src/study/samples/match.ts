export interface SampleRepair {
  /** How the two names differ. */
  reason: string;
  names: [string, string];
}

export interface SampleMatch {
  /** For each name on the left, its index on the right, or −1. */
  partner: Int32Array;
  count: number;
  repairs: SampleRepair[];
}

/** Two names may match when they share a key. */
type Keys = (name: string) => string[];

/** A name as R's make.names leaves it, in lower case. */
export function asInR(name: string): string {
  const dotted = name.toLowerCase().replace(/[^\p{L}\p{N}._]/gu, '.');
  return /^([\d_]|\.\d)/.test(dotted) ? `x${dotted}` : dotted;
}

function withoutEmptyFamily(name: string): string {
  const half = (name.length - 1) / 2;
  const doubled = name[half] === '_' && name.slice(0, half) === name.slice(half + 1);
  return doubled ? name.slice(0, half) : name.replace(/^0_/, '');
}

function afterEachUnderscore(name: string): string[] {
  return Array.from(name.matchAll(/_/g), ({ index }) => name.slice(index + 1));
}

const FILE_NAME = /\.(bam|sam|cram|tab|sf|txt|tsv|csv|counts?|htseq|results)(\.gz)?$/i;

/** Whatever in a file's path could be its sample: from the start of a folder or of the name, to any break. The longest first. */
function namesInPath(path: string): string[] {
  if (!FILE_NAME.test(path)) return [];
  // R makes dots of the slashes in a column's name.
  const starts = [0, ...Array.from(path.matchAll(/[/\\]/.test(path) ? /[/\\]/g : /\./g), ({ index }) => index + 1)];
  const ends = Array.from(path.matchAll(/[/\\._]|Aligned|ReadsPerGene/g), ({ index }) => index);
  return starts
    .flatMap((start) => ends.map((end) => path.slice(start, end)))
    .filter((name) => name !== '' && !/[/\\]/.test(name))
    .sort((a, b) => b.length - a.length)
    .map(asInR);
}

const itself: Keys = (name) => [name];

const RULES: { reason: string; keys: Keys }[] = [
  { reason: 'nothing', keys: itself },
  { reason: 'letter case', keys: (name) => [name.toLowerCase()] },
  { reason: "R's changes to column names", keys: (name) => [asInR(name)] },
  { reason: "PLINK's family prefix", keys: (name) => [asInR(withoutEmptyFamily(name))] },
];

/** Each key that exactly one name has, with that name's index. */
function uniqueKeys(names: string[], keys: Keys): Map<string, number> {
  const owner = new Map<string, number>();
  names.forEach((name, i) => {
    for (const key of keys(name)) owner.set(key, owner.has(key) && owner.get(key) !== i ? -1 : i);
  });
  return new Map([...owner].filter(([, i]) => i >= 0));
}

/** Keys for the left and right names, from a two-column table whose columns may be in either order. */
function mapKeys(pairs: string[][], left: string[], right: string[]): [Keys, Keys] {
  const [onLeft, onRight] = [new Set(left), new Set(right)];
  const fits = (column: number): number =>
    pairs.filter((pair) => onLeft.has(pair[column]) && onRight.has(pair[1 - column])).length;
  const column = fits(1) > fits(0) ? 1 : 0;
  const partners = new Map<string, string[]>();
  for (const pair of pairs) partners.set(pair[column], [...(partners.get(pair[column]) ?? []), pair[1 - column]]);
  return [(name) => partners.get(name) ?? [], itself];
}

/**
 * Pairs names by ID: exactly where it can, and through a known repair where that is one-to-one.
 * Only if `isLoose` is a bare number enough after a prefix: `Patient_1` need not be mouse `1`.
 */
export function matchSamples(left: string[], right: string[], sampleMap: string[][] = [], isLoose = true): SampleMatch {
  const match: SampleMatch = { partner: new Int32Array(left.length).fill(-1), count: 0, repairs: [] };
  const taken = new Uint8Array(right.length);

  function apply(reason: string, leftKeys: Keys, rightKeys: Keys): void {
    if (match.count === Math.min(left.length, right.length)) return;
    const onRight = uniqueKeys(right, rightKeys);
    for (const [key, i] of uniqueKeys(left, leftKeys)) {
      const j = onRight.get(key);
      if (j === undefined || match.partner[i] >= 0 || taken[j]) continue;
      match.partner[i] = j;
      taken[j] = 1;
      match.count++;
      if (left[i] !== right[j]) match.repairs.push({ reason, names: [left[i], right[j]] });
    }
  }

  if (sampleMap.length > 0) apply('the sample map', ...mapKeys(sampleMap, left, right));
  for (const { reason, keys } of RULES) apply(reason, keys, keys);
  const afterPrefix: Keys = (name) => afterEachUnderscore(name).filter((rest) => isLoose || /\D/.test(rest));
  for (const [reason, longer, shorter] of [
    ['the name of a file', namesInPath, (name: string) => [asInR(name)]],
    ['a prefix before an underscore', afterPrefix, itself],
  ] as const) {
    apply(reason, longer, shorter);
    apply(reason, shorter, longer);
  }
  return match;
}
