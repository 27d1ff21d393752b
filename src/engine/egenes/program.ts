import type { Workspace } from '../../numerics/workspace';
import { readDosages, readGenotypes, sexGroupsAt, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { adjuster, adjusterLayout } from '../association/adjuster';
import { CHAIN_LENGTH } from '../association/compile';
import { ProgramWriter, writerLayout } from '../association/program';
import { filledClassModel, linearModel, type VariantModel } from '../association/variant-model';
import type { Rotation } from '../mixed/rotation';

/** A block's variants as a program in which every test uses every sample. */
export interface WholeProgram {
  bytes: Uint8Array;
  mostTerms: number;
  /** Variant i's terms are those from `firstTerm[i]` to `firstTerm[i + 1]`. One that cannot be tested has none. */
  firstTerm: Int32Array;
  /** What each variant's first term is multiplied by, to give it unit length. */
  scales: Float64Array;
  /**
   * Under a mixed model, a variant's terms are no longer orthonormal. By level and then by how far apart two of them are,
   * this has their product, at the later one's place.
   */
  grams?: Float64Array[][];
}

export type ChainStarts = (row: number) => boolean;

/** Chains start where the study's numbers for the variants pass a multiple of the length, however the work was cut. */
export function chainsOf(variants: Int32Array): ChainStarts {
  return (row) => Math.floor(variants[row] / CHAIN_LENGTH) !== Math.floor(variants[row - 1] / CHAIN_LENGTH);
}

/** Gathers the `grams` of a program, variant by variant. */
function gramWriter(rotation: Rotation): {
  add: (model: VariantModel, first: number) => void;
  finish: (terms: number) => Float64Array[][];
} {
  const entries: { at: number; apart: number; byLevel: Float64Array }[] = [];
  return {
    add({ terms, whitening }, first) {
      const rotated = terms.map((term) => rotation.rotate(term));
      whitening.forEach((row, i) => {
        for (let j = 0; j <= i; j++) {
          const byLevel = new Float64Array(rotation.levels);
          row.forEach((a, k) =>
            whitening[j].forEach((b, l) => {
              const products = rotation.productsByLevel(rotated[k], rotated[l]);
              for (let level = 0; level < byLevel.length; level++) byLevel[level] += a * b * products[level];
            }),
          );
          entries.push({ at: first + i, apart: i - j, byLevel });
        }
      });
    },
    finish: (terms) =>
      Array.from({ length: rotation.levels }, (_, level) => {
        const bands: Float64Array[] = [];
        for (const { at, apart, byLevel } of entries) (bands[apart] ??= new Float64Array(terms))[at] = byLevel[level];
        return bands;
      }),
  };
}

/** It takes over the memory of a `spent` program. */
export function compileWhole(
  block: Block,
  byClass: boolean,
  startsChain: ChainStarts,
  workspace: Workspace,
  spent?: WholeProgram,
  rotation?: Rotation,
): WholeProgram {
  const { basis } = block.adjustment;
  const arrays = workspace.arrange({ ...adjusterLayout(basis), ...writerLayout(sampleCount(block)) });
  const adjustedLength = adjuster(workspace, arrays, basis);
  const writer = new ProgramWriter(workspace, arrays, spent?.bytes.buffer);
  const grams = rotation && gramWriter(rotation);
  const genotypes = new Float64Array(sampleCount(block));
  const variants = block.genotypes.rows.length;
  const [firstTerm, scales] = [new Int32Array(variants + 1), new Float64Array(variants)];
  for (let row = 0; row < variants; row++) {
    if (startsChain(row)) writer.breakChain();
    const model = byClass
      ? filledClassModel(readGenotypes(block, row, genotypes), basis, sexGroupsAt(block, row))
      : linearModel(readDosages(block, row, genotypes), basis.length, adjustedLength);
    firstTerm[row + 1] = firstTerm[row] + (model?.df1 ?? 0);
    if (!model) {
      writer.skip();
      continue;
    }
    writer.add(model, 0, 0);
    grams?.add(model, firstTerm[row]);
    scales[row] = model.whitening[0][0];
  }
  return {
    bytes: writer.finish(),
    mostTerms: writer.mostTerms,
    firstTerm,
    scales,
    grams: grams?.finish(firstTerm[variants]),
  };
}
