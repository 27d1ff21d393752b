import { type Opened, type TextFormat, previewOf } from '../format';
import { withMissingCodes } from '../table/missing-codes';
import type { Row } from '../table/grid';
import { GROUP_HEADING, HEADINGS, shapeOf } from '../table/headings';
import { findLayout, layoutUnder, type TableLayout } from '../table/layout';
import { readMatrix } from '../table/matrix';
import { isTextColumn, valuesFrom } from '../table/matrix-columns';
import { isMissing, wholeNumber } from '../table/numbers';

const FIRST_HEADING = /^"?#?\s*(chr|chrom|chromosome|seqnames?)"?[\s,;]/i;
const NOT_SAMPLES = [/^(score|thickStart|thickEnd|itemRgb|block.*)$/i, ...Object.values(HEADINGS)];
const FEWEST_SAMPLES = 3;
const [ID, GROUP, STRAND] = [3, 4, 5];

const isStrand = (cell = ''): boolean => /^[-+.]$/.test(cell);

/** The header, with the names of the group and the strand put in where every row has those and it does not. */
function completedHeader([header, ...others]: Row[]): Row | undefined {
  const rows = others.filter(({ cells }) => cells.length > 1);
  const names = header.cells;
  const lacks = (count: number, strand: number): boolean =>
    rows.length > 0 && rows.every(({ cells }) => cells.length === names.length + count && isStrand(cells[strand]));
  const adding = (column: number, ...added: string[]): Row => ({
    ...header,
    cells: names.toSpliced(column, 0, ...added),
  });
  if (lacks(2, STRAND)) return adding(GROUP, 'gid', 'strand');
  if (lacks(1, STRAND) && /^(gid|group.*)$/i.test(names[GROUP])) return adding(STRAND, 'strand');
  if (lacks(1, STRAND) && /^strand$/i.test(names[GROUP])) return adding(GROUP, 'gid');
  return lacks(1, GROUP) ? adding(GROUP, 'strand') : undefined;
}

function layoutOf(file: Opened): TableLayout {
  const grid = file.grid();
  const header = grid.head.length > 0 ? completedHeader(grid.head) : undefined;
  return header ? layoutUnder(grid, header) : findLayout(grid);
}

/** QTLtools has a group and a strand after the ID, and other programs may add a symbol or a length. */
function firstSample(names: string[], head: Row[]): number {
  const hasStrand =
    head.length > 0 &&
    head.every(({ cells }) => isStrand(cells[STRAND])) &&
    shapeOf(names[STRAND]) !== shapeOf(names[STRAND + 1]);
  let first = hasStrand ? STRAND + 1 : ID + 1;
  const isAnnotation = (column: number): boolean =>
    NOT_SAMPLES.some((heading) => heading.test(names[column])) ||
    (isTextColumn(head, column) && shapeOf(names[column]) !== shapeOf(names.at(-1)));
  while (first < names.length && isAnnotation(first)) first++;
  return first;
}

/** Its own programs go by the order of the first four columns, whatever their headings. */
function isPhenotypeBed(file: Opened): boolean {
  if (!FIRST_HEADING.test(file.lines[0])) return false;
  const {
    header: { cells: names },
    head,
  } = layoutOf(file);
  const isPlace = (cell: string): boolean => isMissing(cell) || wholeNumber(cell) >= 0;
  const isId = isTextColumn(head, ID) || /id$|name|gene/i.test(names[ID] ?? '');
  const isHeadedBed = /start$/i.test(names[1]) && /end$/i.test(names[2] ?? '');
  return (
    (isHeadedBed || (names[0].startsWith('#') && head.every(({ cells }) => cells.slice(1, ID).every(isPlace)))) &&
    isId &&
    names.length - firstSample(names, head) >= FEWEST_SAMPLES
  );
}

/** FastQTL's and tensorQTL's `#chr start end id samples…`, or QTLtools'. */
export const phenotypeBed: TextFormat = {
  name: 'Phenotype BED',
  recognises: isPhenotypeBed,
  roles: () => ['expression', 'genotypes'],
  preview: previewOf,
  async read(file, { role, notes }) {
    const layout = layoutOf(file);
    const names = layout.header.cells;
    const first = firstSample(names, layout.head);
    const symbol = names.slice(0, first).findIndex((name, column) => column > ID && HEADINGS.symbol.test(name));
    const hasStrand = first > STRAND && layout.head.every(({ cells }) => isStrand(cells[STRAND]));
    const hasGroup = first > GROUP && GROUP_HEADING.test(names[GROUP]);
    const matrix = await readMatrix(layout, notes, {
      ...valuesFrom(layout, first),
      id: ID,
      symbol,
      chromosome: 0,
      start: 1,
      end: 2,
      strand: hasStrand ? STRAND : undefined,
      group: hasGroup && role === 'expression' ? GROUP : undefined,
      zeroBased: true,
    });
    return role === 'genotypes' ? { genotypes: [withMissingCodes(matrix, notes)] } : { expression: [matrix] };
  },
};
