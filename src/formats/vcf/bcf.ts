// BCF 2.2, as section 6 of the VCF 4.3 specification gives it.
import { thousands } from '../../base/words';
import { ByteReader, unsignedAt } from '../byte-reader';
import type { BinaryFormat } from '../format';
import { LIMITS } from '../limits';
import { fileError } from '../source';
import { BinaryFields, Cursor } from './bcf-values';
import { samplesIn } from './blocks';
import { decode } from './bytes';
import { Records, type FixedColumns } from './records';

const MAGIC = 'BCF\x02';
/** The magic, a minor version, and the length of the header's text. */
const PREAMBLE_BYTES = 9;
/** Byte offsets in a record, after its two lengths. */
const AT = { chromosome: 0, position: 4, infos: 16, alleles: 18, samples: 20, fields: 23, id: 24 };

/** Records name these by number: in order of first mention, unless an IDX says otherwise. */
function dictionary(lines: string[], kind: RegExp, names: string[]): string[] {
  const known = new Set(names);
  for (const line of lines.filter((text) => kind.test(text))) {
    const [id, index] = [/[<,]ID=([^,>]*)/.exec(line)?.[1], /,IDX=(\d{1,7})>$/.exec(line)?.[1]];
    if (id === undefined || known.has(id)) continue;
    known.add(id);
    names[index === undefined ? names.length : Number(index)] = id;
  }
  return names;
}

function fixedColumns(cursor: Cursor, contigs: string[], names: string[]): FixedColumns {
  const { view } = cursor;
  const chromosome = contigs[view.getInt32(AT.chromosome, true)];
  cursor.at = AT.id;
  const id = cursor.text();
  const [reference, ...alternatives] = Array.from({ length: view.getUint16(AT.alleles, true) }, () => cursor.text());
  if (chromosome === undefined || reference === undefined) throw new RangeError('Not a BCF record.');
  const filters = cursor.vector();
  let info = '';
  for (let left = alternatives[0]?.startsWith('<') ? view.getUint16(AT.infos, true) : 0; left > 0; left--) {
    const [name, values] = [names[cursor.integer()], cursor.vector()];
    if (values.count > 0) info += `;${name}=${cursor.valueIn(values, 0)}`;
  }
  const isFiltered = filters.count > 0 && cursor.valueIn(filters, 0) !== 0;
  return { chromosome, start: view.getUint32(AT.position, true) + 1, id, reference, alternatives, isFiltered, info };
}

export const bcf: BinaryFormat = {
  name: 'BCF',
  magics: [MAGIC],
  roles: () => ['genotypes'],
  preview: () => [],
  async read({ text }, { settings, notes }) {
    let number = 0;
    const damaged = (): Error =>
      fileError(
        text.name,
        `is cut short or damaged, ${number > 0 ? `at record ${thousands(number)}` : 'in its header'}. Copy or write it again.`,
      );
    const reader = new ByteReader(text.bytes(), damaged);
    const take = (count: number): Promise<Uint8Array> =>
      count <= LIMITS.lineBytes ? reader.take(count) : Promise.reject(damaged());
    const header = await take(unsignedAt(await take(PREAMBLE_BYTES), MAGIC.length + 1, 4));
    const lines = decode(header)
      .replace(/\n?\0*$/, '')
      .split('\n');
    if (!lines.at(-1)?.startsWith('#CHROM')) throw damaged();
    const samples = samplesIn(lines[lines.length - 1], text.name, lines.length);
    const [contigs, names] = [
      dictionary(lines, /^##contig=/, []),
      dictionary(lines, /^##(FILTER|INFO|FORMAT)=/, ['PASS']),
    ];
    const records = new Records(text, samples, settings);
    const fields = new BinaryFields(samples.length);
    while (!(await reader.isAtEnd())) {
      number++;
      const lengths = await take(8);
      const shared = unsignedAt(lengths, 0, 4);
      const bytes = await take(shared + unsignedAt(lengths, 4, 4));
      if (unsignedAt(bytes, AT.samples, 3) !== samples.length) throw damaged();
      try {
        const cursor = new Cursor(bytes);
        const fixed = fixedColumns(cursor, contigs, names);
        cursor.at = shared;
        records.add(fixed, fields.moveTo(cursor, bytes[AT.fields], names));
      } catch (error) {
        throw error instanceof RangeError ? damaged() : error;
      }
    }
    return { genotypes: [records.finish(notes)] };
  },
};
