import { Workspace } from '../../numerics/workspace';
import { readDosages, readGenotypes, sexGroupsAt, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { adjuster, adjusterLayout } from '../association/adjuster';
import { CHAIN_LENGTH } from '../association/compile';
import { ProgramWriter, writerLayout } from '../association/program';
import { filledClassModel, linearModel } from '../association/variant-model';

/** A block's variants as a program in which every test uses every sample. */
export interface WholeProgram {
  bytes: Uint8Array;
  mostTerms: number;
  /** Variant i's terms are those from `firstTerm[i]` to `firstTerm[i + 1]`. One that cannot be tested has none. */
  firstTerm: Int32Array;
}

/** With `isChained`, the block must start a chain. It takes over the memory of a `spent` program. */
export function compileWhole(
  block: Block,
  byClass: boolean,
  isChained: boolean,
  workspace: Workspace,
  spent?: WholeProgram,
): WholeProgram {
  const { basis } = block.adjustment;
  const arrays = workspace.arrange({ ...adjusterLayout(basis), ...writerLayout(sampleCount(block)) });
  const adjustedLength = adjuster(workspace, arrays, basis);
  const writer = new ProgramWriter(workspace, arrays, spent?.bytes.buffer);
  const genotypes = new Float64Array(sampleCount(block));
  const variants = block.genotypes.rows.length;
  const firstTerm = new Int32Array(variants + 1);
  for (let row = 0; row < variants; row++) {
    if (!isChained || row % CHAIN_LENGTH === 0) writer.breakChain();
    const model = byClass
      ? filledClassModel(readGenotypes(block, row, genotypes), basis, sexGroupsAt(block, row))
      : linearModel(readDosages(block, row, genotypes), basis.length, adjustedLength);
    if (model) writer.add(model, 0, 0);
    else writer.skip();
    firstTerm[row + 1] = firstTerm[row] + (model?.df1 ?? 0);
  }
  return { bytes: writer.finish(), mostTerms: writer.mostTerms, firstTerm };
}
