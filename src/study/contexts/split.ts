// Cuts one matrix, whose columns are samples, into a matrix for each context, whose columns are individuals.
import { group } from 'd3';
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, quoted, someOf } from '../../base/words';
import type { Matrix, Note, Sheet, StudyContents } from '../../formats/contents';
import type { SampleAttribute } from '../../formats/variants/people';
import { indices, pick } from '../../numerics/arrays/indices';
import { mapRows } from '../../numerics/matrices/row-operations';
import { alignSheet, covariatesIn, mergeSpellings } from '../covariates/join';
import { joinExpression } from '../expression/join';
import { kindOfCounts } from '../expression/recognise-counts';
import type { Covariate } from '../load/dataset';
import { refuseRepeatedSamples } from '../load/stack';
import type { SampleRepair } from '../samples/match';
import { bestSharedNames, sampleAxes, withSampleAxis } from '../samples/orient';
import { JOIN_SETTINGS, type JoinSettings } from '../settings';
import { labelsInNames, type SampleLabels } from './labels';

export function isSplit({ contextsBy, individualsBy, contextsInNames }: JoinSettings): boolean {
  return contextsInNames || (contextsBy ?? individualsBy) !== null;
}

/** A sheet's headings, and its columns, whichever way it is turned. */
function linesOf({ rows }: Sheet): string[][] {
  return [rows[0], ...rows[0].map((_, column) => rows.map((row) => row[column]))];
}

function sheetWith(sheets: Sheet[], key: 'contextsBy' | 'individualsBy', heading: string): Sheet {
  const found = sheets.find(({ rows }) => rows[0].includes(heading) || rows.some(([first]) => first === heading));
  if (found) return found;
  const known = sheets.flatMap(({ rows }) => rows[0]);
  throw new InputError(
    `No sample sheet has a column named ${quoted(heading)}, which ${mention(JOIN_SETTINGS, key)} asks for. ` +
      (known.length > 0 ? `The columns are ${someOf(known, 8)}.` : 'Add the sheet as covariates.'),
  );
}

/** One matrix of all the samples, which are its columns. `namings` are lists that may name them. */
function samplesMatrix(matrices: Matrix[], namings: string[][], notes: Note[]): Matrix {
  const turned = matrices.map((matrix) => withSampleAxis(matrix, bestSharedNames(sampleAxes(matrix), namings, [])[0]));
  for (const { source, samples } of turned) refuseRepeatedSamples(source, samples);
  return joinExpression(turned, notes);
}

function labelsInSheets(sheets: Sheet[], samples: string[], settings: JoinSettings): SampleLabels {
  const cellsUnder = (key: 'contextsBy' | 'individualsBy'): string[] | undefined => {
    const heading = settings[key];
    if (heading === null) return undefined;
    const sheet = sheetWith(sheets, key, heading);
    const column = alignSheet(sheet, [samples], [], settings, []).columns.find(({ name }) => name === heading);
    if (column) return column.cells;
    throw new InputError(
      `In ${sheet.source}, ${quoted(heading)} names the samples themselves. Choose another column for ${mention(JOIN_SETTINGS, key)}.`,
    );
  };
  const contexts = cellsUnder('contextsBy');
  return { individuals: cellsUnder('individualsBy') ?? samples, contexts: contexts && mergeSpellings(contexts) };
}

/** Counts are added up, so that they stay counts. Other values are averaged. */
function mergeReplicates(
  row: Float64Array,
  replicates: number[][],
  areCounts: boolean,
  out: Float64Array,
): Float64Array {
  for (let i = 0; i < out.length; i++) {
    let [sum, count] = [0, 0];
    for (const column of replicates[i]) if (!Number.isNaN(row[column])) [sum, count] = [sum + row[column], count + 1];
    out[i] = areCounts && count > 0 ? sum : sum / count;
  }
  return out;
}

/** The mean of some samples has the mean of their covariates. Where they differ in a category, that is its share of each level. */
function averagedAttributes(
  { name, cells, numeric, isOptional = false }: Covariate,
  replicates: number[][],
): SampleAttribute[] {
  const given = replicates.map((columns) => pick(cells, columns).filter(Boolean));
  if (given.every((own) => new Set(own).size <= 1)) {
    return [{ name, isOptional, cells: given.map(([cell = '']) => cell) }];
  }
  const meanOf = (value: (cell: string) => number): string[] =>
    given.map((own) => (own.length > 0 ? String(own.reduce((sum, cell) => sum + value(cell), 0) / own.length) : ''));
  if (numeric) return [{ name, isOptional, cells: meanOf(Number) }];
  const levels = [...new Set(given.flat())].sort();
  // A level for nearly every sample is a label, such as a barcode.
  if (levels.length > given.length / 2) return [];
  return levels
    .slice(1)
    .map((level) => ({ name: `${name}=${level}`, isOptional, cells: meanOf((cell) => Number(cell === level)) }));
}

/** Whether a sheet has a row for most samples, rather than one for each individual. */
function describesSamples(sheet: Sheet, samples: string[]): boolean {
  const names = new Set(samples.map((name) => name.toLowerCase()));
  return linesOf(sheet).some((line) => 2 * line.filter((cell) => names.has(cell.toLowerCase())).length > names.size);
}

function labelled(
  { expression, genotypes, covariates, sampleMaps }: StudyContents,
  settings: JoinSettings,
  notes: Note[],
): { matrix: Matrix; labels: SampleLabels } {
  const sheets = [...covariates, ...sampleMaps];
  const matrix = samplesMatrix(expression, sheets.flatMap(linesOf), notes);
  if (!settings.contextsInNames) return { matrix, labels: labelsInSheets(sheets, matrix.samples, settings) };
  for (const axis of sampleAxes(matrix).keys()) {
    const labels = labelsInNames(sampleAxes(matrix)[axis], genotypes);
    if (labels) return { matrix: withSampleAxis(matrix, axis), labels };
  }
  throw new InputError(
    `The samples of ${matrix.source}, such as ${someOf(matrix.samples)}, are not named by a genotyped individual and a context, as in d01_liver. Turn off ${mention(JOIN_SETTINGS, 'contextsInNames')}, and add a sample sheet.`,
  );
}

/** The same contents, as if each context had come in a file of its own. `repairs` say whose each sample is. */
export function splitByContext(
  contents: StudyContents,
  settings: JoinSettings,
  notes: Note[],
): { contents: StudyContents; repairs: SampleRepair[] } {
  if (contents.expression.some(({ context }) => context !== undefined)) {
    throw new InputError(
      'Contexts come either as a matrix each, or as one matrix with a sample sheet, but not as both.',
    );
  }
  const { matrix, labels } = labelled(contents, settings, notes);
  const { source, samples } = matrix;
  const { individuals, contexts } = labels;
  const isLabelled = (column: number): boolean => individuals[column] !== '' && contexts?.[column] !== '';
  const unlabelled = samples.filter((_, column) => !isLabelled(column));
  if (unlabelled.length > 0) {
    const text = `Left out, for want of an individual or a context: ${counted(unlabelled.length, 'sample')}, such as ${someOf(unlabelled)}.`;
    notes.push({ source, text });
  }

  const ofSamples = contents.covariates.filter((sheet) => describesSamples(sheet, samples));
  const covariates = [
    ...ofSamples.flatMap((sheet) => {
      const { columns } = alignSheet(sheet, [samples], [], settings, notes);
      const others = columns.filter(({ name }) => name !== settings.contextsBy && name !== settings.individualsBy);
      return covariatesIn(sheet.source, others, samples, notes);
    }),
    ...(matrix.traits ?? []).map((trait) => ({ ...trait, numeric: false })),
  ];
  const whole = { values: matrix.values, rows: indices(matrix.ids.length), columns: indices(samples.length) };
  const areCounts = kindOfCounts(whole, matrix.quantity) !== undefined;
  const columns = [...samples.keys()].filter(isLabelled);
  const expression = Array.from(
    group(columns, (column) => contexts?.[column]),
    ([context, own]): Matrix => {
      const byIndividual = group(own, (column) => individuals[column]);
      const [replicates, out] = [[...byIndividual.values()], new Float64Array(byIndividual.size)];
      const name = context === undefined ? source : `${source} (${context})`;
      const repeated = replicates.filter(({ length }) => length > 1).length;
      if (repeated > 0) {
        const text = `${counted(repeated, 'individual has', 'individuals have')} several samples, which are ${areCounts ? 'added up, since they are counts' : 'averaged'}.`;
        notes.push({ source: name, text });
      }
      return {
        ...matrix,
        source: name,
        context,
        samples: [...byIndividual.keys()],
        values: mapRows(matrix.values, (row) => mergeReplicates(row, replicates, areCounts, out), out.length),
        traits: covariates.flatMap((covariate) => averagedAttributes(covariate, replicates)),
        mayBeTransposed: false,
        otherSampleNames: undefined,
        strandCounts: undefined,
      };
    },
  );

  // Genotypes that are given for every sample stand for their individual.
  const genotyped = new Set(contents.genotypes.flatMap(sampleAxes).flat());
  const firsts = Array.from(
    group(
      columns.filter((column) => genotyped.has(samples[column]) && !genotyped.has(individuals[column])),
      (column) => individuals[column],
    ),
    ([individual, [first]]) => [individual, samples[first]],
  );
  return {
    contents: {
      ...contents,
      expression,
      covariates: contents.covariates.filter((sheet) => !ofSamples.includes(sheet)),
      sampleMaps: [
        ...contents.sampleMaps.filter((sheet) => !describesSamples(sheet, samples)),
        ...(firsts.length > 0 ? [{ source, rows: firsts }] : []),
      ],
    },
    repairs: columns
      .filter((column) => samples[column] !== individuals[column])
      .map((column) => ({
        reason: settings.contextsInNames ? 'the individual in its name' : 'the sample sheet',
        names: [samples[column], individuals[column]],
      })),
  };
}
