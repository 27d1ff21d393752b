import { type Values, numberSetting, optionalNumber } from '../../base/setting';
import { ANALYSIS_SETTINGS, FDR_SETTING } from '../../study/settings';

/** Changing one of these takes a new run. */
export const LASSO_SETTINGS = {
  models: numberSetting({
    label: 'Fits per gene (M)',
    help: 'How many times each gene is fitted, each from its own random start.',
    default: 100,
    range: { min: 10, max: 1000, whole: true },
  }),
  tolerance: numberSetting({
    label: 'Tolerance (e)',
    help: 'A fit stops once it is provably within this share of the optimum. Tighter finds only near-identical variants.',
    default: 0.01,
    range: { min: 1e-12, max: 0.5 },
  }),
  lambda: optionalNumber({
    label: 'Fixed λ',
    help: 'The penalty, in the units of glmnet. Left empty, five-fold cross-validation chooses it for each gene.',
    range: { min: 1e-9, max: 1e9 },
  }),
  ...ANALYSIS_SETTINGS,
};

export const LOOSEST_C1 = -0.2;
export const LOOSEST_C2 = 0.05;

/** These only choose among the pairs of a finished run. */
export const PAIR_CUTOFFS = {
  c1: numberSetting({
    label: 'Weight correlation (c1)',
    help: 'The two weights must correlate at or below this across the fits.',
    default: -0.5,
    range: { min: -1, max: LOOSEST_C1 },
  }),
  c2: numberSetting({
    label: 'Non-zero share (c2)',
    help: 'Each variant must have a weight in more than this share of the fits.',
    default: 0.3,
    range: { min: LOOSEST_C2, max: 1 },
  }),
  fdr: { ...FDR_SETTING, help: 'A pair is supported when each of its variants alone is an eQTL at this q.' },
  maxGenotypeR: numberSetting({
    label: 'Largest genotype |r|',
    help: 'Lower this to leave out variants that merely travel together. Below 0.3 they are unlinked.',
    default: 1,
    range: { min: 0, max: 1 },
  }),
};

export type LassoSettings = Values<typeof LASSO_SETTINGS>;
export type PairCutoffs = Values<typeof PAIR_CUTOFFS>;
