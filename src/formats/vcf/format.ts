import { valuesFor } from '../../base/setting';
import { inOrder, type OpenTask } from '../../base/work';
import type { TextFormat } from '../format';
import { READ_SETTINGS } from '../settings';
import { fileError } from '../source';
import { BlockReader, recordsTask, type BlockPart } from './blocks';
import { byteBlocks } from './bytes';
import { FIXED_COLUMNS } from './line';

export const vcf: TextFormat = {
  name: 'VCF',
  recognises: ({ lines }) =>
    /^##fileformat=VCF/i.test(lines[0]) || lines.some((line) => line.startsWith('#CHROM\tPOS\tID\tREF\tALT\tQUAL')),
  roles: () => ['genotypes'],
  preview({ lines }) {
    const rows = lines.filter((line) => line !== '' && !line.startsWith('##')).map((line) => line.split('\t', 16));
    return rows.map((cells) => [...cells.slice(0, 5), ...cells.slice(FIXED_COLUMNS - 1)]);
  },
  async read({ text }, { settings, notes, workers }) {
    const reader = new BlockReader(text, settings);
    const readSettings = valuesFor(READ_SETTINGS, settings);
    let parser: OpenTask<Uint8Array, BlockPart | Uint8Array> | undefined;
    const parts = inOrder(byteBlocks(text), workers, async (block) => {
      // `holds` and the sieve must see every variant, in order.
      if (!reader.records || settings.holds || settings.sieve) return reader.read(block);
      parser ??= workers.open(recordsTask, { samples: reader.records.samples.length, settings: readSettings });
      return parser.work(block);
    });
    for await (const part of parts) {
      if (part instanceof Uint8Array) reader.read(part);
      else if (part) reader.addPart(part);
    }
    parser?.close();
    const { records } = reader;
    if (!records) throw fileError(text.name, 'this VCF has no #CHROM line and no records, so it holds no genotypes.');
    return { genotypes: [records.finish(notes)] };
  },
};
