// Each lead's proxies, by which the genes at a place are counted.
import type { Task } from '../../base/work';
import { LeastSquares } from '../../engine/association/null-model';
import { ColumnsBuilder, type Columns } from '../../numerics/matrices/columns';
import { dot, toUnitLength } from '../../numerics/algebra/vectors';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import { asDosages, buffersOf, fillCalls, readGenotypes, type Block } from '../../study/block';
import { endToEnd, readFounders } from '../../study/cross/probabilities';

export const CLOSE_PROXY = 0.8;
export const IN_LD = 0.3;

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
      const [known, found] = [[] as Float64Array[], new ColumnsBuilder(LINK_FIELDS)];
      function adjusted(row: number): Float64Array {
        const founders = readFounders(block.genotypes, row);
        const residualsOf = (dosages: Float64Array): Float64Array =>
          model.fit(fillCalls(asDosages(block, row, dosages))).residuals;
        return founders ? endToEnd(founders.map(residualsOf)) : residualsOf(readGenotypes(block, row));
      }
      const variantAt = (row: number): Float64Array => (known[row] ??= toUnitLength(adjusted(row)));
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
