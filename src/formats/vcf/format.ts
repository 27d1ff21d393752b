import type { TextFormat } from '../format';
import { fileError, lineError } from '../source';
import { nameFrom } from '../table/layout';
import { findByte, wordsOf } from '../text/find-byte';
import { NEWLINE, decode } from '../text/lines';
import { FIXED_COLUMNS, RecordReader } from './records';

const HASH = 35;

function samplesIn(header: string, source: string, line: number): string[] {
  const columns = header.trimEnd().split('\t');
  if (columns.length === 1) {
    throw lineError(source, line, 'the #CHROM line has no tabs. A VCF needs tabs between its columns.');
  }
  if (columns.length <= FIXED_COLUMNS) {
    throw fileError(source, 'this VCF lists sites but no samples, so it holds no genotypes.');
  }
  return columns.slice(FIXED_COLUMNS).map((name) => nameFrom(name, source, line));
}

export const vcf: TextFormat = {
  name: 'VCF',
  recognises: ({ lines }) =>
    /^##fileformat=VCF/i.test(lines[0]) || lines.some((line) => line.startsWith('#CHROM\tPOS\tID\tREF\tALT\tQUAL')),
  roles: () => ['genotypes'],
  preview({ lines }) {
    const rows = lines.filter((line) => line !== '' && !line.startsWith('##')).map((line) => line.split('\t', 16));
    return rows.map((cells) => [...cells.slice(0, 5), ...cells.slice(FIXED_COLUMNS - 1)]);
  },
  async read({ text }, { settings, notes }) {
    let records: RecordReader | undefined;
    let line = 0;
    for await (const block of text.blocks()) {
      const words = wordsOf(block);
      for (let from = 0, to; from < block.length; from = to + 1) {
        to = findByte(block, words, NEWLINE, from);
        line++;
        if (from === to || (block[from] === HASH && block[from + 1] === HASH)) continue;
        if (records && block[from] !== HASH) {
          records.read(block, words, from, to, line);
          continue;
        }
        const header = decode(block.subarray(from, to));
        if (header.startsWith('##')) continue;
        if (records) {
          throw lineError(
            text.name,
            line,
            'a second header starts here. Join VCF files with "bcftools concat", or add them as separate files.',
          );
        }
        if (!header.startsWith('#CHROM')) {
          throw lineError(text.name, line, 'the #CHROM line, which names the samples, should come before this.');
        }
        records = new RecordReader(text, samplesIn(header, text.name, line), settings);
      }
    }
    if (!records) throw fileError(text.name, 'this VCF has no #CHROM line and no records, so it holds no genotypes.');
    return { genotypes: [records.finish(notes)] };
  },
};
