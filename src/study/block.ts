import { projectOut } from '../numerics/algebra/basis';
import { sliceView } from '../numerics/matrices/matrix-view';
import { correlation, hasGaps, observedMean } from '../numerics/algebra/vectors';
import type { Cohort } from './cohort';
import type { SexGroups } from './covariates/sexes';
import { endToEnd, readDosage, readFounders, readProbability, type Genotypes } from './cross/probabilities';

/** Some of a cohort's variants and genes, in memory and numbered from 0. Genotypes are reached in no other way. */
export interface Block extends Omit<Cohort, 'genotypes' | 'relatedness' | 'covariates' | 'contexts' | 'traits'> {
  genotypes: Genotypes;
}

/** All that is known of the genotypes at one variant or position. */
export interface Site {
  /** As `readGenotypes` gives them. */
  dosages: Float64Array;
  /** Between two founders: columns that span the genotypes' probabilities, with the dosages first. */
  classes?: Float64Array[];
  /** Among more: each one's expected copies. */
  founders?: Float64Array[];
}

export async function readBlock(
  { relatedness: _relatedness, covariates: _covariates, contexts: _contexts, traits: _traits, ...cohort }: Cohort,
  variants: ArrayLike<number>,
  genes: ArrayLike<number> = [],
): Promise<Block> {
  const { sexLinked } = cohort;
  return {
    ...cohort,
    sexLinked: sexLinked && {
      ...sexLinked,
      variants: Uint8Array.from(variants, (variant) => sexLinked.variants[variant]),
    },
    genotypes: await cohort.genotypes.read(variants),
    expression: sliceView(cohort.expression, genes),
  };
}

/** The genotypes of a block's variant, NaN where missing. In a cross of two founders they are the expected ones. */
export function readGenotypes(block: Block, variant: number, out?: Float64Array): Float64Array {
  return readDosage(block.genotypes, variant, out);
}

export function readSite({ genotypes }: Block, variant: number, out?: Float64Array): Site {
  const [dosages, { probabilities }] = [readDosage(genotypes, variant, out), genotypes];
  if (!probabilities) return { dosages };
  if (probabilities.ofFounders) return { dosages, founders: readFounders(genotypes, variant) };
  const heterozygous = probabilities.width > 1 ? [readProbability(genotypes, probabilities, variant, 1)] : [];
  return { dosages, classes: [dosages, ...heterozygous] };
}

/** Their LD, as r. */
export function correlationOf(a: Site, b: Site): number {
  return a.founders && b.founders
    ? correlation(endToEnd(a.founders), endToEnd(b.founders))
    : correlation(a.dosages, b.dosages);
}

export function sexGroupsAt({ sexLinked }: Block, variant: number): SexGroups | undefined {
  return sexLinked?.variants[variant] ? sexLinked : undefined;
}

/** A variant as a linear fit takes it. On X it is first made orthogonal to sex, which gives the slope that is adjusted for sex. */
export function readDosages(block: Block, variant: number, out?: Float64Array): Float64Array {
  return asDosages(block, variant, readGenotypes(block, variant, out));
}

/** The same, from genotypes that have been read. Changes them. */
export function asDosages(block: Block, variant: number, dosages: Float64Array): Float64Array {
  const sexes = sexGroupsAt(block, variant);
  if (sexes) projectOut(sexes.directions, fillCalls(dosages, sexes));
  return dosages;
}

/** Gives each missing call the variant's mean or, on X, the mean of that sample's sex. Changes `genotypes`. */
export function fillCalls(genotypes: Float64Array, sexes?: SexGroups): Float64Array {
  if (!hasGaps(genotypes)) return genotypes;
  const overall = observedMean(genotypes);
  const means = [overall];
  for (const group of new Set(sexes?.groups)) {
    const mean = observedMean(genotypes.filter((_, i) => sexes?.groups[i] === group));
    means[group] = Number.isNaN(mean) ? overall : mean;
  }
  for (let i = 0; i < genotypes.length; i++) {
    if (Number.isNaN(genotypes[i])) genotypes[i] = means[sexes?.groups[i] ?? 0];
  }
  return genotypes;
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
