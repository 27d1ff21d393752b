// Some methods need a locus to have two alleles. Among founders, they count the one that seems to raise the gene.
import { withWorkspace } from '../../numerics/wasm/workspace';
import { readBlock, readSite } from '../../study/block';
import type { Cohort } from '../../study/cohort';
import { readTransformed } from '../../study/expression/read';
import { founderEffects, highAlleleDosages, type FounderEffects } from './founder-effects';
import { LeastSquares } from './null-model';

/** By least squares, with no other locus. */
export function plainFounderEffects(
  founders: Float64Array[],
  { adjustment }: Cohort,
  phenotype: Float64Array,
): FounderEffects {
  return withWorkspace((workspace) =>
    founderEffects(new LeastSquares(adjustment.basis, workspace).fit(phenotype), founders),
  );
}

/** For each of these genes, at its own variant. */
export async function leadAlleles(
  cohort: Cohort,
  variants: ArrayLike<number>,
  genes: ArrayLike<number>,
): Promise<{ dosages: Float64Array; founders?: FounderEffects }[]> {
  const block = await readBlock(cohort, variants);
  return Array.from(genes, (gene, row) => {
    const { dosages, founders } = readSite(block, row);
    if (!founders) return { dosages };
    const effects = plainFounderEffects(founders, cohort, readTransformed(cohort, gene));
    return { dosages: highAlleleDosages(founders, effects), founders: effects };
  });
}
