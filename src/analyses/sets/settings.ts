import { numberSetting, type Values } from '../../base/setting';
import { ANALYSIS_SETTINGS, FDR_SETTING } from '../../study/settings';

export const SETS_SETTINGS = {
  effects: numberSetting({
    label: 'Maximum effects',
    help: 'The most separate effects that a gene may have.',
    default: 10,
    range: { min: 1, max: 50, whole: true },
  }),
  coverage: numberSetting({
    label: 'Coverage',
    help: 'A set holds its effect’s variant with at least this probability.',
    default: 0.95,
    range: { min: 0.5, max: 0.999 },
  }),
  minPurity: numberSetting({
    label: 'Minimum |r| in a set',
    help: 'A set whose members correlate less than this is too vague, and is dropped.',
    default: 0.5,
    range: { min: 0.1, max: 1 },
  }),
  ...ANALYSIS_SETTINGS,
};

export const SETS_CUTOFFS = {
  fdr: {
    ...FDR_SETTING,
    help: 'A credible set is significant when its lead variant makes its gene an eGene at this rate.',
  },
};

export type SetsSettings = Values<typeof SETS_SETTINGS>;
