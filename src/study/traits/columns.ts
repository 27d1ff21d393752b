// A lab's table of traits also has IDs, dates, comments and the design of the experiment. This tells them apart.
import { counted, quoted, someOf } from '../../base/words';
import type { Note } from '../../formats/contents';
import { levelsOf } from '../covariates/adjustment';
import { covariateFrom, isNumber, type SheetColumn } from '../covariates/join';
import { isDate, isIdentifier } from '../covariates/labels';
import type { Covariate } from '../load/dataset';

const SEX = /^(sex|gender)$/i;
/** Whole headings of things that were arranged or noted, and not measured. */
const OF_THE_DESIGN =
  /^(sex|gender|age|batch|pgm|cage|litter|family|generation|cohort|plate|block|rep(licate)?|year|site|treatment|diet|group|(cross.?)?direction|pc\d+|notes?|comments?)([_. ]?\(?(id|no\.?|number|d|days|wks?|weeks|months|years)\)?)?$/i;
const AFFECTED = /^(yes|y|true|case|affected|present|positive|dead|\+)$/i;

/** Among measurements, a word such as "died" or "<LOD" is a gap. */
function withoutWords(source: string, { name, cells }: SheetColumn, notes: Note[]): string[] {
  const given = cells.filter((cell) => cell !== '' && cell !== '-');
  const words = given.filter((cell) => !isNumber(cell));
  if (words.length === 0 || 2 * words.length >= given.length) return cells;
  notes.push({
    source,
    text: `In ${quoted(name)}, ${counted(words.length, 'value is', 'values are')} not a number, and taken as missing: ${someOf([...new Set(words)])}.`,
  });
  return cells.map((cell) => (isNumber(cell) ? cell : ''));
}

function usualRole(column: Covariate): NonNullable<Covariate['asTrait']> {
  const levels = levelsOf(column);
  if (!column.numeric && levels.length !== 2) return 'never';
  const isMeasured = column.numeric || levels.some((level) => AFFECTED.test(level));
  return isMeasured && !OF_THE_DESIGN.test(column.name) && !isDate(column) && !isIdentifier(column) ? 'usual' : 'asked';
}

/** Any column can be a covariate, but only sex is one unasked. */
export function traitColumn(source: string, column: SheetColumn, samples: string[], notes: Note[]): Covariate {
  const own: Note[] = [];
  const read = covariateFrom(source, column.name, withoutWords(source, column, own), samples, own);
  const [asTrait, isSex] = [usualRole(read), SEX.test(column.name)];
  if (asTrait === 'usual' || isSex) notes.push(...own);
  return { ...read, asTrait, isOptional: !isSex };
}

/** Of two categories, the one that is counted as 1: the affected, or else the later in the alphabet. */
export function countedLevel(column: Covariate): string {
  const levels = levelsOf(column);
  return levels.find((level) => AFFECTED.test(level)) ?? levels[1];
}

/** NaN where missing. */
export function valuesOfTrait(column: Covariate): Float64Array {
  const one = column.numeric ? undefined : countedLevel(column);
  return Float64Array.from(column.cells, (cell) => (cell === '' ? NaN : Number(one ? cell === one : cell)));
}
