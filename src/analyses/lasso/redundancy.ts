// The paper's own question: for which genes is either of two separate variants enough? Correlated weights cannot show that,
// so it is read from the interaction of each two loci of a gene.
import { group, median } from 'd3';
import { remembered } from '../../base/remembered';
import { testThresholds } from '../../engine/egenes/thresholds';
import type { Interactions } from '../../engine/epistasis/loci';
import { areNearby } from '../../engine/epistasis/pairs';
import { chooseTests } from '../../engine/epistasis/select';
import { ENOUGH } from '../../engine/epistasis/shares';
import { evenlySpaced } from '../../numerics/arrays/indices';
import { UnionFind } from '../../numerics/arrays/union-find';
import type { Columns } from '../../numerics/matrices/columns';
import { normalQuantile, tailOf } from '../../numerics/statistics/distributions';
import type { Catalog } from '../../study/genome/catalog';

/** For a variant in a pair, each of its gene's tested leads that it has r² ≥ 0.5 with. */
export const TAG_FIELDS = ['gene', 'variant', 'lead'] as const;
export const TAGGING_R_SQUARED = 0.5;

export interface Redundancy extends Interactions {
  tags: Columns<(typeof TAG_FIELDS)[number]>;
  /** The samples, less the rank of the covariates. */
  df: number;
}

/** Loci of one gene that are redundant in pairs. */
export interface RedundantSet {
  gene: number;
  /** Within its gene, from 1. */
  number: number;
  /** Ascending. */
  variants: number[];
  /** Rows of the tests. */
  rows: number[];
}

export interface RedundantPairs {
  /** Rows of the tests with a significant, negative interaction: the distant pairs and then the nearby, each the strongest first. */
  rows: Int32Array;
  distant: Int32Array;
  setOf: Map<number, RedundantSet>;
}

export function redundancyAt({ tests }: Interactions, row: number): 'redundant' | 'partial' {
  return Math.min(tests.shareA[row], tests.shareB[row]) >= ENOUGH ? 'redundant' : 'partial';
}

function setsAmong({ tests: { gene, a, b } }: Interactions, rows: number[]): RedundantSet[] {
  return [...group(rows, (row) => gene[row])].flatMap(([own, ofGene]) => {
    const loci = [...new Set(ofGene.flatMap((row) => [a[row], b[row]]))].sort((one, other) => one - other);
    const joined = new UnionFind(loci.length);
    const rootOf = (variant: number): number => joined.rootOf(loci.indexOf(variant));
    for (const row of ofGene) joined.join(rootOf(a[row]), rootOf(b[row]));
    return Array.from(
      group(ofGene, (row) => rootOf(a[row])),
      ([root, members], i) => ({
        gene: own,
        number: i + 1,
        variants: loci.filter((variant) => rootOf(variant) === root),
        rows: members,
      }),
    );
  });
}

const NONE: RedundantPairs = { rows: new Int32Array(0), distant: new Int32Array(0), setOf: new Map() };

const pairsOf = remembered(
  (redundancy: Redundancy, catalog: Catalog, fdr: number, real?: Redundancy): RedundantPairs => {
    const { a, b, interaction } = redundancy.tests;
    const negative = chooseTests(redundancy, catalog, fdr, real).supported.filter((row) => interaction[row] < 0);
    const isNearby = (row: number): boolean => areNearby(catalog, a[row], b[row]);
    const distant = negative.filter((row) => !isNearby(row));
    const rows = [...distant, ...negative.filter(isNearby)];
    const setOf = new Map(setsAmong(redundancy, rows).flatMap((set) => set.rows.map((row) => [row, set])));
    return { rows: Int32Array.from(rows), distant, setOf };
  },
);

/** A shuffled control is held to the thresholds of the `real` run. A result from before version 3 has none. */
export function redundantPairs(
  { redundancy }: { redundancy: Redundancy | null },
  catalog: Catalog,
  fdr: number,
  real?: { redundancy: Redundancy | null },
): RedundantPairs {
  return redundancy ? pairsOf(redundancy, catalog, fdr, real?.redundancy ?? undefined) : NONE;
}

const GENES_FOR_THRESHOLD = 50;
const POWER = 0.8;

/**
 * The least δ, in SDs of the noise, at which y = δ·max(a, b) is found with 80% power, where half the samples carry each variant.
 * A locus then has t = δ·√df/4 over an SD of √(1 + δ²/8), and must pass its gene's threshold. Infinity if no δ is enough.
 */
export function leastEffect({ eGenes, df }: Redundancy, fdr: number): number {
  if (!eGenes || df < 3) return Infinity;
  const rows = evenlySpaced(eGenes.genes.gene.length, GENES_FOR_THRESHOLD);
  const logP = median(rows, (row) => testThresholds(eGenes, fdr, row).trans) ?? Infinity;
  const rSquared = tailOf(1, df - 1).rSquaredBelow(logP);
  const t = Math.sqrt(((df - 1) * rSquared) / (1 - rSquared)) + normalQuantile(POWER);
  return df > 2 * t * t ? (4 * t) / Math.sqrt(df - 2 * t * t) : Infinity;
}
