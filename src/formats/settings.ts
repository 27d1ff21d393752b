import { type Values, choiceSetting } from '../base/setting';
import { VARIANT_FILTERS } from './variant-filters';

/** What a genotype reader needs to know. Changing one of these means reading the file again. */
export const READ_SETTINGS = {
  vcfField: choiceSetting({
    label: 'VCF field',
    help: 'Automatic takes GT, and DS or CN where a record has no usable GT.',
    choices: { auto: 'Automatic', GT: 'GT: calls', DS: 'DS: dosages', CN: 'CN: copy numbers' },
    default: 'auto',
  }),
  ...VARIANT_FILTERS,
};

export type ReadSettings = Values<typeof READ_SETTINGS>;

export interface ReadOptions extends ReadSettings {
  /** Sees each variant of a VCF or PLINK file. One that it refuses keeps its name and place, but not its genotypes. */
  holds?: (calls: Float64Array, row: number) => boolean;
}
