import { type TextFormat, previewOf } from './format';
import { withMissingCodes } from './missing-codes';
import { HEADINGS } from './table/headings';
import { findLayout } from './table/layout';
import { readMatrix } from './table/matrix';
import { valuesFrom } from './table/matrix-columns';

const HEADER = /^#?\s*(chr|chrom|chromosome)\s+(chrom)?start\s+(chrom)?end\s+\S+\s/i;
const NOT_SAMPLES = /^(score|thickStart|thickEnd|itemRgb|block.*)$/i;

/** FastQTL's and tensorQTL's `#chr start end id samples…`, or QTLtools', with a group and a strand before the samples. */
export const phenotypeBed: TextFormat = {
  name: 'Phenotype BED',
  recognises({ lines }) {
    const names = lines[0].trim().split(/\s+/).slice(4);
    return (
      HEADER.test(lines[0]) &&
      names.filter((name) => ![NOT_SAMPLES, ...Object.values(HEADINGS)].some((heading) => heading.test(name))).length >=
        3
    );
  },
  roles: () => ['expression', 'genotypes'],
  preview: previewOf,
  async read(file, { role, notes }) {
    const layout = findLayout(file.grid());
    const hasStrand = layout.head.length > 0 && layout.head.every(({ cells }) => cells[5] === '+' || cells[5] === '-');
    const matrix = await readMatrix(layout, notes, {
      ...valuesFrom(layout, hasStrand ? 6 : 4),
      id: 3,
      chromosome: 0,
      start: 1,
      end: 2,
      zeroBased: true,
    });
    return role === 'genotypes' ? { genotypes: [withMissingCodes(matrix, notes)] } : { expression: [matrix] };
  },
};
