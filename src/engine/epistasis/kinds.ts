export type InteractionKind = 'redundant' | 'synergistic';

export const INTERACTION_MEANINGS: Record<InteractionKind, string> = {
  redundant: 'The two alleles that raise expression give less together than the sum of their effects.',
  synergistic: 'The two alleles that raise expression give more together than the sum of their effects.',
};

/** As the `kind` column of a file has them. */
export const KINDS_IN_FILES: Record<InteractionKind, string> = { redundant: 'backup', synergistic: 'both-needed' };
