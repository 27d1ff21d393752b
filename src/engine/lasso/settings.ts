import { numberSetting, optionalNumber, type Values } from '../../base/setting';

export const FIT_SETTINGS = {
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
    whenEmpty: 'by CV',
    help: 'The penalty, in the units of glmnet. Left empty, five-fold cross-validation chooses it for each gene.',
    range: { min: 1e-9, max: 1e9 },
  }),
};

export type FitSettings = Values<typeof FIT_SETTINGS> & { seed: number };
