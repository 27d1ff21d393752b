import { numberSetting, optionalNumber, type Values } from '../../base/setting';
import { FDR_SETTING } from '../../study/settings';

export const COLOC_CUTOFFS = {
  minH4: numberSetting({
    label: 'Minimum H4',
    help: 'A gene is colocalised if one of its credible sets shares the trait’s cause with at least this posterior probability.',
    default: 0.8,
    range: { min: 0, max: 1 },
    stops: { step: 0.01 },
  }),
  p12: numberSetting({
    label: 'Prior of a shared cause',
    help: 'The chance that any one variant acts on both. That it acts on one alone is 1e-4, as in coloc.',
    default: 1e-5,
    range: { min: 1e-9, max: 1e-4 },
  }),
  traitPriorSd: optionalNumber({
    label: 'Prior SD on the trait',
    whenEmpty: 'as in coloc',
    help: 'Of a variant’s effect. Left empty, it is 0.2 for a binary trait, and else 0.15 of the trait’s SD.',
    range: { min: 1e-9, max: 1e9 },
  }),
  fdr: {
    ...FDR_SETTING,
    help: 'It decides which credible sets are significant. Only those are compared with the GWAS.',
  },
};

export type ColocCutoffs = Values<typeof COLOC_CUTOFFS>;
