// What counting and ranking need to know of each lead: its proxies, and what the genes beside it explain.
import type { Task } from '../../base/work';
import { readFilled } from '../../engine/association/expression-gaps';
import { LeastSquares } from '../../engine/association/null-model';
import { ColumnsBuilder, type Columns } from '../../numerics/matrices/columns';
import { dot, toUnitLength } from '../../numerics/algebra/vectors';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import { buffersOf, fillCalls, readDosages, type Block } from '../../study/block';

export const CLOSE_PROXY = 0.8;
export const IN_LD = 0.3;

/** Reads each of a block's variants, or genes, once: adjusted, with unit length. */
function directions(
  block: Block,
  model: LeastSquares,
  read: (block: Block, row: number) => Float64Array,
): (row: number) => Float64Array {
  const known: Float64Array[] = [];
  return (row) => (known[row] ??= toUnitLength(model.fit(fillCalls(read(block, row))).residuals));
}

export const LINK_FIELDS = ['lead', 'variant', 'rSquared'] as const;

export interface LinkUnit {
  block: Block;
  variants: Int32Array;
  /** All as rows of the block. */
  leads: { row: number; near: Int32Array; least: number }[];
}

export const linksTask: Task<null, LinkUnit, Columns<(typeof LINK_FIELDS)[number]>> = {
  name: 'lead-links',
  unitBuffers: ({ block }) => buffersOf(block),
  open(_, borrow) {
    const workspace = borrow(WORKSPACES);
    return ({ block, variants, leads }) => {
      const model = new LeastSquares(block.adjustment.basis, workspace);
      const [variantAt, found] = [directions(block, model, readDosages), new ColumnsBuilder(LINK_FIELDS)];
      for (const { row, near, least } of leads) {
        for (const other of near) {
          const rSquared = other === row ? 1 : dot(variantAt(row), variantAt(other)) ** 2;
          if (rSquared >= least) found.add([variants[row], variants[other], rSquared]);
        }
      }
      return found.finish();
    };
  },
};

export const MEDIATION_FIELDS = ['gene', 'variant', 'mediator', 'explained'] as const;

export interface MediationUnit {
  /** With a variant for each locus. */
  block: Block;
  genes: Int32Array;
  /** Genes are rows of the block. */
  loci: { variant: number; target: number; mediators: Int32Array }[];
}

/** The share of a locus's LOD that goes when another gene's expression is adjusted for. */
export const mediationTask: Task<null, MediationUnit, Columns<(typeof MEDIATION_FIELDS)[number]>> = {
  name: 'mediation',
  unitBuffers: ({ block }) => buffersOf(block),
  open(_, borrow) {
    const workspace = borrow(WORKSPACES);
    return ({ block, genes, loci }) => {
      const model = new LeastSquares(block.adjustment.basis, workspace);
      const [variantAt, geneAt] = [directions(block, model, readDosages), directions(block, model, readFilled)];
      const found = new ColumnsBuilder(MEDIATION_FIELDS);
      loci.forEach(({ variant, target, mediators }, row) => {
        const [x, y] = [variantAt(row), geneAt(target)];
        const xy = dot(x, y);
        for (const mediator of mediators) {
          const [xm, ym] = [dot(x, geneAt(mediator)), dot(y, geneAt(mediator))];
          const partial = (xy - xm * ym) ** 2 / ((1 - xm * xm) * (1 - ym * ym));
          const explained = 1 - Math.log1p(-partial) / Math.log1p(-xy * xy);
          if (mediator !== target && Number.isFinite(explained)) {
            found.add([genes[target], variant, genes[mediator], explained]);
          }
        }
      });
      return found.finish();
    };
  },
};
