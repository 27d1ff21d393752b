import { type Positions, addPosition, emptyPositions } from '../contents';
import { quoted, someOf, thousands } from '../../base/words';
import { LIMITS } from '../limits';
import { fileError, lineError } from '../source';
import { copyOf } from '../text/copy';
import type { Row } from './grid';
import { HEADINGS } from './headings';
import { type TableLayout, nameFrom } from './layout';
import { idColumn, isTextColumn } from './matrix-columns';
import { NumberReader, isMissing, looksNumeric, wholeNumber } from './numbers';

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

export async function readPositions(layout: TableLayout): Promise<Positions> {
  const { grid, header, head } = layout;
  const source = grid.name;
  const columns = positionColumns(layout);
  if (!columns) {
    throw fileError(
      source,
      `positions need the columns id, chr and pos, or id, chr, start and end. It starts with ${someOf(header.cells, 4)}.`,
    );
  }
  const unit = /(cm|mb|kb)\)?$/i.exec(header.cells[columns.start])?.[1].toLowerCase();
  const positions = emptyPositions(source, unit === 'cm' ? 'cM' : 'bp');
  const decimals = new NumberReader(
    head.map(({ cells }) => cells[columns.start]),
    grid.delimiter,
  );
  const mapNumbers = new NumberReader(
    head.map(({ cells }) => cells[columns.centimorgans] ?? ''),
    grid.delimiter,
  );
  const centimorgans: number[] = [];
  // "12.345" may be thousands or megabases. Only a position with two separators settles it.
  const groupsThousands = head.some(({ cells }) => /[.,]\d{3}[.,]/.test(cells[columns.start]));
  const doubtful = grid.delimiter === ';' ? /^\d+[.,]\d{3}$/ : /^\d+\.\d{3}$/;

  function positionIn(cell: string, line: number): number {
    const refuse = (mend: string): never => {
      throw lineError(source, line, `${quoted(cell)} is not a position in bases. ${mend}`);
    };
    if (unit) {
      const given = decimals.read(cell) ?? refuse('Write a number there, or NA.');
      return unit === 'cm' ? given : Math.round(given * (unit === 'mb' ? 1e6 : 1e3));
    }
    if (/^\d[.,]\d\dE\+\d\d$/.test(cell.trim())) {
      refuse('A spreadsheet has rounded it: format the column as whole numbers and save again.');
    }
    if (!looksNumeric(cell)) refuse('Write a whole number there, or NA.');
    // The midpoint of two bases. No map in Mb or cM runs to four digits.
    if (/^\d{4,}[.,]5$/.test(cell.trim())) return parseInt(cell, 10);
    const given = !groupsThousands && doubtful.test(cell.trim()) ? NaN : wholeNumber(cell);
    return Number.isNaN(given) ? refuse('If the column is in Mb or cM, say so in its heading.') : given;
  }

  const add = ({ cells, line }: Row): void => {
    if (positions.ids.length === LIMITS.rows) {
      throw fileError(source, `has more than the limit of ${thousands(LIMITS.rows)} positions.`);
    }
    const [chromosome, start, end] = [cells[columns.chromosome].trim(), cells[columns.start], cells[columns.end]];
    const id = nameFrom(cells[columns.id], source, line);
    if (isMissing(chromosome) || isMissing(start) || (chromosome === '0' && start.trim() === '0')) {
      addPosition(positions, id, '', NaN, NaN);
    } else {
      const from = positionIn(start, line) + Number(columns.zeroBased);
      addPosition(positions, id, copyOf(chromosome), from, isMissing(end) ? from : positionIn(end, line));
    }
    if (columns.centimorgans >= 0) centimorgans.push(mapNumbers.read(cells[columns.centimorgans]) ?? NaN);
    if (columns.symbol >= 0) {
      positions.symbols.push(isMissing(cells[columns.symbol]) ? '' : copyOf(cells[columns.symbol].trim()));
    }
  };

  if (!columns.hasHeader) add(header);
  await layout.each(add);
  if (positions.ids.length === 0) throw fileError(source, 'has a header but no positions.');
  if (unit === 'cm') positions.centimorgans = positions.starts;
  // A column of zeros stands in for a map that was never made.
  else if (centimorgans.some(Boolean)) positions.centimorgans = centimorgans;
  return positions;
}
