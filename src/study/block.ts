import { readRow, sliceView, type MatrixView } from '../numerics/matrix-view';
import type { Cohort } from './cohort';

/** Some of a cohort's variants and genes, in memory and numbered from 0. Genotypes are reached in no other way. */
export interface Block extends Omit<Cohort, 'genotypes'> {
  genotypes: MatrixView;
}

export async function readBlock(
  cohort: Cohort,
  variants: ArrayLike<number>,
  genes: ArrayLike<number> = [],
): Promise<Block> {
  return {
    ...cohort,
    genotypes: await cohort.genotypes.read(variants),
    expression: sliceView(cohort.expression, genes),
  };
}

/** The genotypes of a block's variant, NaN where missing. */
export function readGenotypes(block: Block, variant: number, out?: Float64Array): Float64Array {
  return readRow(block.genotypes, variant, out);
}

/** The genotypes of a few of a cohort's variants. */
export async function genotypesAt(cohort: Cohort, variants: ArrayLike<number>): Promise<Float64Array[]> {
  const block = await readBlock(cohort, variants);
  return Array.from(variants, (_, row) => readGenotypes(block, row));
}

/** The memory that a block alone holds, which can be handed to a thread rather than copied. */
export function buffersOf({ genotypes, expression }: Block): ArrayBufferLike[] {
  return [genotypes.values.bytes.buffer, expression.values.bytes.buffer];
}
