import { type Values, choiceSetting, listSetting } from '../base/setting';
import type { Sieve } from './sieve';

/** Changing one of these means reading the genotypes again. */
export const CALL_SETTINGS = {
  vcfField: choiceSetting({
    label: 'VCF field',
    help: 'Automatic takes a dosage (DS, HDS or GP) where there is one, and else GT, or CN.',
    choices: {
      auto: 'Automatic',
      GT: 'GT: calls',
      DS: 'DS: dosages',
      HDS: 'HDS: haplotype dosages',
      GP: 'GP: genotype probabilities',
      CN: 'CN: copy numbers',
    },
    default: 'auto',
  }),
  callCodes: listSetting({
    label: 'Codes of the calls',
    whenEmpty: 'automatic',
    help: 'For calls written as letters: one homozygote, the heterozygote and the other homozygote, such as B,H,D. Any further codes are missing calls.',
  }),
};

export const POSITION_SETTINGS = {
  positionUnit: choiceSetting({
    label: 'Unit of positions',
    help: 'For a table of variant positions whose heading names no unit. Automatic takes whole numbers as bases.',
    choices: { auto: 'Automatic', kb: 'kb', Mb: 'Mb', cM: 'cM' },
    default: 'auto',
  }),
};

export const READ_SETTINGS = { ...CALL_SETTINGS, ...POSITION_SETTINGS };

export type ReadSettings = Values<typeof READ_SETTINGS>;

export interface ReadOptions extends ReadSettings {
  sieve?: Sieve;
  /** Sees each variant of a VCF or PLINK file. One that it refuses keeps its name and place, but not its genotypes. */
  holds?: (calls: Float64Array, row: number) => boolean;
}
