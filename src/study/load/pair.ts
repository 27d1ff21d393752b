// Pairs the samples of some expression with those of the genotypes, and gives them their covariates.
import { InputError } from '../../base/input-error';
import { counted, quoted } from '../../base/words';
import { codingOf, describeCoding } from '../../formats/variants/coding';
import type { Matrix, Note, Sheet, StudyContents } from '../../formats/contents';
import { indices, indicesWhere, pick } from '../../numerics/arrays/indices';
import type { Context } from '../contexts/context';
import { covariateFrom, joinCovariates } from '../covariates/join';
import { withGroups } from '../expression/groups';
import { joinExpression } from '../expression/join';
import { matchOrAsk } from '../samples/ask';
import { asInR, type SampleMatch, type SampleRepair } from '../samples/match';
import { bestSharedNames, sampleAxes, withSampleAxis } from '../samples/orient';
import { explainUnmatched, refuseRepeatsInMap } from '../samples/unmatched';
import type { JoinSettings } from '../settings';
import type { Covariate, SampleList } from './dataset';
import { refuseHeadless, withoutNumbering } from './not-genes';
import { refuseRepeatedSamples } from './stack';

const ROWS_JUDGED = 200;
const MOST_COPIES = 50;

/** What every step of joining needs. Notes and repairs are added to as it goes. */
export interface Joining {
  contents: StudyContents;
  settings: JoinSettings;
  sampleMap: string[][];
  notes: Note[];
  repairs: SampleRepair[];
}

/** Turns each matrix so that its columns are the samples it shares with `other`. */
export function orientAgainst(
  matrices: Matrix[],
  kind: 'genotypes' | 'expression',
  other: Matrix,
  { sampleMap, notes }: Joining,
): Matrix[] {
  return matrices.map((matrix) => {
    const [axis] = bestSharedNames(sampleAxes(matrix), sampleAxes(other), sampleMap);
    const turned = withSampleAxis(matrix, axis);
    const text =
      turned.samples === matrix.ids
        ? 'The samples are in rows.'
        : `The samples match by their other names, such as ${quoted(turned.samples[0])}.`;
    if (axis > 0) notes.push({ source: matrix.source, text });
    refuseRepeatedSamples(turned.source, turned.samples);
    if (turned.samples === matrix.ids) refuseHeadless(turned);
    return kind === 'expression' ? withoutNumbering(turned, notes) : turned;
  });
}

function pairByPosition(genotypes: Matrix, expression: Matrix): SampleMatch {
  const count = expression.samples.length;
  if (genotypes.samples.length !== count) {
    throw new InputError(
      `Samples cannot be paired by position: ${genotypes.source} has ${counted(genotypes.samples.length, 'sample')} ` +
        `and ${expression.source} has ${count}.`,
    );
  }
  const repairs = expression.samples
    .map((name, i) => ({ reason: 'position', names: [name, genotypes.samples[i]] as [string, string] }))
    .filter(({ names }) => names[0] !== names[1]);
  return { partner: indices(count), count, repairs };
}

export function sampleListOf({ source, samples }: Matrix, used: Int32Array): SampleList {
  const matched = new Set(used);
  return { source, total: samples.length, unmatched: samples.filter((_, i) => !matched.has(i)) };
}

function refuseRepeatedCovariates(sheets: { covariates: Covariate[]; list: SampleList }[]): void {
  const sources = new Map<string, string>();
  for (const { covariates, list } of sheets) {
    for (const { name } of covariates) {
      const earlier = sources.get(name);
      if (earlier !== undefined) {
        const where = earlier === list.source ? earlier : `${earlier} and ${list.source}`;
        throw new InputError(`The covariate ${quoted(name)} is given twice, in ${where}. Remove or rename one.`);
      }
      sources.set(name, list.source);
    }
  }
}

/** Expression in at most three whole values, with genotypes that are neither dosages nor copy numbers. */
function refuseSwapped(genotypes: Matrix, expression: Matrix): void {
  const [calls, values] = [genotypes, expression].map((matrix) =>
    codingOf({
      values: matrix.values,
      rows: indices(Math.min(ROWS_JUDGED, matrix.ids.length)),
      columns: indices(matrix.samples.length),
    }),
  );
  const areMeasurements = calls.most - calls.least > (calls.isWhole ? MOST_COPIES : 2.01);
  if (!areMeasurements || !values.isWhole || !(values.most - values.least <= 2)) return;
  throw new InputError(
    `${genotypes.source} and ${expression.source} seem to be swapped: the genotypes run from ${calls.least} to ${calls.most}, and the expression holds only ${describeCoding(values)}. Give each the other's role.`,
  );
}

/** The order of some samples' names. Samples go in it, so that no result depends on the order of a file's columns. */
export function byNames(names: string[]): (a: number, b: number) => number {
  const keys = names.map(asInR);
  const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
  return (a, b) => compare(keys[a], keys[b]) || compare(names[a], names[b]);
}

export interface Paired {
  expression: Matrix;
  /** The columns of the samples that are in both matrices, in the order of their names. */
  inExpression: Int32Array;
  inGenotypes: Int32Array;
}

/** The individuals of a study, with all that was measured in them. */
export interface Phenotypes extends Paired {
  samples: string[];
  /** Their columns in the genotypes, before any were re-paired. */
  byName: Int32Array;
  covariates: Covariate[];
  lists: SampleList[];
  /** With these, `expression` only describes the genes. */
  contexts?: Context[];
}

export function pairExpression(matrices: Matrix[], genotypes: Matrix, joining: Joining): Paired {
  const { contents, settings, sampleMap, notes } = joining;
  const stacked = joinExpression(orientAgainst(matrices, 'expression', genotypes, joining), notes);
  refuseSwapped(genotypes, stacked);
  const expression = withGroups(stacked, contents.phenotypeGroups, settings, notes);
  if (!settings.matchByPosition) refuseRepeatsInMap(contents, genotypes, expression);
  const match = settings.matchByPosition
    ? pairByPosition(genotypes, expression)
    : matchOrAsk(
        expression.samples,
        genotypes.samples,
        sampleMap,
        settings,
        `${expression.source} and ${genotypes.source}`,
        notes,
      );
  explainUnmatched(contents, genotypes, expression, match, notes);
  const { partner, repairs } = match;
  joining.repairs.push(...repairs);
  const inExpression = indicesWhere(partner.length, (i) => partner[i] >= 0).sort(byNames(expression.samples));
  return { expression, inExpression, inGenotypes: inExpression.map((i) => partner[i]) };
}

/**
 * The covariates in these sheets, and those that came inside these matrices, whose `columns` are the samples'. `namings`
 * are the samples as each matrix names them.
 */
export function covariatesFrom(
  given: Sheet[],
  matrices: [matrix: Matrix, columns: Int32Array][],
  namings: string[][],
  { settings, sampleMap, notes, repairs }: Joining,
): { covariates: Covariate[]; lists: SampleList[] } {
  const sheets = given.map((sheet) => joinCovariates(sheet, namings, sampleMap, settings, notes));
  refuseRepeatedCovariates(sheets);
  repairs.push(...sheets.flatMap((sheet) => sheet.repairs));
  const covariates = sheets.flatMap((sheet) => sheet.covariates);
  // A sheet's covariate takes the place of one that came with a matrix.
  for (const [{ source, traits = [] }, columns] of matrices) {
    for (const { name, cells, isOptional } of traits) {
      if (covariates.some((known) => known.name.toLowerCase() === name.toLowerCase())) continue;
      covariates.push({
        ...covariateFrom(source, name, pick(cells, columns), namings[0], isOptional ? [] : notes),
        isOptional,
      });
    }
  }
  return { covariates, lists: sheets.map((sheet) => sheet.list) };
}
