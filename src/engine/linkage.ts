import { indices, indicesWhere } from '../numerics/indices';
import { correlation } from '../numerics/vectors';
import { readGenotypes } from '../study/cohort';
import type { Study } from '../study/load/prepare';

export const PAIR_KINDS = ['identical', 'linked', 'unlinked'] as const;
export type PairKind = (typeof PAIR_KINDS)[number];

const UNLINKED_BELOW = 0.3;

export function kindOf(genotypeR: number): PairKind {
  const strength = Math.abs(genotypeR);
  if (strength >= 1 - 1e-12) return 'identical';
  return strength < UNLINKED_BELOW ? 'unlinked' : 'linked';
}

export const KIND_MEANINGS: Record<PairKind, string> = {
  identical: 'The same genotypes in every sample, so the data cannot tell the two apart.',
  linked: 'Inherited together (|r| ≥ 0.3), so there may be one cause, perhaps a third variant.',
  unlinked: 'Inherited apart (|r| < 0.3): the only kind that can hint at two separate routes to the gene.',
};

export const BACKUP_MEANING =
  'Unlinked, each with an effect of its own, and together less than their sum: either one is enough.';

export const LINKAGE_CAVEAT =
  'Identical and linked pairs are no evidence of biological redundancy, and shuffling cannot test for it.';

const DENSITY = { variantsSampled: 200, neighbours: 25, proxies: 4, closeR: 0.9, share: 0.25 };

/** Whether many variants have several close proxies among their neighbours, which blinds the pair rule. */
export function isDense({ cohort }: Study): boolean {
  const count = cohort.genotypes.rows.length;
  const sampled = Math.min(count, DENSITY.variantsSampled);
  const crowded = indicesWhere(sampled, (i) => {
    const variant = Math.floor((i * count) / sampled);
    const own = readGenotypes(cohort, variant);
    const near = indices(2 * DENSITY.neighbours + 1, variant - DENSITY.neighbours).filter(
      (other) => other >= 0 && other < count && other !== variant,
    );
    return (
      near.filter((other) => Math.abs(correlation(own, readGenotypes(cohort, other))) >= DENSITY.closeR).length >=
      DENSITY.proxies
    );
  });
  return crowded.length >= DENSITY.share * sampled;
}

export const DENSE_CAVEAT =
  'These genotypes are dense: many variants have several close proxies, and the pair rule cannot see three or more that trade at once. Few pairs here does not mean few alternatives.';
