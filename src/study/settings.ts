import {
  choiceSetting,
  listSetting,
  nameSetting,
  numberSetting,
  optional,
  optionalNumber,
  parseBases,
  rejection,
  switchSetting,
  type Values,
} from '../base/setting';
import { READ_SETTINGS } from '../formats/settings';
import { VARIANT_FILTERS } from '../formats/variants/variant-filters';
import { CROSS_SETTINGS } from './cross/settings';

const SEED_RANGE = { min: 0, max: 2 ** 31 - 1, whole: true };

/** A number is a window: so many bases on each side of the gene body. */
export type Scope = 'all' | 'chromosome' | number;

export interface Subset {
  covariate: string;
  value: string;
}

const cisDistance = optional<number>({
  label: 'Cis distance',
  help: 'A variant within this many bases of the gene body is cis. Left empty: 5 Mb, less in a small genome, and as far as LD reaches.',
  whenEmpty: 'automatic',
  placeholder: 'BASES',
  parse(text) {
    const bases = parseBases(text);
    if (Number.isNaN(bases)) throw rejection('a number of bases, such as 5000000 or 5Mb', text);
    return bases;
  },
  format: String,
});

const subset = optional<Subset>({
  label: 'Subset',
  help: 'Keep only the samples with this value of a covariate, such as sex=female.',
  placeholder: 'NAME=VALUE',
  parse(text) {
    // A name that holds an equals sign goes in double quotes.
    const match = /^(?:"(.*?=.*?)"|([^=]+))=(.+)$/s.exec(text);
    if (!match) throw rejection('a covariate and a value, such as sex=female', text);
    return { covariate: match[1] ?? match[2].trim(), value: match[3].trim() };
  },
  format: ({ covariate, value }) => (covariate.includes('=') ? `"${covariate}"=${value}` : `${covariate}=${value}`),
});

/** How the files are joined into one dataset. */
export const JOIN_SETTINGS = {
  pairSamples: listSetting({
    label: 'Samples re-paired',
    names: 'samples',
    whenEmpty: 'none',
    help: 'A=B gives the expression and covariates of A the genotypes of B. Give a swap both ways: A=B,B=A.',
  }),
  matchByPosition: switchSetting({
    label: 'Pair samples by position',
    help: 'Ignore the sample IDs and pair the columns in order. Only for files known to share one order.',
  }),
  matchByNumber: {
    ...switchSetting({
      label: 'Pair samples by number',
      help: 'Take a name such as Patient_1 for the sample 1 of another file.',
    }),
    whenAbsent: 'true',
  },
  contextsBy: nameSetting({
    label: 'Column of contexts',
    help: 'The column of the sample sheet that gives each sample’s tissue, condition or cell type.',
    placeholder: 'COLUMN',
  }),
  individualsBy: nameSetting({
    label: 'Column of individuals',
    help: 'The column of the sample sheet that says whose each sample is. Replicates within a context are averaged.',
    placeholder: 'COLUMN',
  }),
  contextsInNames: switchSetting({
    label: 'Contexts in the samples’ names',
    help: 'Each sample is named by a genotyped individual and its context, as in d01_liver.',
  }),
  traitPhenotypes: listSetting({
    label: 'Phenotypes that are traits',
    names: 'features',
    whenEmpty: 'none',
    help: 'Take these phenotypes out of the cross file or the expression matrix, and make traits of them.',
  }),
  asShares: switchSetting({
    label: 'Phenotypes as shares',
    help: 'For splicing QTLs: take each transcript or intron as its share of its group’s total.',
  }),
  ...CROSS_SETTINGS,
};

/** How files become the study that the methods see. */
export const STUDY_SETTINGS = {
  in: nameSetting({
    label: 'Phenotype set',
    help: 'The context to analyse, or traits. Left empty, it is the expression, and with several contexts their mean.',
    placeholder: 'NAME',
  }),
  minus: nameSetting({
    label: 'Context subtracted',
    help: 'Analyse the response: each individual’s expression in the chosen context, less that in this one.',
    placeholder: 'NAME',
  }),
  normalise: {
    ...choiceSetting({
      label: 'Raw counts',
      help: 'Raw counts are scaled by TMM to counts per million, without the genes that are hardly expressed. Automatic does so if the values look like counts.',
      choices: { auto: 'Automatic', counts: 'Scale them', none: 'Leave as given' },
      default: 'auto',
    }),
    whenAbsent: 'none',
  },
  relatedness: {
    ...choiceSetting({
      label: 'Relatedness',
      help: 'A mixed model allows for relatives and ancestry. Automatic uses it if the genotypes show either, or if a kinship matrix is given.',
      choices: { auto: 'Automatic', model: 'Mixed model', ignore: 'Ignore' },
      default: 'auto',
    }),
    whenAbsent: 'ignore',
  },
  heritability: optionalNumber({
    label: 'Heritability',
    help: 'Fixes it for every gene in the mixed model. Left empty, each gene’s own is estimated.',
    whenEmpty: 'estimated',
    range: { min: 0, max: 0.99 },
  }),
  fillCalls: {
    ...choiceSetting({
      label: 'Missing calls in joint fits',
      help: 'With the mean, a proxy that has the missing calls looks like a second effect.',
      choices: { linked: 'From variants in LD', mean: 'The mean' },
      default: 'linked',
    }),
    whenAbsent: 'mean',
  },
  transform: choiceSetting({
    label: 'Transform',
    help: 'Rank-normal makes each gene normal, so that outliers and skewed counts give no false hits.',
    choices: { 'rank-normal': 'Rank-normal', none: 'None' },
    default: 'rank-normal',
  }),
  measuredScale: choiceSetting({
    label: 'Scale of effects',
    help: 'Effects are also given on the measured scale. Automatic takes log2 of counts and other linear values, and leaves others as given.',
    choices: { auto: 'Automatic', log2: 'log2', given: 'As given' },
    default: 'auto',
  }),
  logOffset: optionalNumber({
    label: 'Offset for zeros',
    help: 'Added before taking log2. Left empty: nothing without zeros, 1 for counts, and else a small value from the data.',
    whenEmpty: 'automatic',
    range: { min: 0, max: 1e9 },
  }),
  minCarriers: numberSetting({
    label: 'Minimum carriers',
    help: 'A variant needs this many samples outside its commonest genotype.',
    default: 3,
    range: { min: 1, max: 100_000, whole: true },
  }),
  maxMissing: numberSetting({
    label: 'Maximum share missing',
    help: 'A variant or gene may lack at most this share of its values.',
    default: 0.2,
    range: { min: 0, max: 1 },
  }),
  maxFloor: {
    ...numberSetting({
      label: 'Maximum share at the minimum',
      help: 'A gene’s minimum, such as a count of zero, may cover at most this share of the samples.',
      default: 0.8,
      range: { min: 0.1, max: 1 },
    }),
    whenAbsent: '1',
  },
  ...VARIANT_FILTERS,
  genes: listSetting({
    label: 'Only these genes',
    names: 'features',
    whenEmpty: 'all',
    help: 'Keep only the genes with these IDs or symbols.',
  }),
  variants: listSetting({
    label: 'Only these variants',
    names: 'features',
    whenEmpty: 'all',
    help: 'Keep only the variants with these IDs.',
  }),
  subset,
  dropSamples: listSetting({
    label: 'Samples left out',
    names: 'samples',
    whenEmpty: 'none',
    help: 'Leave out the samples with these names.',
  }),
  ignoreCovariates: listSetting({ label: 'Covariates left out', help: 'Do not adjust for these covariates.' }),
  adjustFor: listSetting({
    label: 'Covariates added',
    help: 'Also adjust for these, which are not used unasked: dates, IDs, the columns of a table of traits, and what came inside a cross or with the genotypes.',
  }),
  ignoreTraits: listSetting({ label: 'Traits left out', help: 'Do not take these columns of the table as traits.' }),
  addTraits: listSetting({
    label: 'Traits added',
    help: 'Also take these columns as traits, although they look like IDs or part of the design, or hold two categories.',
  }),
  dropIncomplete: {
    ...switchSetting({
      label: 'Leave out incomplete samples',
      help: 'Go ahead even if more than a tenth of the samples lack a covariate. Those samples are left out.',
    }),
    whenAbsent: 'true',
  },
  categorical: listSetting({
    label: 'Categorical covariates',
    help: 'Treat these covariates as categories although they are written as numbers, such as a batch.',
  }),
  expressionPcs: numberSetting({
    label: 'Expression PCs',
    help: 'Adjust for this many leading components of expression, which absorb hidden batches.',
    default: 0,
    range: { min: 0, max: 100, whole: true },
  }),
  genotypePcs: numberSetting({
    label: 'Genotype PCs',
    help: 'Adjust for this many leading components of the genotypes, which absorb ancestry.',
    default: 0,
    range: { min: 0, max: 100, whole: true },
  }),
  cisDistance,
  shuffle: optionalNumber({
    label: 'Shuffle',
    help: 'Shuffle the samples with this seed, to see what chance gives.',
    range: SEED_RANGE,
  }),
  ...READ_SETTINGS,
  ...JOIN_SETTINGS,
};

/** What every analysis takes. */
export const ANALYSIS_SETTINGS = {
  scope: optional<Scope>({
    label: 'Variants tested',
    help: 'The variants that a gene is tested against: all, its chromosome, or a window such as 1Mb on each side.',
    placeholder: 'all|chromosome|BASES',
    parse(text) {
      const word = text.trim().toLowerCase();
      if (word === 'all' || word === 'chromosome') return word;
      if (Number.isNaN(parseBases(text))) throw rejection('all, chromosome, or bases such as 1000000 or 1Mb', text);
      return parseBases(text);
    },
    format: String,
  }),
  seed: numberSetting({
    label: 'Seed',
    help: 'Fixes every random draw. One seed gives one result, on any machine.',
    default: 1,
    range: SEED_RANGE,
  }),
};

export const FDR_SETTING = numberSetting({
  label: 'False discovery rate (q)',
  help: 'The share of the eGenes, the genes called as having an eQTL, that may be chance. It sets every gene’s threshold.',
  default: 0.05,
  range: { min: 1e-12, max: 1 },
  stops: [1e-6, 1e-5, 1e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 0.25],
});

export type JoinSettings = Values<typeof JOIN_SETTINGS>;
export type StudySettings = Values<typeof STUDY_SETTINGS>;
