// The tests that could be significant at some FDR. A whole genome has millions, so each takes only 13 bytes.
import { InputError } from '../../base/input-error';
import { thousands } from '../../base/words';
import { byName, sortRows, type Columns } from '../../numerics/matrices/columns';
import { indices, positionIn } from '../../numerics/arrays/indices';
import { joinNumbers, pickNumbers } from '../../numerics/arrays/numbers';
import { sortByValue } from '../../numerics/arrays/order';

const MOST_STRONG = 20_000_000;

export const STRONG_FIELDS = ['gene', 'variant', 'logGeneP', 'isCis'] as const;
export type StrongTests = Columns<(typeof STRONG_FIELDS)[number]>;

export interface StrongOfGene {
  gene: number;
  /** Ascending. */
  variants: Int32Array;
  logGeneP: Float64Array;
  isCis: Uint8Array;
}

export function checkStrongCount(count: number): void {
  if (count <= MOST_STRONG) return;
  throw new InputError(
    `More than ${thousands(MOST_STRONG)} tests pass their genes’ thresholds, which is more than one run can hold. ` +
      'Test a narrower window, thin variants that repeat each other, adjust for what the genes share, or use shards.',
  );
}

function joined(pieces: StrongOfGene[]): StrongOfGene {
  const [variants, logGeneP, isCis] = (['variants', 'logGeneP', 'isCis'] as const).map((name) =>
    joinNumbers(pieces.map((piece) => piece[name])),
  );
  const order = indices(variants.length);
  sortByValue(new Float64Array(variants), order);
  return {
    gene: pieces[0].gene,
    variants: pickNumbers(variants, order) as Int32Array,
    logGeneP: pickNumbers(logGeneP, order) as Float64Array,
    isCis: pickNumbers(isCis, order) as Uint8Array,
  };
}

/** Adds a test, or raises its `logGeneP` if it is there already. Changes `strong`. */
export function withTest(
  strong: StrongOfGene,
  { variant, logGeneP, isCis }: Record<'variant' | 'logGeneP' | 'isCis', number>,
): StrongOfGene {
  const row = positionIn(strong.variants, variant);
  if (row < 0) {
    const added = {
      variants: Int32Array.of(variant),
      logGeneP: Float64Array.of(logGeneP),
      isCis: Uint8Array.of(isCis),
    };
    return joined([strong, { gene: strong.gene, ...added }]);
  }
  strong.logGeneP[row] = Math.max(strong.logGeneP[row], logGeneP);
  return strong;
}

/** Gathers them as they come, in any order, and refuses a run as soon as they are too many. */
export class StrongGatherer {
  private readonly pieces = new Map<number, StrongOfGene[]>();
  private count = 0;

  add(tests: StrongTests): void {
    checkStrongCount((this.count += tests.gene.length));
    const { gene, variant, logGeneP, isCis } = sortRows(tests, tests.gene);
    for (let first = 0, end = 1; first < gene.length; first = end++) {
      while (gene[end] === gene[first]) end++;
      const piece = {
        gene: gene[first],
        variants: new Int32Array(variant.subarray(first, end)),
        logGeneP: logGeneP.slice(first, end),
        isCis: new Uint8Array(isCis.subarray(first, end)),
      };
      this.pieces.set(piece.gene, [...(this.pieces.get(piece.gene) ?? []), piece]);
    }
  }

  finish(): StrongOfGene[] {
    return Array.from(this.pieces.values(), joined);
  }
}

/** Makes a function that gives a test's `logGeneP` or `isCis`. Both are 0 for one that was too weak to keep. */
export function strongLookup(
  shards: { strong: StrongOfGene[] }[],
): (column: 'logGeneP' | 'isCis', variant: number, gene: number) => number {
  const byGene = new Map(shards.flatMap(({ strong }) => strong.map((own) => [own.gene, own])));
  return (column, variant, gene) => {
    const own = byGene.get(gene);
    return own?.[column][positionIn(own.variants, variant)] ?? 0;
  };
}

/** Those of all the shards, by gene and then variant. */
export function strongTable(shards: { strong: StrongOfGene[] }[]): StrongTests {
  const genes = shards.flatMap(({ strong }) => strong).sort((a, b) => a.gene - b.gene);
  const total = genes.reduce((sum, { variants }) => sum + variants.length, 0);
  const table = byName(STRONG_FIELDS, () => new Float64Array(total));
  let at = 0;
  for (const { gene, variants, logGeneP, isCis } of genes) {
    table.isCis.set(isCis, at);
    table.variant.set(variants, at);
    table.logGeneP.set(logGeneP, at);
    table.gene.fill(gene, at, (at += variants.length));
  }
  return table;
}
