// A file that a quantifier writes for each sample. The sample goes by the file's name.
import type { Matrix, Note } from '../contents';
import { MatrixBuilder } from '../matrix-builder';
import type { Row } from './grid';
import { nameFrom, type TableLayout } from './layout';
import { numbersUnder, SUMMARY_ROW } from './matrix';
import { isTextColumn } from './matrix-columns';
import { looksNumeric } from './numbers';

/** The first headings that each program writes, and the one that is read. */
const HEADED = [
  { starts: 'Name,Length,EffectiveLength,TPM', read: 'NumReads' },
  { starts: 'target_id,length,eff_length', read: 'est_counts' },
  { starts: 'gene_id,transcript_id(s),length', read: 'expected_count' },
  { starts: 'transcript_id,gene_id,length', read: 'expected_count' },
];
const COUNT_HEADING = /^((raw[_. ]?|read[_. ]?)?counts?|reads|tpm|[rf]pkm)$/i;
/** STAR's library is stranded if one strand has this share of the two strands' reads. */
const STRANDED = 0.8;

export interface OneSample {
  columns: number[];
  hasHeader: boolean;
}

/** HTSeq's two columns, STAR's four, or those of salmon, kallisto or RSEM. */
export function oneSampleIn({ header: { cells: names }, head }: TableLayout): OneSample | undefined {
  const headed = HEADED.find(({ starts, read }) => names.join().startsWith(starts) && names.includes(read));
  if (headed) return { columns: [names.indexOf(headed.read)], hasHeader: true };
  if (names[0] === 'N_unmapped' && names.length === 4) return { columns: [1, 2, 3], hasHeader: false };
  const isPlain = names.length === 2 && head.length > 0 && !isTextColumn(head, 1) && isTextColumn(head, 0);
  return isPlain && (looksNumeric(names[1]) || COUNT_HEADING.test(names[1]))
    ? { columns: [1], hasHeader: !looksNumeric(names[1]) }
    : undefined;
}

export async function readOneSample(
  layout: TableLayout,
  { columns, hasHeader }: OneSample,
  notes: Note[],
): Promise<Matrix> {
  const source = layout.grid.name;
  const reading = numbersUnder(layout, Int32Array.from(columns));
  const rows: [string, number[]][] = [];
  const add = ({ cells, line }: Row): void => {
    const id = nameFrom(cells[0], source, line);
    if (!SUMMARY_ROW.test(id)) {
      rows.push([id, columns.map((column) => reading.read(cells[column], line, `column ${column + 1}`))]);
    }
  };
  if (!hasHeader) add(layout.header);
  await layout.each(add);

  const [, forward = 0, reverse = 0] = columns.map((_, k) => rows.reduce((total, [, counts]) => total + counts[k], 0));
  const chosen = Math.max(forward, reverse) > STRANDED * (forward + reverse) ? 1 + Number(reverse > forward) : 0;
  if (chosen > 0) {
    notes.push({ source, text: `The library is stranded, so the counts of column ${columns[chosen] + 1} are read.` });
  }
  const builder = new MatrixBuilder(source, [source], () => 1);
  for (const [id, counts] of rows) builder.add(id, Float64Array.of(counts[chosen]));
  return reading.finish(builder.finish(), notes);
}
