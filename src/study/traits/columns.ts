// A lab's table of traits also has IDs, dates, comments and the design of the experiment. This tells them apart.
import { greatest, max, rollups } from 'd3';
import { counted, quoted, someOf } from '../../base/words';
import type { Note } from '../../formats/contents';
import { levelsOf } from '../covariates/adjustment';
import { covariateFrom, isNumber, mergeSpellings, type SheetColumn } from '../covariates/join';
import { isDate, isIdentifier } from '../covariates/labels';
import { isSex } from '../covariates/sexes';
import type { Covariate } from '../load/dataset';

/** Whole headings of things that were arranged or noted, and not measured. */
const OF_THE_DESIGN =
  /^(age|batch|pgm|cage|litter|family|generation|cohort|plate|block|rep(licate)?|year|site|treatment|diet|group|(cross.?)?direction|pc\d+|notes?|comments?)([_. ]?\(?(id|no\.?|number|d|days|wks?|weeks|months|years)\)?)?$/i;
const AFFECTED = /^(yes|y|true|case|affected|present|positive|dead|\+)$/i;
const UNAFFECTED = /^(no|n|false|control|ctrl|unaffected|normal|healthy|well|absent|negative|alive|-)$/i;
const WITH_UNIT = /^([-+]?\d+\.?\d*)\s*([\p{L}%µ°][\p{L}%µ°/²³]*)$/u;
const MISSING_CODES = [-99, -999, -9999, 999, 9999];
/** A code is this many times as large as any measurement, unless it is the only negative number. */
const CODE_OVER_VALUES = 5;
const LEAST_SHARE_IN_TWO_CATEGORIES = 0.95;

/** "89.9 mg/dl" is a number, if the column has no other unit. */
function withoutUnit(cells: string[]): string[] {
  const matches = cells.map((cell) => WITH_UNIT.exec(cell));
  const units = new Set(matches.flatMap((match) => match?.[2].toLowerCase() ?? []));
  return units.size === 1 ? cells.map((cell, i) => matches[i]?.[1] ?? cell) : cells;
}

function isMeasurement(given: string[]): (cell: string) => boolean {
  const numbers = given.filter(isNumber).map(Number);
  if (2 * numbers.length > given.length) {
    const others = numbers.filter((value) => !MISSING_CODES.includes(value));
    const [largest, hasNegatives] = [max(others, Math.abs) ?? Infinity, others.some((value) => value < 0)];
    const codes = MISSING_CODES.filter(
      (code) => (code < 0 && !hasNegatives) || Math.abs(code) > CODE_OVER_VALUES * largest,
    );
    return (cell) => isNumber(cell) && !codes.includes(Number(cell));
  }
  const commonest = rollups(
    given,
    ({ length }) => length,
    (cell) => cell,
  )
    .sort((a, b) => b[1] - a[1])
    .slice(0, 2);
  const [words, count] = [commonest.map(([word]) => word), commonest.reduce((sum, [, own]) => sum + own, 0)];
  const isStatus = words.some((word) => AFFECTED.test(word) || UNAFFECTED.test(word));
  return (cell) => !isStatus || count < LEAST_SHARE_IN_TWO_CATEGORIES * given.length || words.includes(cell);
}

/** Among measurements, a word such as "died", or a code such as -999, is a gap. */
function measurementsIn(source: string, { name, cells: written }: SheetColumn, notes: Note[]): string[] {
  const cells = mergeSpellings(withoutUnit(written));
  const given = cells.filter((cell) => cell !== '' && (cell !== '-' || cells.includes('+')));
  const isKept = isMeasurement(given);
  const others = given.filter((cell) => !isKept(cell));
  if (others.length === 0) return cells;
  const text = `In ${quoted(name)}, ${counted(others.length, 'value is', 'values are')} taken as missing: ${someOf([...new Set(others)])}.`;
  notes.push({ source, text });
  return cells.map((cell) => (isKept(cell) ? cell : ''));
}

function usualRole(column: Covariate): NonNullable<Covariate['asTrait']> {
  const levels = levelsOf(column);
  if (!column.numeric && levels.length !== 2) return 'never';
  const isMeasured = column.numeric || levels.some((level) => AFFECTED.test(level) || UNAFFECTED.test(level));
  const isOfRecord = isSex(column) || OF_THE_DESIGN.test(column.name) || isDate(column) || isIdentifier(column);
  return isMeasured && !isOfRecord ? 'usual' : 'asked';
}

/** Of two categories, the one that is counted as 1: the affected, or else the later in the alphabet. */
export function countedLevel(column: Covariate): string {
  const rank = (level: string): number => Number(AFFECTED.test(level)) - Number(UNAFFECTED.test(level));
  return greatest(levelsOf(column).reverse(), rank) ?? '';
}

/** Any column can be a covariate, but only sex is one unasked. */
export function traitColumn(source: string, column: SheetColumn, samples: string[], notes: Note[]): Covariate {
  const own: Note[] = [];
  const read = covariateFrom(source, column.name, measurementsIn(source, column, own), samples, own);
  const asTrait = usualRole(read);
  if (asTrait === 'usual' || isSex(read)) notes.push(...own);
  return { ...read, asTrait, isOptional: !isSex(read) };
}

/** NaN where missing. */
export function valuesOfTrait(column: Covariate): Float64Array {
  const one = column.numeric ? undefined : countedLevel(column);
  return Float64Array.from(column.cells, (cell) => (cell === '' ? NaN : Number(one ? cell === one : cell)));
}
