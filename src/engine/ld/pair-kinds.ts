export const PAIR_KINDS = ['identical', 'linked', 'unlinked'] as const;
export type PairKind = (typeof PAIR_KINDS)[number];

const UNLINKED_BELOW = 0.3;

/** Variants that lie `apart`, on different chromosomes, are not inherited together, whatever their r in these samples. */
export function kindOf(genotypeR: number, apart: boolean): PairKind {
  const strength = Math.abs(genotypeR);
  if (strength >= 1 - 1e-12) return 'identical';
  return apart || strength < UNLINKED_BELOW ? 'unlinked' : 'linked';
}

export const KIND_MEANINGS: Record<PairKind, string> = {
  identical: 'The two variants have the same genotypes in every sample.',
  linked: 'The two variants are on one chromosome, and their genotypes correlate at |r| ≥ 0.3.',
  unlinked: 'The two variants are on different chromosomes, or their genotypes correlate at |r| < 0.3.',
};
