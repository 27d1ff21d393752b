import { addPosition, emptyPositions, type Matrix, type Note } from '../../formats/contents';

const CHROMOSOME = String.raw`(\d{1,2}|[XYZW]|MT?)`;
const ALLELES = String.raw`[:_-]([ACGTN]+)[:_/-]([ACGTN]+)`;
/** GTEx's chr1_100_A_G_b38, PLINK's 1:100:A:G, and TASSEL's S1_100. A bare 1_100 could be anything. */
const SPELLINGS = [
  new RegExp(String.raw`^(?:chr)?${CHROMOSOME}[:_-](\d{1,10})${ALLELES}(?:[:_]\w+)?$`, 'i'),
  new RegExp(String.raw`^(?:chr)?${CHROMOSOME}:(\d{1,10})(?:\W.*)?$`, 'i'),
  new RegExp(String.raw`^(?:chr|S)${CHROMOSOME}_(\d{3,10})$`, 'i'),
];

/** Genotypes with no positions of their own take those that most of their IDs spell out. */
export function withSpelledPlaces(matrix: Matrix, notes: Note[]): Matrix {
  const { source, ids, alleles } = matrix;
  if (matrix.positions?.chromosomes.some(Boolean)) return matrix;
  const positions = emptyPositions(source);
  const otherAlleles = ids.map((id, row) => {
    const [, chromosome = '', position, ...spelled] = SPELLINGS.find((spelling) => spelling.test(id))?.exec(id) ?? [];
    const start = Number(position);
    addPosition(positions, id, chromosome, start, start + (spelled.at(0)?.length ?? 1) - 1);
    const counted = spelled.indexOf(alleles?.[row] ?? '');
    return matrix.otherAlleles?.[row] || (counted < 0 ? '' : spelled[1 - counted]);
  });
  if (2 * positions.chromosomes.filter(Boolean).length <= ids.length) return matrix;
  notes.push({ source, text: 'The variants’ positions are read from their IDs.' });
  return { ...matrix, positions, otherAlleles };
}
