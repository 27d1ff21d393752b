// Filters that let a large file be held in part: see sieve.ts.
import { chromosomeName } from './chromosomes';
import { numberSetting, optional, parseBases, rejection } from '../../base/setting';

export interface Region {
  chromosome: string;
  start: number;
  end: number;
}

const WHOLE_CHROMOSOME = { start: 0, end: Number.MAX_SAFE_INTEGER };

export const VARIANT_FILTERS = {
  region: optional<Region>({
    label: 'Region',
    names: 'features',
    whenEmpty: 'everywhere',
    help: 'Keep only the variants here, such as 22 or 22:20Mb-30Mb. A large file is then held only in part.',
    placeholder: 'CHR[:FROM-TO]',
    parse(text) {
      const [, name, from, to] = /^([^:\s]+)(?::(.+)[-–](.+))?$/.exec(text.trim()) ?? [];
      const span = from ? { start: parseBases(from), end: parseBases(to) } : WHOLE_CHROMOSOME;
      if (!name || !(span.start <= span.end)) {
        throw rejection('a chromosome, or a range such as 22:20000000-30000000', text);
      }
      return { chromosome: chromosomeName(name), ...span };
    },
    format: ({ chromosome, start, end }) =>
      end === WHOLE_CHROMOSOME.end ? chromosome : `${chromosome}:${start}-${end}`,
  }),
  minFrequency: numberSetting({
    label: 'Minimum allele frequency',
    help: 'Keep only the variants whose rarer allele is at least this common among the samples analysed.',
    default: 0,
    range: { min: 0, max: 0.5 },
  }),
};

/** `chromosome` is a name from `chromosomeName`. */
export function overlaps(region: Region, chromosome: string, start: number, end: number): boolean {
  return chromosome === region.chromosome && end >= region.start && start <= region.end;
}
