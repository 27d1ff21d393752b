import type { Links } from './references';
import { quoted } from '../../base/words';
import type { Opened } from '../format';
import { lineError } from '../source';
import type { Row } from '../table/grid';
import { looksNumeric, NumberReader } from '../table/numbers';
import { eachPair, firstTwoColumns, nameIn, underHeadings, type NamedPairs } from './columns';

const END_HEADING = /^#?\s*((protein|node|gene|interactor|symbol)[_ ]?([12ab])|source|target|from|to|regulator|tf)$/i;
/** STRING's programming interface, and its table of actions. */
const PREFERRED_NAME = /^preferredName_[AB]$/;
const STRING_END = /^(stringId|item_id)_[ab]$/i;
const SCORE_HEADING = /^(combined[_ ])?score$|^weight$|^confidence$/i;
/** STRING's downloads score links up to this, and its web exports up to 1. */
const STRING_SCALE = 1000;

export function headedLinks(file: Opened): NamedPairs | undefined {
  return [PREFERRED_NAME, END_HEADING, STRING_END]
    .map((heading) => underHeadings(file, [heading, heading]))
    .find(Boolean);
}

/** A matrix may have columns headed gene1 and gene2 too, so they must come first and hold names. */
export function isPlainlyLinks(file: Opened): boolean {
  const table = headedLinks(file);
  if (table && PREFERRED_NAME.test(table.layout.header.cells[table.columns[0]])) return true;
  return table?.columns[1] === 1 && !table.layout.head.some(({ cells }) => looksNumeric(cells[1]));
}

export async function readLinks(file: Opened): Promise<Links> {
  const source = file.source.name;
  const found = headedLinks(file) ?? firstTwoColumns(file);
  const { header, head, grid } = found.layout;
  const named = header.cells.findLastIndex((cell) => SCORE_HEADING.test(cell));
  const table = { ...found, hasHeader: found.hasHeader || named >= 2 };
  const score = table.hasHeader ? named : header.cells.length > 2 ? 2 : -1;
  if (!table.hasHeader && header.cells.length > 3) {
    throw lineError(
      source,
      header.line,
      'an edge list has two names in each row, and perhaps a score. With more columns, head them gene1, gene2 and score.',
    );
  }

  const numbers = new NumberReader(
    head.map(({ cells }) => cells[score] ?? ''),
    grid.delimiter,
  );
  const numberOf = new Map<string, number>();
  function numberIn(row: Row, column: number): number {
    // Names repeat by the million, so each is tidied only when first met.
    const name = numberOf.has(row.cells[column]) ? row.cells[column] : nameIn(source, row, column);
    if (!numberOf.has(name)) numberOf.set(name, numberOf.size);
    return numberOf.get(name) ?? -1;
  }
  const [from, to, scores]: number[][] = [[], [], []];
  await eachPair(table, (row) => {
    from.push(numberIn(row, table.columns[0]));
    to.push(numberIn(row, table.columns[1]));
    const value = score < 0 ? 1 : (numbers.read(row.cells[score]) ?? NaN);
    if (!(value >= 0 && value <= STRING_SCALE)) {
      throw lineError(source, row.line, `${quoted(row.cells[score])} is not a score from 0 to 1, or to 1000.`);
    }
    scores.push(value);
  });
  const scale = scores.some((value) => value > 1) ? STRING_SCALE : 1;
  return {
    names: [...numberOf.keys()],
    from: new Int32Array(from),
    to: new Int32Array(to),
    scores: new Float32Array(scores.map((value) => value / scale)),
  };
}
