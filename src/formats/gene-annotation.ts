import { addPosition, emptyPositions } from './contents';
import { counted, quoted } from '../base/words';
import type { TextFormat } from './format';
import { fileError, lineError } from './source';
import { copyOf } from './text/copy';
import { eachLine } from './text/lines';

const RECORD = /^[^\t]+\t[^\t]*\t[^\t]+\t\d+\t\d+\t[^\t]*\t[-+.?]\t[012.]\t/;
/** Each key as GTF writes it, `key "value"`, or as GFF3 does, `key=value`. */
const [GENE_ID, ID, GENE_NAME, NAME] = ['gene_id', 'ID', 'gene_name', 'Name'].map(
  (key) => new RegExp(`(?:^|;)\\s*${key}(?: +"([^"]*)"|[ =]([^;]*))`),
);

function attribute(attributes: string, key: RegExp): string | undefined {
  const [, quotedValue, plain] = key.exec(attributes) ?? [];
  return (
    quotedValue ??
    plain?.trim().replace(/%([0-7][\da-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
  );
}

const records = (lines: string[]): string[] =>
  lines.filter((line) => line.trim() !== '' && !/^(#|track |browser )/.test(line));

/** GTF and GFF3. A gene spans all the records that name it, so a file of exons alone will do. */
export const geneAnnotation: TextFormat = {
  name: 'GTF or GFF3',
  recognises: ({ lines }) => lines[0].startsWith('##gff-version') || RECORD.test(records(lines)[0] ?? ''),
  roles: () => ['genePositions'],
  preview: ({ lines }) => records(lines).map((line) => line.split('\t')),
  async read({ text }) {
    const positions = emptyPositions(text.name);
    const rowOf = new Map<string, number>();
    let inSequences = false;
    await eachLine(text, (record, line) => {
      inSequences ||= record.startsWith('##FASTA');
      if (inSequences || records([record]).length === 0) return;
      const cells = record.split('\t');
      if (cells.length < 9) {
        throw lineError(
          text.name,
          line,
          `the record has ${counted(cells.length, 'column')}, where GTF and GFF3 have 9 with tabs between.`,
        );
      }
      const [chromosome, , type, from, to, , , , attributes] = cells;
      const notPosition = [from, to].find((cell) => !/^\d{1,15}$/.test(cell));
      if (notPosition !== undefined) throw lineError(text.name, line, `${quoted(notPosition)} is not a position.`);

      const isGene = type.endsWith('gene');
      const id =
        attribute(attributes, GENE_ID) ?? (isGene ? attribute(attributes, ID)?.replace(/^gene[:-]/, '') : undefined);
      if (!id) return;
      const row = rowOf.get(`${chromosome}\t${id}`);
      if (row === undefined) {
        rowOf.set(copyOf(`${chromosome}\t${id}`), positions.ids.length);
        addPosition(positions, copyOf(id), copyOf(chromosome), Number(from), Number(to));
        positions.symbols.push(
          copyOf(attribute(attributes, GENE_NAME) ?? (isGene ? attribute(attributes, NAME) : undefined) ?? ''),
        );
      } else {
        positions.starts[row] = Math.min(positions.starts[row], Number(from));
        positions.ends[row] = Math.max(positions.ends[row], Number(to));
      }
    });
    if (positions.ids.length === 0) {
      throw fileError(text.name, 'has no genes: no record is of the type gene, or has a gene_id.');
    }
    return { genePositions: [positions] };
  },
};
