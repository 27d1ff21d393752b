import { numberSetting, optional, type Values } from '../../base/setting';
import { CANDIDATES_SETTING, type EqtlCutoffs } from '../mrmr/settings';

export const ENRICHMENT_SETTINGS = {
  partnersOf: optional<string>({
    label: 'Partners of',
    names: 'features',
    help: 'The gene whose interaction partners are looked for, as the paper does with Apoe.',
    placeholder: 'GENE',
    whenEmpty: 'a gene',
    parse: (text) => text.trim(),
    format: String,
  }),
  minScore: numberSetting({
    label: 'Minimum link score',
    help: 'From 0 to 1. STRING calls 0.4 medium and 0.7 high confidence. Links without a score all count.',
    default: 0.4,
    range: { min: 0, max: 1 },
    stops: { step: 0.05 },
  }),
  candidates: CANDIDATES_SETTING,
};

export type EnrichmentValues = Values<typeof ENRICHMENT_SETTINGS> & EqtlCutoffs;
