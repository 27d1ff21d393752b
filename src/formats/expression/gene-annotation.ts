import { addPosition, emptyPositions, strandFrom, type Positions } from '../contents';
import { counted, quoted } from '../../base/words';
import type { TextFormat } from '../format';
import { fileError, lineError } from '../files/source';
import { copyOf } from '../text/copy';
import { eachLine } from '../text/lines';

const RECORD = /^[^\t]+\t[^\t]*\t[^\t]+\t\d+\t\d+\t[^\t]*\t[-+.?]\t[012.]\t/;
/** Each key as GTF writes it, `key "value"`, or as GFF3 does, `key=value`. */
const [GENE_ID, TRANSCRIPT_ID, ID, GENE_NAME, NAME, CHROMOSOME, PARENT] = [
  'gene_id',
  'transcript_id',
  'ID',
  'gene_name',
  'Name',
  'chromosome',
  'Parent',
].map((key) => new RegExp(`(?:^|;)\\s*${key}(?: +"([^"]*)"|[ =]([^;]*))`));

function attribute(attributes: string, key: RegExp): string | undefined {
  const [, quotedValue, plain] = key.exec(attributes) ?? [];
  return (
    quotedValue ??
    plain?.trim().replace(/%([0-7][\da-f])/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
  );
}

const records = (lines: string[]): string[] =>
  lines.filter((line) => line.trim() !== '' && !/^(#|track |browser )/.test(line));

/** One gene's records that lie further apart than this are copies of it: within a transcript, and between transcripts. */
const GAP = { intron: 2_500_000, transcripts: 100_000 };

interface Span {
  start: number;
  end: number;
}

/** One gene on one chromosome. */
interface Gene {
  id: string;
  chromosome: string;
  symbol: string;
  strand: number;
  spans: Span[];
  exons: Span[];
  /** That of the last span. */
  transcript?: string;
}

function addSpan(gene: Gene, transcript: string | undefined, { start, end }: Span): void {
  const last = gene.spans.at(-1);
  if (last && gene.transcript === transcript && Math.max(start - last.end, last.start - end) <= GAP.intron) {
    Object.assign(last, { start: Math.min(last.start, start), end: Math.max(last.end, end) });
  } else {
    gene.spans.push({ start, end });
    gene.transcript = transcript && copyOf(transcript);
  }
}

/** Joins the spans that are at most `gap` apart. */
function joined(spans: Span[], gap: number): Span[] {
  const whole: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = whole.at(-1);
    if (last && span.start - last.end <= gap) last.end = Math.max(last.end, span.end);
    else whole.push(span);
  }
  return whole;
}

/** GTF and GFF3. A gene spans the records that name it, so a file of exons alone will do. */
export const geneAnnotation: TextFormat = {
  name: 'GTF or GFF3',
  recognises: ({ lines }) => lines[0].startsWith('##gff-version') || RECORD.test(records(lines)[0] ?? ''),
  roles: () => ['genePositions'],
  preview: ({ lines }) => records(lines).map((line) => line.split('\t')),
  async read({ text }) {
    const genes = new Map<string, Gene>();
    // RefSeq goes by accessions, and names each chromosome in a record of its own.
    const names = new Map<string, string>();
    // In GFF3, an exon may name only its transcript, and a transcript only its gene.
    const byRecordId = new Map<string, Gene>();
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
      const [chromosome, , type, from, to, , strand, , attributes] = cells;
      const notPosition = [from, to].find((cell) => !/^\d{1,15}$/.test(cell));
      if (notPosition !== undefined) throw lineError(text.name, line, `${quoted(notPosition)} is not a position.`);

      const name = type === 'region' && attributes.includes('genome=chromosome') && attribute(attributes, CHROMOSOME);
      if (name) names.set(copyOf(chromosome), copyOf(name));
      const isGene = type.endsWith('gene');
      const id =
        attribute(attributes, GENE_ID) ?? (isGene ? attribute(attributes, ID)?.replace(/^gene[:-]/, '') : undefined);
      const span = { start: Number(from), end: Number(to) };
      const claim = (owner?: Gene): void => {
        if (type === 'exon') return void owner?.exons.push(span);
        const own =
          owner && attributes.includes('ID=') && /gene|RNA|transcript/.test(type) && attribute(attributes, ID);
        if (own) byRecordId.set(copyOf(own), owner);
      };
      if (!id) return claim(byRecordId.get(attribute(attributes, PARENT)?.split(',')[0] ?? ''));
      let gene = genes.get(`${chromosome}\t${id}`);
      if (!gene) {
        const symbol = attribute(attributes, GENE_NAME) ?? (isGene ? attribute(attributes, NAME) : undefined) ?? '';
        gene = {
          id: copyOf(id),
          chromosome: copyOf(chromosome),
          symbol: copyOf(symbol),
          strand: strandFrom(strand),
          spans: [],
          exons: [],
        };
        genes.set(copyOf(`${chromosome}\t${id}`), gene);
      }
      addSpan(gene, attribute(attributes, TRANSCRIPT_ID), span);
      claim(gene);
    });
    const positions: Positions = { ...emptyPositions(text.name), strands: [], exons: [] };
    for (const gene of genes.values()) {
      const exons = joined(gene.exons, 1).flatMap(({ start, end }) => [start, end]);
      for (const { start, end } of joined(gene.spans, GAP.transcripts)) {
        addPosition(positions, gene.id, names.get(gene.chromosome) ?? gene.chromosome, start, end);
        positions.symbols.push(gene.symbol);
        positions.strands?.push(gene.strand);
        positions.exons?.push(exons);
      }
    }
    if (positions.ids.length === 0) {
      throw fileError(text.name, 'has no genes: no record is of the type gene, or has a gene_id.');
    }
    return { genePositions: [positions] };
  },
};
