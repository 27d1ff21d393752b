import { quoted } from '../../base/words';

const MISSING = new Set(['', 'na', 'nan', '.', 'null', '#n/a', 'n/a', '<na>', '#nv']);

/** Spaces or apostrophes between groups of three digits. */
const SPACED_GROUPS = /(?<=\d)[\s'’](?=\d{3}(\D|$))/g;
const WRITTEN_WITH = {
  '.': /^[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i,
  ',': /^[-+]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[-+]?\d+)?$/i,
};

const SPACE = 32;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const NINE = 57;

/** Up to this many digits make an exact integer, and so a correctly rounded decimal. */
export const EXACT_DIGITS = 15;
export const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

type DecimalMark = keyof typeof WRITTEN_WITH;

export function isMissing(cell: string): boolean {
  // A dash with spaces round it is how a spreadsheet's accounting format writes zero.
  return cell === '-' || MISSING.has(cell.trim().toLowerCase());
}

function tidy(cell: string): string {
  return cell.trim().replace('−', '-').replace(SPACED_GROUPS, '');
}

/** The decimal marks under which a cell is a number: both for "12" and for "1,234". */
function marksFor(text: string): DecimalMark[] {
  return (['.', ','] as const).filter((mark) => WRITTEN_WITH[mark].test(text));
}

export function looksNumeric(cell: string): boolean {
  return marksFor(tidy(cell)).length > 0;
}

/** Reads the numbers of one file, whose decimal mark it learns from the file itself. */
export class NumberReader {
  /** How many cells were a lone dash. */
  dashes = 0;
  private mark: DecimalMark | undefined;
  private readonly pointByDefault: boolean;

  /** `sample` is some of the file's number cells. */
  constructor(sample: string[], delimiter: string) {
    const texts = sample.slice(0, 20_000).map(tidy).filter(looksNumeric);
    const telling = texts.map(marksFor).filter((marks) => marks.length === 1);
    if (telling.length > 0) {
      this.mark = 2 * telling.filter(([mark]) => mark === ',').length > telling.length ? ',' : '.';
    } else if (texts.some((text) => text.includes('.')) && delimiter !== ';') {
      this.mark = '.';
    } else if (texts.length > 0 && texts.every((text) => text.includes(',')) && delimiter === ';') {
      this.mark = ',';
    }
    this.pointByDefault = delimiter !== ';';
  }

  /** NaN for a missing value, and undefined for a cell that cannot be read: see `problemWith`. */
  read(cell: string): number | undefined {
    if (this.mark === '.' || !/[.,]/.test(cell)) {
      const value = +cell;
      // Unary plus also takes blanks, hexadecimals and "Infinity", which must go the long way.
      if (
        Number.isFinite(value) &&
        cell.charCodeAt(0) > SPACE &&
        cell.charCodeAt(0) <= NINE &&
        !(cell.charCodeAt(1) > NINE)
      ) {
        return value;
      }
    }
    if (cell === '-') this.dashes++;
    if (isMissing(cell)) return NaN;
    const text = tidy(cell);
    const marks = marksFor(text);
    if (marks.length === 1) this.mark ??= marks[0];
    const plain = !/[.,]/.test(text) || (this.pointByDefault && !text.includes(','));
    const mark = this.mark ?? (plain ? '.' : undefined);
    if (!mark || !marks.includes(mark)) return undefined;
    const value = Number(mark === '.' ? text.replaceAll(',', '') : text.replaceAll('.', '').replace(',', '.'));
    return Number.isFinite(value) ? value : undefined;
  }

  /**
   * Fills `out` from the cells of text[from..to), without making a string of each, if there are just that many
   * and all can be read. `text[to]` is a newline.
   */
  readAll(text: string, from: number, to: number, delimiter: number, out: Float64Array): boolean {
    let at = from;
    for (let i = 0; i < out.length; i++, at++) {
      if (at > to) return false;
      const start = at;
      let code = text.charCodeAt(at);
      const isNegative = code === MINUS;
      if (isNegative) code = text.charCodeAt(++at);
      let whole = 0;
      let digits = 0;
      let point = -1;
      for (; ; code = text.charCodeAt(++at)) {
        if (code >= ZERO && code <= NINE) {
          whole = 10 * whole + (code - ZERO);
          digits++;
        } else if (code === POINT && point < 0 && this.mark === '.') point = digits;
        else break;
      }
      if ((code === delimiter || at === to) && digits > 0 && digits <= EXACT_DIGITS) {
        const size = point < 0 ? whole : whole / POWERS_OF_TEN[digits - point];
        out[i] = isNegative ? -size : size;
        continue;
      }
      while (at < to && text.charCodeAt(at) !== delimiter) at++;
      const value = this.read(text.slice(start, at));
      if (value === undefined) return false;
      out[i] = value;
    }
    return at === to + 1;
  }

  problemWith(cell: string): string {
    const marks = marksFor(tidy(cell));
    if (marks.length === 2 && /[.,]/.test(cell)) {
      return `${quoted(cell)} could be a decimal or a whole number in thousands. Save the file with decimal points and no thousands separators.`;
    }
    if (marks.length === 1 && marks[0] !== this.mark) {
      return `${quoted(cell)} has another decimal mark than the rest of the file. Use one throughout.`;
    }
    const infinite = /^[-+]?inf/i.test(cell.trim()) ? ' An infinity usually comes from the logarithm of 0.' : '';
    return `${quoted(cell)} is not a number. Write a number there, or NA for a missing value.${infinite}`;
  }
}

/** A position: whole, perhaps with thousands separators or an exponent. NaN if it is not one. */
export function wholeNumber(cell: string): number {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  const text = tidy(cell);
  const plain = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(text) ? text.replace(/[.,]/g, '') : text.replace(',', '.');
  // The midpoint of two bases is rounded down. No map in Mb or cM runs to four digits.
  const value = WRITTEN_WITH['.'].test(plain) ? Number(plain.replace(/(?<=\d{4})\.50*$/, '')) : NaN;
  return Number.isSafeInteger(value) && value >= 0 ? value : NaN;
}
