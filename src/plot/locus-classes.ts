// Sorts the individuals by their genotype at a variant, or at a position of a cross, for a figure.
import { least } from 'd3';
import { highAlleleDosages, type FounderEffects } from '../engine/association/founder-effects';
import { plainFounderEffects } from '../engine/association/lead-alleles';
import { highFoundersText } from '../engine/reporting/founder-effects';
import { genotypeClasses, type GenotypeClasses } from '../numerics/matrices/genotype-classes';
import { readRow } from '../numerics/matrices/matrix-view';
import { readBlock, readSite, sexGroupsAt, type Block } from '../study/block';
import { variantId } from '../study/genome/catalog';
import type { Subject } from '../study/study';
import { genotypeAxis } from './genotype-axis';
import { fitText } from './kit/text';

export interface LocusClasses extends GenotypeClasses {
  dosages: Float64Array;
  /** The title of an axis, and a label for each class. */
  label: string;
  classes: string[];
}

/** Each expected genotype becomes the nearest that the cross has there, in that sex. An inbred line thus gets no heterozygote. */
function likeliestGenotypes(block: Block, dosages: Float64Array): Float64Array {
  const [calls, groups] = [readRow(block.genotypes, 0), sexGroupsAt(block, 0)?.groups];
  const possible: Set<number>[] = [];
  calls.forEach((call, i) => (possible[groups?.[i] ?? 0] ??= new Set()).add(call));
  return dosages.map((dosage, i) => least(possible[groups?.[i] ?? 0], (call) => Math.abs(call - dosage)) ?? NaN);
}

/** Among founders, the classes are copies of the allele that raises `phenotype`: as `effects` have it, or else as a plain fit does. */
export async function classesAt(
  subject: Subject,
  variant: number,
  phenotype: () => Float64Array,
  effects?: FounderEffects,
): Promise<LocusClasses> {
  const { catalog, cohort } = subject;
  const block = await readBlock(cohort, [variant]);
  const { dosages, classes, founders } = readSite(block, 0);
  if (!founders) {
    const own = genotypeClasses(classes ? likeliestGenotypes(block, dosages) : dosages);
    return { ...own, ...(await genotypeAxis(subject, variant, own.values)), dosages };
  }
  effects ??= plainFounderEffects(founders, cohort, phenotype());
  const copies = highAlleleDosages(founders, effects);
  const own = genotypeClasses(copies);
  const label = `${fitText(variantId(catalog, variant), 120)} (copies from ${highFoundersText(catalog, effects)})`;
  return { ...own, dosages: copies, label, classes: own.values.map(String) };
}
