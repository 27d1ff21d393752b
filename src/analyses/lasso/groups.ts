// Among several alternatives, which two make a pair is luck. A group is the variants that a gene's pairs join at one locus.
// A slider regroups hundreds of thousands of pairs at each step, so a group is only a number until it is looked at.
import { once } from '../../base/once';
import { remembered } from '../../base/remembered';
import { PAIR_KINDS, type PairKind } from '../../engine/ld/pair-kinds';
import { indices, indicesWhere, pick, union } from '../../numerics/arrays/indices';
import { UnionFind } from '../../numerics/arrays/union-find';
import { rowsOfGene } from '../../numerics/matrices/columns';
import { hasPositions, type Catalog } from '../../study/genome/catalog';
import type { LassoResult } from './run';
import { choosePairs, kindAt, lociOfPairs, significantPairs } from './select';
import type { PairCutoffs } from './settings';

export const GROUP_RULE =
  'A group joins a gene’s pairs at one locus, with any identical variants. Three or more variants that trade weight each correlate only weakly, so it also takes in a variant whose correlations with all its linked, significant partners add up to c1. A group is significant only if one of its pairs passes the cutoffs and is significant.';

/** Each variant of each gene is a node. `a` and `b` have every pair's two, and `copies` joins the identical ones. */
const nodesOf = remembered(({ pairs, copies }: LassoResult) => {
  const numbers = new Map<number, number>();
  const nodesIn = (genes: Float64Array, variants: Float64Array): Int32Array =>
    new Int32Array(genes.length).map((_, row) => {
      const key = genes[row] * 2 ** 31 + variants[row];
      return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
    });
  const [a, b] = [nodesIn(pairs.gene, pairs.a), nodesIn(pairs.gene, pairs.b)];
  const [originals, others] = [nodesIn(copies.gene, copies.variant), nodesIn(copies.gene, copies.copy)];
  const joined = new UnionFind(numbers.size);
  originals.forEach((node, row) => joined.join(node, others[row]));
  return { a, b, count: numbers.size, copies: joined };
});

/** Lists rows by the group that each is in, keeping their order. Makes a function that gives one group's. */
function listByGroup(rows: Int32Array, groupOfRow: Int32Array, count: number): (group: number) => Int32Array {
  const starts = new Int32Array(count + 2);
  for (let i = 0; i < rows.length; i++) if (groupOfRow[rows[i]] >= 0) starts[groupOfRow[rows[i]] + 2]++;
  for (let group = 2; group < starts.length; group++) starts[group] += starts[group - 1];
  const listed = new Int32Array(starts[count + 1]);
  for (let i = 0; i < rows.length; i++) {
    if (groupOfRow[rows[i]] >= 0) listed[starts[groupOfRow[rows[i]] + 1]++] = rows[i];
  }
  return (group) => listed.subarray(starts[group], starts[group + 1]);
}

/** Numbered from 0 in the order of their best pairs. The first `significant` are those of the significant pairs. */
export class Groups {
  readonly count: number;
  readonly significant: number;
  /** By group: the row of its best pair, which fails c1 only if all of them do. */
  readonly best: Int32Array;
  /** By row of the pairs, or −1. */
  readonly groupOfRow: Int32Array;
  /** The rows of a group's pairs that pass the cutoffs, the best first. */
  readonly pairsOf: (group: number) => Int32Array;
  /** By group: its number within its gene, from 1. */
  readonly numbers = once((): Int32Array => {
    const counts: number[] = [];
    return this.best.map((_, group) => (counts[this.geneOf(group)] = (counts[this.geneOf(group)] ?? 0) + 1));
  });
  private readonly result: LassoResult;
  private readonly weakPairsOf: (group: number) => Int32Array;

  constructor(result: LassoResult, { best, significant, groupOfRow, passing, weak }: Grouping) {
    [this.result, this.best, this.significant, this.groupOfRow] = [result, best, significant, groupOfRow];
    this.count = best.length;
    this.pairsOf = listByGroup(passing, groupOfRow, best.length);
    this.weakPairsOf = listByGroup(weak, groupOfRow, best.length);
  }

  geneOf(group: number): number {
    return this.result.pairs.gene[this.best[group]];
  }

  ofGene(gene: number): Int32Array {
    return indicesWhere(this.count, (group) => this.geneOf(group) === gene);
  }

  /** Ascending. */
  variantsOf(group: number): Int32Array {
    const { pairs, copies } = this.result;
    const rows = [...this.pairsOf(group), ...this.weakPairsOf(group)];
    const paired = new Set([...pick(pairs.a, rows), ...pick(pairs.b, rows)]);
    const own = rowsOfGene(copies, this.geneOf(group)).filter((row) => paired.has(copies.variant[row]));
    return union([Int32Array.from([...paired, ...pick(copies.copy, own)])]);
  }

  /** That of its loosest pair. */
  kindOf(group: number): PairKind {
    const rows = this.pairsOf(group).length > 0 ? this.pairsOf(group) : this.weakPairsOf(group);
    return PAIR_KINDS.findLast((kind) => rows.some((row) => kindAt(this.result, row) === kind)) ?? 'identical';
  }
}

/** `passing` are the rows that pass the cutoffs, and `weak` those that fail c1 and only bring a variant in. */
type Grouping = Record<'best' | 'groupOfRow' | 'passing' | 'weak', Int32Array> & { significant: number };

/**
 * The significant pairs that fail c1, but in which a variant's correlations with all its partners add up to it: k alternatives
 * correlate at about −1/(k − 1) each. Many weak links between loci would chain them all together, so only linked pairs count.
 */
function weakPairs(result: LassoResult, { c1, c2, fdr, maxGenotypeR }: PairCutoffs, real?: LassoResult): Int32Array {
  const { weightR, shareA, shareB, genotypeR } = result.pairs;
  const [{ a, b, count }, isSignificant] = [nodesOf(result), significantPairs(result, fdr, real)];
  const sums = new Float64Array(count);
  const linked: number[] = [];
  for (let row = 0; row < weightR.length; row++) {
    if (!isSignificant[row] || shareA[row] <= c2 || shareB[row] <= c2) continue;
    if (Math.abs(genotypeR[row]) > maxGenotypeR || kindAt(result, row) === 'unlinked') continue;
    sums[a[row]] += weightR[row];
    sums[b[row]] += weightR[row];
    if (weightR[row] > c1) linked.push(row);
  }
  return new Int32Array(linked.filter((row) => Math.min(sums[a[row]], sums[b[row]]) <= c1));
}

/** With `all`, the groups that have only weak pairs follow, and then those of the pairs that are not significant and touch no other. */
function grouping(
  result: LassoResult,
  catalog: Catalog,
  cutoffs: PairCutoffs,
  all: boolean,
  real?: LassoResult,
): Groups {
  const { a, b, count, copies } = nodesOf(result);
  const { candidates, supported } = choosePairs(result, cutoffs, real);
  const [weak, joined] = [weakPairs(result, cutoffs, real), new UnionFind(copies)];
  const loci = hasPositions(catalog.variants) && lociOfPairs(result, catalog, cutoffs.fdr, real);
  const nodeAtLocus = new Int32Array(count).fill(-1);
  for (const rows of [supported, weak]) {
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      joined.join(a[row], b[row]);
      if (!loci) continue;
      if (nodeAtLocus[loci[row]] < 0) nodeAtLocus[loci[row]] = a[row];
      joined.join(nodeAtLocus[loci[row]], a[row]);
    }
  }
  const [groupOfRoot, groupOfRow] = [new Int32Array(count).fill(-1), new Int32Array(a.length).fill(-1)];
  const best: number[] = [];
  function number(rows: Int32Array, sets: UnionFind): void {
    for (let i = 0; i < rows.length; i++) {
      const root = sets.rootOf(a[rows[i]]);
      if (groupOfRoot[root] < 0) groupOfRoot[root] = best.push(rows[i]) - 1;
      groupOfRow[rows[i]] = groupOfRoot[root];
    }
  }
  number(supported, joined);
  const significant = best.length;
  for (const row of weak) groupOfRow[row] = groupOfRoot[joined.rootOf(a[row])];
  if (all) {
    number(weak, joined);
    const isFree = (node: number): boolean => groupOfRoot[joined.rootOf(node)] < 0;
    const rest = indicesWhere(candidates.length, (i) => isFree(a[candidates[i]]) && isFree(b[candidates[i]]));
    const others = new UnionFind(copies);
    for (let i = 0; i < rest.length; i++) {
      rest[i] = candidates[rest[i]];
      others.join(a[rest[i]], b[rest[i]]);
    }
    groupOfRoot.fill(-1);
    number(rest, others);
  }
  return new Groups(result, {
    best: new Int32Array(best),
    significant,
    groupOfRow,
    passing: all ? candidates : supported,
    weak,
  });
}

/** A shuffled control is held to the thresholds of the `real` run. */
export const significantGroups = remembered(
  (result: LassoResult, catalog: Catalog, cutoffs: PairCutoffs, real?: LassoResult) =>
    grouping(result, catalog, cutoffs, false, real),
);

export const allGroups = remembered((result: LassoResult, catalog: Catalog, cutoffs: PairCutoffs) =>
  grouping(result, catalog, cutoffs, true),
);

/** The groups of any genes that share a variant. */
export interface Hub {
  variant: number;
  groups: number[];
}

/** Takes the variant that is in the most groups, with those groups, and repeats. The largest come first. */
export const hubsOf = remembered((groups: Groups): Hub[] => {
  const byVariant = new Map<number, number[]>();
  for (const group of indices(groups.count)) {
    for (const variant of groups.variantsOf(group)) {
      const list = byVariant.get(variant) ?? [];
      list.push(group);
      byVariant.set(variant, list);
    }
  }
  const taken = new Set<number>();
  const hubs = [...byVariant]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([variant, own]) => ({ variant, groups: own.filter((group) => !taken.has(group) && taken.add(group)) }));
  return hubs.filter((hub) => hub.groups.length > 0).sort((one, other) => other.groups.length - one.groups.length);
});
