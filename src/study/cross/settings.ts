import { choiceSetting, numberSetting, optionalNumber, rejection, type Setting, type Values } from '../../base/setting';
import { CROSS_TYPES, designOf, MOST_FOUNDERS } from './designs';

const crossType: Setting<string> = {
  label: 'Type of cross',
  help: `Maps between the markers, on genotype probabilities. Automatic does so where the files declare a cross and have a genetic map, and none keeps to the markers. The types are R/qtl2’s: ${CROSS_TYPES.join(', ')}.`,
  default: 'auto',
  whenAbsent: 'none',
  placeholder: 'TYPE|none',
  choices: {
    auto: 'Automatic',
    none: 'None: test the markers',
    f2: 'F2 intercross',
    bc: 'Backcross',
    dh: 'Doubled haploids',
    haploid: 'Haploids',
    riself: 'Inbred lines by selfing',
    risib: 'Inbred lines by sib mating',
    ail: 'Advanced intercross',
  },
  parse(text) {
    const type = text.trim().toLowerCase();
    if (type === 'auto' || type === 'none' || designOf(type)) return type;
    throw rejection(`auto, none, or one of ${CROSS_TYPES.join(', ')}, with N from 2 to ${MOST_FOUNDERS}`, text);
  },
  format: String,
};

/** How a cross's calls become genotype probabilities. */
export const CROSS_SETTINGS = {
  crossType,
  step: {
    ...numberSetting({
      label: 'Grid step (cM)',
      help: 'Positions between the markers are tested at this spacing. With 0, only the markers’ own positions are.',
      default: 1,
      range: { min: 0, max: 100 },
    }),
    placeholder: 'CM',
  },
  errorRate: numberSetting({
    label: 'Genotyping error rate',
    help: 'The share of the calls that the hidden Markov model expects to be wrong.',
    default: 0.002,
    range: { min: 1e-10, max: 0.2 },
  }),
  mapFunction: choiceSetting({
    label: 'Map function',
    help: 'Turns centimorgans into recombination fractions. Haldane’s assumes no crossover interference.',
    choices: { haldane: 'Haldane', kosambi: 'Kosambi', 'c-f': 'Carter–Falconer', morgan: 'Morgan' },
    default: 'haldane',
  }),
  cmPerMb: optionalNumber({
    label: 'Centimorgans per Mb',
    help: 'Makes a genetic map for a cross whose positions are in bases only. It is about 0.5 in mice, 4 in Arabidopsis and 350 in yeast.',
    whenEmpty: 'from the map',
    range: { min: 1e-4, max: 10_000 },
  }),
};

export type CrossSettings = Values<typeof CROSS_SETTINGS>;
