import { numberSetting, type Values } from '../../base/setting';
import { ANALYSIS_SETTINGS, FDR_SETTING } from '../../study/settings';

export const HOTSPOT_SETTINGS = {
  shuffles: numberSetting({
    label: 'Shuffles',
    help: 'How many times the samples are shuffled, to see how many genes meet at one place by chance.',
    default: 100,
    range: { min: 20, max: 1000, whole: true },
  }),
  fdr: { ...FDR_SETTING, stops: undefined },
  ...ANALYSIS_SETTINGS,
  scope: {
    ...ANALYSIS_SETTINGS.scope,
    help: 'The variants that a gene is tested against. Hotspots are made of trans loci, so the default is all.',
  },
};

export const HOTSPOT_CUTOFFS = {
  alpha: numberSetting({
    label: 'Maximum p',
    help: 'A hotspot is significant if at most this share of the shuffles gather as many genes anywhere.',
    default: 0.05,
    range: { min: 0.001, max: 1 },
    stops: [0.01, 0.02, 0.05, 0.1, 0.2, 0.5],
  }),
};

export type HotspotSettings = Values<typeof HOTSPOT_SETTINGS>;
