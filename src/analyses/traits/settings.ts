import { choiceSetting, listSetting, numberSetting, type Values } from '../../base/setting';
import { ANALYSIS_SETTINGS } from '../../study/settings';

/** Loci are listed, and mediated, up to this genome-wide p. */
export const LARGEST_P = 0.2;

export const MODEL_SETTING = choiceSetting({
  label: 'Model',
  help: 'Linear fits a slope on the allele count. ANOVA gives each genotype class a mean of its own, and so allows for dominance.',
  choices: { linear: 'Linear', anova: 'ANOVA' },
  default: 'linear',
});

export const TRAIT_SETTINGS = {
  trait: listSetting({
    label: 'Traits mapped',
    names: 'features',
    whenEmpty: 'all',
    help: 'Map only these traits. A gene that is named here is mapped as a trait.',
  }),
  model: MODEL_SETTING,
  permutations: numberSetting({
    label: 'Permutations',
    help: 'Each trait is permuted this many times to find its genome-wide threshold. Its least p is 1 over one more than this.',
    default: 1000,
    range: { min: 20, max: 10_000, whole: true },
  }),
  seed: ANALYSIS_SETTINGS.seed,
};

export const TRAIT_CUTOFFS = {
  alpha: numberSetting({
    label: 'Genome-wide p',
    help: 'The chance that a trait with no locus passes its threshold anywhere in the genome. It holds for each trait alone.',
    default: 0.05,
    range: { min: 1e-4, max: LARGEST_P },
    stops: [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, LARGEST_P],
  }),
};

export type TraitSettings = Values<typeof TRAIT_SETTINGS>;
