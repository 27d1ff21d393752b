// Traits are paired with the genotypes on their own, so an individual needs no expression to be mapped.
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted } from '../../base/words';
import type { Matrix, Sheet } from '../../formats/contents';
import { indices, indicesWhere, pick } from '../../numerics/arrays/indices';
import { packRows } from '../../numerics/matrices/packed-rows';
import { MOST_SHARE_LOST } from '../covariates/cost';
import { alignSheet } from '../covariates/join';
import type { Covariate, SampleList } from '../load/dataset';
import { byNames, covariatesFrom, type Joining, type Phenotypes } from '../load/pair';
import { rePaired } from '../samples/repair';
import { STUDY_SETTINGS } from '../settings';
import { traitColumn } from './columns';

/** These are made from the expression, and could absorb a trait's locus. */
const HIDDEN_FACTOR = /^(inferredcov|peer|sv|expression.?pc)[_. ]?\d+$/i;

/** Has no values. It only offers the names that the genotypes' samples may go by. */
export function standInFor({ source, rows }: Sheet): Matrix {
  const otherSampleNames = rows[0].map((_, column) => rows.slice(1).map((cells) => cells[column]));
  return { source, ids: [], samples: rows[0].slice(1), otherSampleNames, values: packRows(0, []) };
}

export function withoutExpression(): Phenotypes {
  const [expression, none] = [{ source: '', ids: [], samples: [], values: packRows(0, []) }, new Int32Array(0)];
  return { expression, inExpression: none, inGenotypes: none, byName: none, samples: [], covariates: [], lists: [] };
}

/** The same column of two tables is one, if they agree. */
function addColumn(columns: Covariate[], column: Covariate, source: string): void {
  const earlier = columns.find(({ name }) => name === column.name);
  if (!earlier) return void columns.push(column);
  const differ = earlier.cells.some((cell, i) => cell && column.cells[i] && cell !== column.cells[i]);
  if (differ && [earlier, column].some(({ asTrait, isOptional }) => asTrait === 'usual' || !isOptional)) {
    throw new InputError(
      `${source} has a second column named ${quoted(column.name)}, with other values than the first. Remove or rename one.`,
    );
  }
  if (earlier.numeric === column.numeric) earlier.cells = earlier.cells.map((cell, i) => cell || column.cells[i]);
}

/** A covariate that is in use keeps its place. One that merely came with a matrix gives way to the table's. */
function withColumns(covariates: Covariate[], columns: Covariate[], chosen: Int32Array): Covariate[] {
  const namesake = ({ name }: Covariate, among: Covariate[]): Covariate | undefined =>
    among.find((other) => other.name.toLowerCase() === name.toLowerCase());
  const kept = covariates.filter((covariate) => !covariate.isOptional || !namesake(covariate, columns));
  const added = columns.filter((column) => !namesake(column, kept));
  const flagged = kept.map((covariate) => {
    const { asTrait } = namesake(covariate, columns) ?? {};
    return asTrait ? { ...covariate, asTrait } : covariate;
  });
  return [...flagged, ...added.map((column) => ({ ...column, cells: pick(column.cells, chosen) }))];
}

/** The study's covariates for the individuals with traits. `inExpression` gives each one's number among those with expression. */
function covariatesOfTraits(own: Covariate[], ofExpression: Covariate[], inExpression: number[]): Covariate[] {
  const others = ofExpression
    .filter(({ name }) => !own.some((known) => known.name === name))
    .map((covariate) => ({ ...covariate, cells: inExpression.map((sample) => covariate.cells[sample] ?? '') }));
  const without = indicesWhere(inExpression.length, (i) => inExpression[i] < 0);
  const isAssay = ({ cells }: Covariate): boolean =>
    without.length > MOST_SHARE_LOST * cells.length && without.every((i) => cells[i] === '');
  return [...own, ...others].map((covariate) =>
    isAssay(covariate) || HIDDEN_FACTOR.test(covariate.name) ? { ...covariate, isOfExpression: true } : covariate,
  );
}

/** Adding traits must not cost the expression any sample, so there a sex with gaps is adjusted for only if asked. */
function besideExpression(columns: Covariate[], { byName }: Phenotypes, { contents, notes }: Joining): Covariate[] {
  return columns.map((column) => {
    const gaps = byName.filter((sample) => column.cells[sample] === '').length;
    if (column.isOptional || gaps === 0) return column;
    notes.push({
      source: contents.traitTables[0].source,
      text: `${quoted(column.name)} is missing for ${counted(gaps, 'sample')} with expression, so the expression is adjusted for it only if it is listed under ${mention(STUDY_SETTINGS, 'adjustFor')}.`,
    });
    return { ...column, isOptional: true };
  });
}

/** The individuals that a table of traits names. One that has expression too goes by the same name there. */
export type JoinedTraits = Pick<Phenotypes, 'samples' | 'byName' | 'inGenotypes' | 'covariates' | 'lists'>;

/** Also gives the covariates of the individuals with expression, which the tables add to. */
export function joinTraits(
  genotypes: Matrix,
  phenotypes: Phenotypes,
  joining: Joining,
): { traits: JoinedTraits; covariates: Covariate[] } {
  const { contents, settings, sampleMap, notes, repairs } = joining;
  const [names, partners] = [[...genotypes.samples], indices(genotypes.samples.length)];
  phenotypes.byName.forEach((column, i) => {
    [names[column], partners[column]] = [phenotypes.samples[i], phenotypes.inGenotypes[i]];
  });
  const [columns, lists]: [Covariate[], SampleList[]] = [[], []];
  for (const sheet of contents.traitTables) {
    const aligned = alignSheet(sheet, [genotypes.samples, names], sampleMap, settings, notes);
    aligned.columns.forEach((column, i) => {
      const named = { ...column, name: column.name || `trait ${i + 1}` };
      if (!column.isNumbering) addColumn(columns, traitColumn(sheet.source, named, names, notes), sheet.source);
    });
    lists.push(aligned.list);
    repairs.push(...aligned.repairs);
  }
  const byName = indicesWhere(names.length, (i) => columns.some(({ cells }) => cells[i] !== '')).sort(byNames(names));
  const samples = pick(names, byName);
  const hasExpression = phenotypes.samples.length > 0;
  const inGenotypes = hasExpression ? byName.map((i) => partners[i]) : rePaired(byName, samples, settings.pairSamples);
  const ofSheets = covariatesFrom(
    contents.covariates.filter(({ context }) => context === undefined),
    [[genotypes, inGenotypes]],
    [samples, pick(genotypes.samples, byName)],
    // With expression, these sheets have been reported on already.
    hasExpression ? { ...joining, notes: [], repairs: [] } : joining,
  );
  const inExpression = Array.from(byName, (column) => phenotypes.byName.indexOf(column));
  const known = hasExpression
    ? covariatesOfTraits(ofSheets.covariates, phenotypes.covariates, inExpression)
    : ofSheets.covariates;
  return {
    traits: {
      samples,
      byName,
      inGenotypes,
      covariates: withColumns(known, columns, byName),
      lists: hasExpression ? lists : [...lists, ...ofSheets.lists],
    },
    covariates: hasExpression
      ? withColumns(phenotypes.covariates, besideExpression(columns, phenotypes, joining), phenotypes.byName)
      : [],
  };
}
