import { choiceSetting, numberSetting, switchSetting, type Values } from '../../base/setting';
import { ANALYSIS_SETTINGS, FDR_SETTING } from '../../study/settings';

/** Changing one of these takes a new run. */
export const MRMR_SETTINGS = {
  ranking: choiceSetting({
    label: 'Ranking',
    help: 'Rank by relevance minus redundancy (MID), by their quotient (MIQ), or by relevance alone (MaxRel).',
    choices: { mid: 'MID', miq: 'MIQ', maxrel: 'MaxRel' },
    default: 'mid',
  }),
  maxGenes: numberSetting({
    label: 'Genes ranked',
    help: 'How many genes are ranked for each variant. All genes are searched at every step.',
    default: 50,
    range: { min: 1, max: 500, whole: true },
  }),
  stateCut: numberSetting({
    label: 'State cut (SD)',
    help: 'Expression further than this from its mean is low or high; the rest is middling.',
    default: 0.5,
    range: { min: 0, max: 3 },
  }),
  distance: choiceSetting({
    label: 'Distance',
    help: 'Between samples, for the nearest neighbour. The paper’s cosine sees only the sign of a single gene.',
    choices: { euclidean: 'Euclidean', cosine: 'Cosine' },
    default: 'euclidean',
  }),
  supportedOnly: switchSetting({
    label: 'Significant genes only',
    help: 'Rank genes only for the variants that pass some gene’s threshold, since no other can have a significant gene. A whole genome needs this.',
  }),
  ...ANALYSIS_SETTINGS,
};

/** These only choose among the genes of a finished run. */
export const EQTL_CUTOFFS = {
  accuracy: numberSetting({
    label: 'Peak accuracy',
    help: 'The paper’s rule: a variant’s chosen genes are eQTLs when they predict its genotype at least this well.',
    default: 0.9,
    range: { min: 0, max: 1 },
    stops: { step: 0.01, min: 0.5 },
  }),
  fdr: {
    ...FDR_SETTING,
    help: 'A ranked gene is significant when its ANOVA or its variance test with the variant makes it an eGene at this rate.',
  },
};

export const CANDIDATES_SETTING = switchSetting({
  label: 'Include genes that are not significant',
  help: 'Take every gene that passes mRMR’s accuracy rule, as the paper does, and not only the significant ones.',
});

export type MrmrSettings = Values<typeof MRMR_SETTINGS>;
export type EqtlCutoffs = Values<typeof EQTL_CUTOFFS>;

/** The genes that another analysis takes from mRMR, in words. */
export function genesTaken(candidates: boolean): string {
  return candidates ? 'chosen genes' : 'significant chosen genes';
}
