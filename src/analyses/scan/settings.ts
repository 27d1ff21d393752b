import { choiceSetting, optional, optionalNumber, type Values } from '../../base/setting';
import { MOST_KEPT } from '../../engine/association/strongest';
import { ANALYSIS_SETTINGS, FDR_SETTING } from '../../study/settings';

const MODEL_NAMES = { linear: 'Linear', anova: 'ANOVA', lod: 'LOD', variance: 'Variance' };
export const SCAN_SETTINGS = {
  model: choiceSetting({
    label: 'Model',
    help: 'Linear tests the slope on the allele count. ANOVA and LOD give each genotype a mean of its own. Variance tests whether the spread differs between genotypes.',
    choices: MODEL_NAMES,
    default: 'linear',
  }),
  pMax: optionalNumber({
    label: 'Maximum p',
    whenEmpty: 'usual',
    help: 'Keep exactly the tests with p up to this. Left empty, a scan keeps the significant tests, p ≤ 1e-5, q within the FDR and, for LOD, LOD ≥ 3.',
    range: { min: 1e-300, max: 1 },
  }),
  maxTests: optionalNumber({
    label: 'Maximum tests listed',
    whenEmpty: 'automatic',
    help: 'Past this many, only the strongest single tests are kept. Automatic is a million, or more to suit a maximum p. eGenes and loci do not depend on it.',
    range: { min: 1000, max: MOST_KEPT, whole: true },
  }),
  interact: optional<string>({
    label: 'Covariate',
    isCovariate: true,
    help: 'Test whether each variant’s effect differs between the two groups of this covariate, such as sex. A numeric covariate is cut at its median.',
    placeholder: 'COVARIATE',
    parse: (text) => text.trim(),
    format: String,
  }),
  ...ANALYSIS_SETTINGS,
};

export const SCAN_CUTOFFS = { fdr: FDR_SETTING };

export type ScanSettings = Values<typeof SCAN_SETTINGS>;
