import { tsv } from './studies';

/** A VCF of simulated variants. `call` may write a sample's call another way. */
export function vcfOf(variants, samples, call = (copies) => ['0/0', '0/1', '1/1'][copies] ?? './.') {
  const header = ['#CHROM', 'POS', 'ID', 'REF', 'ALT', 'QUAL', 'FILTER', 'INFO', 'FORMAT', ...samples];
  const records = variants.map(({ id, values, place }) => [
    place.chromosome,
    place.start,
    id,
    ...'A G . . . GT'.split(' '),
    ...Array.from(values, (copies) => call(copies)),
  ]);
  return `##fileformat=VCFv4.2\n${tsv([header, ...records])}`;
}

export const samplesOf = (matrix) => matrix.slice(0, matrix.indexOf('\n')).split('\t').slice(1);
