import { quoted, someOf, thousands } from '../../base/words';
import { baseName } from '../files/companion';
import { addPosition, emptyPositions, strandFrom, type Positions } from '../contents';
import { LIMITS } from '../limits';
import { fileError } from '../files/source';
import { copyOf } from '../text/copy';
import type { Row } from './grid';
import { HEADINGS, STRAND_HEADING } from './headings';
import { hasMoreRowsThan, nameFrom, symbolFrom, type TableLayout } from './layout';
import { idColumn, isTextColumn } from './matrix-columns';
import { isMissing, looksNumeric, wholeNumber } from './numbers';
import { mapNumberReader, placeReader, unitIn, type Unit } from './places';

export interface PositionColumns {
  id: number;
  chromosome: number;
  start: number;
  end: number;
  symbol: number;
  /** A genetic map beside the positions in bases. */
  centimorgans: number;
  hasHeader: boolean;
  /** BED counts its starts from 0. */
  zeroBased: boolean;
  /** Whether the header or the values say plainly that these are positions. */
  evident: boolean;
}

const CHROMOSOME = /^(chr\S+|\d{1,2}|[XYZW]|MT?|[IVX]+|\d[LR])$/i;
/** No chromosome has this many Mb or cM. */
export const LONGEST_MAP = 3000;
const IN_CENTIMORGANS = /cm\)?$/i;

function mostly(rows: Row[], column: number, test: (cell: string) => boolean): boolean {
  const given = rows.map(({ cells }) => cells[column]?.trim() ?? '').filter((cell) => !isMissing(cell));
  return given.length > 0 && given.filter(test).length >= 0.7 * given.length;
}

/** By the header's names where they are the usual ones, and else by order. */
export function positionColumns(layout: TableLayout): PositionColumns | undefined {
  const { header, head } = layout;
  const names = header.cells;
  const named = (heading: RegExp): number => names.findIndex((name) => heading.test(name));
  const rows = head.length > 0 ? head : [header];
  const numeric = (column: number): boolean => mostly(rows, column, looksNumeric);
  const chromosomal = (column: number): boolean => mostly(rows, column, (cell) => CHROMOSOME.test(cell));
  const first = idColumn(layout);

  let [chromosome, start, end] = [HEADINGS.chromosome, HEADINGS.start, HEADINGS.end].map(named);
  const inBases = names.findIndex((name) => HEADINGS.start.test(name) && !IN_CENTIMORGANS.test(name));
  if (inBases >= 0) start = inBases;
  const byName = chromosome >= 0 && start >= 0;
  const isMap = !byName && chromosomal(0) && isTextColumn(rows, 1) && !chromosomal(1) && numeric(3);
  const isBed =
    (byName
      ? chromosome === 0 && start === 1 && /^#|chromStart/.test(names[0] + names[1])
      : chromosomal(0) && !chromosomal(1)) &&
    numeric(1) &&
    numeric(2) &&
    names.length > 3;
  if (!byName) {
    [chromosome, start] = isMap ? [0, 3] : isBed ? [0, 1] : [first + 1, first + 2];
    // A fourth column is an end only if it is the size of a position, unlike a strand or a frequency.
    const isEnd = mostly(rows, start + 1, (cell) => wholeNumber(cell) > 2);
    end = !isMap && isEnd ? start + 1 : -1;
    if (!numeric(start)) return undefined;
  }

  const free = [...names.keys()].filter((column) => column >= first && ![chromosome, start, end].includes(column));
  const id = free.find((column) => HEADINGS.id.test(names[column])) ?? free[0];
  if (id === undefined) return undefined;
  const symbol =
    free.find((column) => column !== id && HEADINGS.symbol.test(names[column])) ?? unnamedSymbol(rows, free, id, names);
  const evident = byName || (chromosomal(chromosome) && mostly(rows, start, (cell) => wholeNumber(cell) >= 1000));
  return {
    id,
    chromosome,
    start,
    end: end < 0 ? start : end,
    symbol,
    centimorgans: isMap
      ? 2
      : names.findIndex((name, column) => column !== start && HEADINGS.start.test(name) && IN_CENTIMORGANS.test(name)),
    hasHeader: !looksNumeric(names[start]),
    zeroBased: isBed && end >= 0,
    evident,
  };
}

/** The one spare column, if it holds short words that seldom repeat. */
function unnamedSymbol(rows: Row[], free: number[], id: number, names: string[]): number {
  const spare = free.filter((column) => column !== id && !HEADINGS.other.test(names[column]));
  if (
    spare.length !== 1 ||
    !mostly(rows, spare[0], (cell) => /^[A-Za-z]\S{1,19}$/.test(cell) && !/^[ACGT/]+$/.test(cell))
  ) {
    return -1;
  }
  return 2 * new Set(rows.map(({ cells }) => cells[spare[0]])).size > rows.length ? spare[0] : -1;
}

/** R/qtl and R/qtl2 head every map `pos`, and say in the file's name or in a comment whether it is in Mb or cM. */
function unitOfMap({ grid, header, head }: TableLayout, { start }: PositionColumns): Unit | undefined {
  if (head.some(({ cells }) => !(parseFloat(cells[start]) <= LONGEST_MAP) && !isMissing(cells[start]))) {
    return undefined;
  }
  const words = [
    baseName(grid.name),
    ...grid.head.filter(({ line }) => line < header.line).map(({ cells }) => cells.join(' ')),
  ].join(' ');
  if (/pmap|physical map|\bMbp?\b/i.test(words)) return 'Mb';
  const isTidy = /_map\.csv/.test(words) && header.cells.join() === ',chr,pos';
  return isTidy || /gmap|genetic map|\bcM\b/i.test(words) ? 'cM' : undefined;
}

/** Genes whose short positions have more decimals than any genetic map are placed to the base, in megabases. */
export function areInMegabases(layout: TableLayout): boolean {
  const columns = positionColumns(layout);
  if (!columns || unitIn(layout.header.cells[columns.start]) || unitOfMap(layout, columns)) return false;
  const cells = layout.head.map((row) => row.cells[columns.start].trim()).filter((cell) => !isMissing(cell));
  return (
    cells.every((cell) => Number(cell) <= LONGEST_MAP) &&
    2 * cells.filter((cell) => /\.\d{5}/.test(cell)).length > cells.length
  );
}

/** `given` is the unit for a table whose heading names none. */
export async function readPositions(layout: TableLayout, given?: Unit): Promise<Positions> {
  const { grid, header } = layout;
  const source = grid.name;
  const columns = positionColumns(layout);
  if (!columns) {
    throw fileError(
      source,
      `positions need the columns id, chr and pos, or id, chr, start and end. It starts with ${someOf(header.cells, 4)}.`,
    );
  }
  const unit = unitIn(header.cells[columns.start]) ?? given ?? unitOfMap(layout, columns);
  const positions = emptyPositions(source, unit === 'cM' ? unit : 'bp');
  const positionIn = placeReader(layout, columns.start, unit);
  const centimorgansIn = mapNumberReader(layout, columns.centimorgans);
  const centimorgans: number[] = [];
  const named = header.cells.findIndex((name) => STRAND_HEADING.test(name));
  // BED has the strand in its sixth column.
  const strand = named < 0 && columns.zeroBased && /^[-+]$/.test((layout.head[0] ?? header).cells[5] ?? '') ? 5 : named;
  if (strand >= 0) positions.strands = [];

  const tooMany = (): Error =>
    fileError(source, `has more than the limit of ${thousands(LIMITS.rows)} positions. Keep only those of the study.`);
  if (await hasMoreRowsThan(layout, LIMITS.rows)) throw tooMany();

  const add = ({ cells, line }: Row): void => {
    if (positions.ids.length === LIMITS.rows) throw tooMany();
    const [chromosome, start, end] = [cells[columns.chromosome].trim(), cells[columns.start], cells[columns.end]];
    const id = nameFrom(cells[columns.id], source, line);
    if (
      isMissing(chromosome) ||
      isMissing(start) ||
      (chromosome === '0' && start.trim() === '0') ||
      (!unit && /^-\d+$/.test(start.trim()))
    ) {
      addPosition(positions, id, '', NaN, NaN);
    } else {
      const from = positionIn(start, line) + Number(columns.zeroBased);
      addPosition(positions, id, copyOf(chromosome), from, isMissing(end) ? from : positionIn(end, line));
    }
    if (columns.centimorgans >= 0) centimorgans.push(centimorgansIn(cells[columns.centimorgans]) ?? NaN);
    positions.strands?.push(strandFrom(cells[strand]));
    if (columns.symbol >= 0) positions.symbols.push(symbolFrom(cells[columns.symbol]));
  };

  if (!columns.hasHeader) add(header);
  await layout.each(add);
  if (positions.ids.length === 0) throw fileError(source, 'has a header but no positions.');
  if (!positions.ids.some(Boolean)) {
    throw fileError(
      source,
      `its column ${quoted(header.cells[columns.id])} is empty. Give each position its ID there.`,
    );
  }
  if (unit === 'cM') positions.centimorgans = positions.starts;
  // A column of zeros stands in for a map that was never made.
  else if (centimorgans.some(Boolean)) positions.centimorgans = centimorgans;
  return positions;
}
