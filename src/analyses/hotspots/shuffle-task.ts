// Scans genes against shuffled samples. Every gene takes the same shuffles, so they keep their correlation.
import type { Task } from '../../base/work';
import { CHAIN_LENGTH } from '../../engine/association/compile';
import { Normaliser } from '../../engine/egenes/normal-gene';
import { compileWhole, type WholeProgram } from '../../engine/egenes/program';
import { project } from '../../engine/egenes/project';
import { projectOut } from '../../numerics/basis';
import { ColumnsBuilder, type Columns } from '../../numerics/columns';
import { rSquaredTail } from '../../numerics/distributions';
import { firstIndex } from '../../numerics/indices';
import { readRow } from '../../numerics/matrix-view';
import { permutation, randomStream } from '../../numerics/random';
import { dot, scale } from '../../numerics/vectors';
import { WORKSPACES } from '../../numerics/workspace';
import { buffersOf, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';

export const SHUFFLED_FIELDS = ['shuffle', 'gene', 'variant', 'logP'] as const;

export interface ShuffleUnit {
  /** With every variant. */
  block: Block;
  /** `runs` are of the variants in its scope, and `least` is the −log10 p that is worth keeping. */
  genes: { gene: number; id: string; runs: Int32Array; least: number }[];
}

/** The first of the variants whose product is largest in size. */
function strongest(
  products: Float64Array,
  lane: number,
  { firstTerm }: WholeProgram,
  runs: Int32Array,
): { variant: number; size: number } {
  let [size, at] = [0, -1];
  for (let run = 0; run < runs.length; run += 2) {
    for (let term = firstTerm[runs[run]], end = firstTerm[runs[run + 1]]; term < end; term++) {
      const own = Math.abs(products[lane + term]);
      if (own <= size) continue;
      size = own * (1 + 1e-9);
      at = term;
    }
  }
  return { variant: firstIndex(firstTerm.length, (variant) => firstTerm[variant] > at) - 1, size };
}

export const shuffledLeadsTask: Task<
  { seed: number; shuffles: number },
  ShuffleUnit,
  Columns<(typeof SHUFFLED_FIELDS)[number]>
> = {
  name: 'shuffled-leads',
  unitBuffers: ({ block }) => buffersOf(block),
  open({ seed, shuffles }, borrow) {
    const workspace = borrow(WORKSPACES);
    let made: { program: WholeProgram; normaliser: Normaliser; orders: Int32Array[] } | undefined;
    return ({ block, genes }) => {
      const [samples, { basis }] = [sampleCount(block), block.adjustment];
      const { program, normaliser, orders } = (made ??= {
        program: compileWhole(block, false, (row) => row % CHAIN_LENGTH === 0, workspace),
        normaliser: new Normaliser(basis, borrow(WORKSPACES)),
        orders: Array.from({ length: shuffles }, (_, shuffle) =>
          permutation(samples, randomStream([seed, 'hotspots', shuffle])),
        ),
      });
      const tail = rSquaredTail(1, samples - basis.length - 1);
      const found = new ColumnsBuilder(SHUFFLED_FIELDS);
      const items = genes.flatMap((own, row) => {
        const values = readRow(block.expression, row);
        if (!normaliser.normalise(values, [], [seed, 'ties', own.id])) return [];
        return orders.map((order, shuffle) => {
          const vector = new Float64Array(samples);
          for (let i = 0; i < samples; i++) vector[i] = values[order[i]];
          projectOut(basis, vector);
          scale(vector, 1 / Math.sqrt(dot(vector, vector)));
          return { own, shuffle, vectors: [vector] };
        });
      });
      project(items, program, workspace, ({ own, shuffle }, products, [lane]) => {
        const { variant, size } = strongest(products, lane, program, own.runs);
        const logP = tail(Math.min(size * size, 1 - 1e-15));
        if (variant >= 0 && logP >= own.least) found.add([shuffle, own.gene, variant, logP]);
      });
      return found.finish();
    };
  },
};
