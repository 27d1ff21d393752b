import { numberSetting, switchSetting, type Values } from '../../base/setting';
import { FIT_SETTINGS } from '../../engine/lasso/settings';
import { ANALYSIS_SETTINGS, FDR_SETTING } from '../../study/settings';

/** Changing one of these takes a new run. */
export const LASSO_SETTINGS = {
  ...FIT_SETTINGS,
  supportedOnly: switchSetting({
    label: 'Significant pairs only',
    help: 'Fit only the genes that could be eGenes. The significant pairs are the same, and come much sooner. Most of the other pairs are left out.',
  }),
  ...ANALYSIS_SETTINGS,
};

const HUNDREDTHS = { step: 0.01 };
export const LOOSEST_C1 = -0.2;
export const LOOSEST_C2 = 0.05;

/** These only choose among the pairs of a finished run. */
export const PAIR_CUTOFFS = {
  c1: numberSetting({
    label: 'Weight correlation (c1)',
    help: 'The two weights must correlate at or below this across the fits.',
    default: -0.5,
    range: { min: -1, max: LOOSEST_C1 },
    stops: HUNDREDTHS,
  }),
  c2: numberSetting({
    label: 'Non-zero share (c2)',
    help: 'Each variant must have a weight in more than this share of the fits.',
    default: 0.3,
    range: { min: LOOSEST_C2, max: 1 },
    stops: HUNDREDTHS,
  }),
  fdr: {
    ...FDR_SETTING,
    help: 'A pair is significant when its stronger variant makes its gene an eGene at this rate, and both variants have this q alone.',
  },
  maxGenotypeR: numberSetting({
    label: 'Maximum genotype |r|',
    help: 'Lower this to leave out variants that are merely in LD. Below 0.3 they are unlinked.',
    default: 1,
    range: { min: 0, max: 1 },
    stops: HUNDREDTHS,
  }),
};

export type LassoSettings = Values<typeof LASSO_SETTINGS>;
export type PairCutoffs = Values<typeof PAIR_CUTOFFS>;
