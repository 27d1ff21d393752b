import type { Note, Sheet } from '../../formats/contents';
import type { Covariate, SampleList } from '../load/dataset';
import { InputError } from '../../base/input-error';
import { isMissing } from '../../formats/table/numbers';
import { isNumbering } from '../load/not-genes';
import { matchOrAsk } from '../samples/ask';
import { type SampleRepair, matchSamples } from '../samples/match';
import { STUDY_SETTINGS, type JoinSettings } from '../settings';
import { bestSharedNames } from '../samples/orient';
import { refuseRepeatedSamples } from '../load/stack';
import { counted, quoted, someOf } from '../../base/words';
import { mention } from '../../base/setting';
import { isLabel } from './adjustment';
import { isDate, isIdentifier } from './labels';
import { SEX_WORD } from './sexes';

/** A column with this share of numbers, and many values, is numeric with a slip, not categorical. */
const MOSTLY = 0.8;
const MANY_VALUES = 8;
const FEW_LONE_VALUES = 3;

interface JoinedSheet {
  covariates: Covariate[];
  list: SampleList;
  repairs: SampleRepair[];
}

function turned(rows: string[][]): string[][] {
  return rows[0].map((_, column) => rows.map((row) => row[column]));
}

export function isNumber(cell: string): boolean {
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(cell);
}

/** `Male`, `male` and `male.` are one category, and so are `M` and `male` in a column of sexes. It is spelled as it first appears. */
export function mergeSpellings(cells: string[]): string[] {
  const plain = (cell: string): string => cell.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '');
  const areSexes = cells.every((cell) => cell === '' || SEX_WORD.test(plain(cell)));
  const keyOf = (cell: string): string => (areSexes ? plain(cell).slice(0, 1) : plain(cell));
  const spelling = new Map(cells.toReversed().map((cell) => [keyOf(cell), cell]));
  return cells.map((cell) => spelling.get(keyOf(cell)) ?? cell);
}

export function covariateFrom(
  source: string,
  name: string,
  written: string[],
  samples: string[],
  notes: Note[],
): Covariate {
  // A dash is a value only beside a plus, as in a receptor's status.
  const cells = written.includes('+') ? written : written.map((cell) => (cell === '-' ? '' : cell));
  const given = cells.filter(Boolean);
  const numbers = given.filter(isNumber);
  if (numbers.length < given.length) {
    if (numbers.length >= MOSTLY * given.length && new Set(numbers).size >= MANY_VALUES) {
      const at = cells.findIndex((cell) => cell !== '' && !isNumber(cell));
      throw new InputError(
        `${source}: the covariate ${quoted(name)} is numeric, but is ${quoted(cells[at])} for the sample ` +
          `${quoted(samples[at])}. Write a number there, or NA.`,
      );
    }
    const merged = mergeSpellings(cells);
    if (merged.some((cell, i) => cell !== cells[i])) {
      notes.push({
        source,
        text: `Values of ${quoted(name)} that differ only in letter case or a final stop are one category.`,
      });
    }
    const lone = merged.filter((cell) => cell !== '' && merged.indexOf(cell) === merged.lastIndexOf(cell));
    if (lone.length > 0 && lone.length <= FEW_LONE_VALUES) {
      notes.push({ source, text: `In ${quoted(name)}, one sample each has ${someOf(lone)}. Check for a slip.` });
    }
    return { name, cells: merged, numeric: false };
  }
  const negative = numbers.filter((cell) => Number(cell) < 0);
  const usesPlinkCode = negative.length > 0 && negative.every((cell) => Number(cell) === -9);
  if (usesPlinkCode) {
    notes.push({
      source,
      text: `-9 in ${quoted(name)} is read as missing, for ${counted(negative.length, 'sample')}.`,
    });
  }
  const tidy = (cell: string): string =>
    cell === '' || (usesPlinkCode && Number(cell) < 0) ? '' : String(Number(cell));
  return { name, cells: cells.map(tidy), numeric: true };
}

/** A column with a text of its own for nearly every sample cannot be adjusted for, and is reported when it is removed. */
function isDateOrId(covariate: Covariate): boolean {
  return !isLabel(covariate) && (isDate(covariate) || isIdentifier(covariate));
}

/** A sheet whose first row is a sample, as in PLINK 1's .eigenvec, gets a header. Any column before its IDs is the family. */
function withHeader({ source, rows }: Sheet, idColumn: number, samples: string[], sampleMap: string[][]): string[][] {
  const matched = (from: number): number =>
    matchSamples(samples, [...new Set(rows.slice(from).map((row) => row[idColumn]))], sampleMap).count;
  if (matched(0) <= matched(1)) return rows;
  const isDoubled = rows.every((row) => row[idColumn + 1] === row[idColumn]);
  const first = idColumn + 1 + Number(isDoubled);
  const prefix = /eigenvec/i.test(source) ? 'PC' : 'covariate ';
  return [
    rows[0].map((_, column) => (column < first ? 'FID' : `${prefix}${column - first + 1}`)),
    rows[0].map((cell) => (isMissing(cell) ? '' : cell)),
    ...rows.slice(1),
  ];
}

/** A sheet's column as it is written, with a cell for each of the study's samples. */
export interface SheetColumn {
  name: string;
  cells: string[];
  /** Whether it only tells the sheet's rows apart. */
  isNumbering: boolean;
}

/** `namings` are the study's samples as each matrix names them. */
export function alignSheet(
  sheet: Sheet,
  namings: string[][],
  sampleMap: string[][],
  settings: JoinSettings,
  notes: Note[],
): Omit<JoinedSheet, 'covariates'> & { columns: SheetColumn[]; samples: string[] } {
  const { source } = sheet;
  const [header, ...body] = sheet.rows;
  // The samples run along the header, or down some column: not always the first, as in PLINK's FID IID.
  const idColumns = header
    .map((_, column) => body.map((row) => row[column]))
    .map((cells, column) => (column < 2 || 2 * new Set(cells).size > cells.length ? cells : []));
  const [naming, axis] = bestSharedNames(namings, [header.slice(1), ...idColumns], sampleMap);
  const [idColumn, samples] = [Math.max(0, axis - 1), namings[naming]];
  const columns = axis === 0 ? sheet.rows : turned(withHeader(sheet, idColumn, samples, sampleMap));
  const names = columns[idColumn].slice(1);

  const { partner, count, repairs } = matchOrAsk(samples, [...new Set(names)], sampleMap, settings, source, notes);
  if (count === 0) {
    throw new InputError(
      `${source} names none of the study's samples, which are ${someOf(samples)}. ` +
        `Its first row has ${someOf(header.slice(1))}, and its first column ${someOf(idColumns[0])}. If those are other names for the same individuals, add a sample map that pairs them.`,
    );
  }
  refuseRepeatedSamples(source, names);
  const used = new Set(partner);
  return {
    columns: columns
      .toSpliced(idColumn, 1)
      .map(([name, ...cells]) => ({
        name,
        cells: Array.from(partner, (row) => cells[row] ?? ''),
        isNumbering: /^#?[FI]ID$/.test(name) || (cells.every(isNumber) && isNumbering(name, () => cells.map(Number))),
      })),
    samples,
    repairs,
    list: { source, total: names.length, unmatched: names.filter((_, i) => !used.has(i)) },
  };
}

export function covariatesIn(source: string, columns: SheetColumn[], samples: string[], notes: Note[]): Covariate[] {
  const covariates = columns
    .filter((column) => !column.isNumbering)
    .map(({ name, cells }, i): Covariate => {
      const own: Note[] = [];
      const covariate = covariateFrom(source, name || `covariate ${i + 1}`, cells, samples, own);
      if (isDateOrId(covariate)) return { ...covariate, isOptional: true };
      notes.push(...own);
      return covariate;
    });
  const optional = covariates.filter(({ isOptional }) => isOptional).map(({ name }) => name);
  if (optional.length > 0) {
    notes.push({
      source,
      text: `Dates and IDs are adjusted for only if you tick them, or list them under ${mention(STUDY_SETTINGS, 'adjustFor')}: ${someOf(optional, 8)}.`,
    });
  }
  return covariates;
}

export function joinCovariates(...request: Parameters<typeof alignSheet>): JoinedSheet {
  const [{ source }, , , , notes] = request;
  const { columns, samples, ...aligned } = alignSheet(...request);
  return { ...aligned, covariates: covariatesIn(source, columns, samples, notes) };
}
