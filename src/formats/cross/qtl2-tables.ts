// Reads the tables that an R/qtl2 control file names.
import { counted, quoted, someOf } from '../../base/words';
import type { DeclaredCross, Matrix, Note, Positions, StudyContents } from '../contents';
import type { SampleAttribute } from '../variants/people';
import type { ReadContext } from '../format';
import { openFile, startOf } from '../files/open';
import { fileError, lineError, type Source } from '../files/source';
import type { Cells } from '../table/cells';
import type { Grid, Row } from '../table/grid';
import { HEADINGS, SAMPLE_HEADING } from '../table/headings';
import { findLayout, type TableLayout } from '../table/layout';
import { numbersUnder, readMatrix } from '../table/matrix';
import { valuesFrom } from '../table/matrix-columns';
import { readPositions } from '../table/positions';
import { readCovariates } from '../table/sheet';
import { transpose } from '../table/transpose';
import { crossAttribute, DOMINANT_NUMBERS, withDominantCalls } from './cross';
import type { Control } from './qtl2-control';

/** The types that number their two homozygotes 1 and 2. */
const WITHOUT_HETEROZYGOTES = ['riself', 'risib', 'dh', 'haploid'];
/** The types whose cross_info is the direction of the cross, and no more. */
const WITH_DIRECTION = ['f2', 'bc', ...WITHOUT_HETEROZYGOTES];

const MARKERS_JUDGED = 300;

type Open = (name: string) => Promise<TableLayout>;

/** Beyond this share of the calls, unlisted codes show that the control file is not the table's own. */
const MOST_UNLISTED = 1 / 3;

/** As in R/qtl2, a code that the control file does not list is a missing call. */
function callCells(source: string, control: Control): Cells {
  const copies = [0, WITHOUT_HETEROZYGOTES.includes(control.crosstype) ? 2 : 1, 2, ...DOMINANT_NUMBERS];
  const values = new Map([
    ...['', ...control['na.strings']].map((code): [string, number] => [code, NaN]),
    ...Object.entries(control.genotypes).map(([code, number]): [string, number] => [
      code,
      copies[Number(number) - 1] ?? NaN,
    ]),
  ]);
  const codes = new Set<string>();
  let [unlisted, hasDominantCalls] = [0, false];
  let first: { line: number; text: string } | undefined;
  return {
    read(cell, line, name) {
      const value = values.get(cell.trim());
      if (value !== undefined) {
        hasDominantCalls ||= value > 2;
        return value;
      }
      first ??= {
        line,
        text: `under ${quoted(name)}, ${quoted(cell)} is none of the control file’s genotypes, which are ${someOf(Object.keys(control.genotypes), 5)}.`,
      };
      codes.add(cell.trim());
      unlisted++;
      return NaN;
    },
    finish(read, notes) {
      const matrix = hasDominantCalls ? withDominantCalls(read, DOMINANT_NUMBERS) : read;
      if (!first) return matrix;
      if (unlisted > MOST_UNLISTED * matrix.ids.length * matrix.samples.length) {
        const mend = `Over a third of the calls have such codes. List them under "genotypes" or "na.strings".`;
        throw lineError(source, first.line, `${first.text} ${mend}`);
      }
      notes.push({
        source,
        text: `${counted(unlisted, 'call is', 'calls are')} read as missing, since the control file does not list ${someOf([...codes])} among its genotypes. The first is on line ${first.line}.`,
      });
      return matrix;
    },
  };
}

/** The table under the comments at the top of a file. A comment may have as many commas as a header. */
function layoutBelowComments(grid: Grid, mark: string): TableLayout {
  const isHeading = (cell: string): boolean => SAMPLE_HEADING.test(cell) || HEADINGS.id.test(cell);
  const start = grid.head.findIndex(
    ({ cells }) => cells.join('').trim() !== '' && (!cells[0].startsWith(mark) || isHeading(cells[0])),
  );
  return findLayout({ ...grid, head: grid.head.slice(Math.max(0, start)) });
}

/** A map with a marker in each row, and with nothing where the control file's codes say that a value is missing. */
async function mapLayout(layout: TableLayout, isTransposed: boolean, missing: string[]): Promise<TableLayout> {
  const written = [layout.header];
  await layout.each((row) => written.push(row));
  const turned = (): Row[] =>
    layout.header.cells.map((_, column) => ({
      cells: written.map(({ cells }) => cells[column]),
      line: written.at(-1)?.line ?? 1,
    }));
  const [header, ...rows] = (isTransposed ? turned() : written).map(({ cells, line }) => ({
    cells: cells.map((cell, column) => (column > 0 && missing.includes(cell.trim()) ? '' : cell)),
    line,
  }));
  return {
    grid: layout.grid,
    header,
    head: rows.slice(0, MARKERS_JUDGED),
    each: async (visit) => rows.forEach((row) => visit(row)),
  };
}

async function matrixIn(layout: TableLayout, isTransposed: boolean, reading: Cells, notes: Note[]): Promise<Matrix> {
  const matrix = await readMatrix(layout, notes, valuesFrom(layout, 1), reading);
  return isTransposed ? { ...matrix, mayBeTransposed: false } : transpose(matrix);
}

/** The covariates, with sex and the direction of the cross under the names and codes that R/qtl gives them; and the cross_info. */
async function peopleOf(
  control: Control,
  samples: string[],
  open: Open,
  isWholeCross: boolean,
): Promise<{ traits: SampleAttribute[] } & Pick<DeclaredCross, 'information'>> {
  const missing = new Set(control['na.strings']);
  async function columnsIn(name: string, isTransposed = false): Promise<[string, string[]][]> {
    const { rows } = await readCovariates(await open(name));
    const [ids, ...columns] = isTransposed ? rows : rows[0].map((_, column) => rows.map((row) => row[column]));
    const rowOf = new Map(ids.map((id, row) => [id, row]).slice(1) as [string, number][]);
    return columns.map((cells) => [
      cells[0],
      samples.map((id) => cells[rowOf.get(id) ?? -1] ?? '').map((cell) => (missing.has(cell) ? '' : cell)),
    ]);
  }
  const columns = new Map(
    (await Promise.all(control.covar.map((name) => columnsIn(name, control.covar_transposed)))).flat(),
  );
  async function decoded({ columns: headings, files, meanings }: Control['sex']): Promise<[string, string[]][]> {
    const given =
      files.length > 0
        ? (await Promise.all(files.map((file) => columnsIn(file)))).flat()
        : headings.flatMap((heading) => [...columns].filter(([own]) => own === heading));
    return given.map(([heading, cells]) => [heading, cells.map((cell) => meanings.get(cell) ?? cell)]);
  }
  function rename([[heading, cells]]: [string, string[]][], { files }: Control['sex'], name: string): void {
    if (files.length === 0) columns.delete(heading);
    columns.set(name, cells);
  }
  const [sex, information] = [await decoded(control.sex), await decoded(control.cross_info)];
  if (sex.length > 0) rename(sex, control.sex, 'sex');
  if (information.length === 1 && WITH_DIRECTION.includes(control.crosstype)) {
    rename(information, control.cross_info, 'pgm');
  }
  // The order of a funnel is no covariate.
  else if (information.length <= 2) for (const [heading, cells] of information) columns.set(heading, cells);
  return {
    traits: [...columns].map(([name, cells]) => crossAttribute(name, cells, isWholeCross)),
    information: samples.map((sample, i) => [sample, information.map(([, cells]) => Number(cells[i] || NaN))]),
  };
}

/** `sourceOf` finds a table by the name that the control file gives it. */
export async function readQtl2(
  name: string,
  control: Control,
  sourceOf: (table: string) => Source,
  { role, notes }: ReadContext,
): Promise<Partial<StudyContents>> {
  if (control.founder_geno.length === 0 && ![...WITH_DIRECTION, 'ail'].includes(control.crosstype)) {
    throw fileError(
      name,
      `is a cross of the type ${quoted(control.crosstype)}, which is no cross of two founders, and so needs the founders’ genotypes. Name their table under founder_geno.`,
    );
  }
  const open: Open = async (table) => {
    const source = sourceOf(table);
    const file = await openFile(source, await startOf(source), false);
    return layoutBelowComments(file.grid(control.sep), control['comment.char']);
  };
  async function callsIn(table: string, isTransposed: boolean): Promise<Matrix> {
    const layout = await open(table);
    return matrixIn(layout, isTransposed, callCells(layout.grid.name, control), notes);
  }
  const founders: Matrix[] = [];
  for (const table of role === 'expression' ? [] : control.founder_geno) {
    founders.push(await callsIn(table, control.founder_geno_transposed));
  }
  // With founders of their own, `alleles` names those, and the calls are of each marker's two alleles.
  const [otherAllele = '', effectAllele = ''] =
    founders.length > 0
      ? ['1', '3'].map((number) => Object.keys(control.genotypes).find((code) => control.genotypes[code] === number))
      : control.alleles;
  const genotypes: Matrix[] = [];
  for (const table of role === 'expression' ? [] : control.geno) {
    const matrix = await callsIn(table, control.geno_transposed);
    const { traits, information } = await peopleOf(control, matrix.samples, open, role === 'cross');
    const ofFounders = founders.map(({ ids, samples, values }) => ({ ids, samples, values }));
    genotypes.push({
      ...matrix,
      traits,
      alleles: matrix.ids.map(() => effectAllele),
      otherAlleles: matrix.ids.map(() => otherAllele),
      ...(genotypes.length === 0 && {
        cross: { type: control.crosstype, information, ...(founders.length > 0 && { founders: ofFounders }) },
      }),
    });
  }
  const expression: Matrix[] = [];
  for (const table of role === 'genotypes' ? [] : control.pheno) {
    const layout = await open(table);
    const numbers = numbersUnder(layout, valuesFrom(layout, 1).values);
    const read: Cells['read'] = (cell, ...place) =>
      control['na.strings'].includes(cell.trim()) ? NaN : numbers.read(cell, ...place);
    expression.push(await matrixIn(layout, control.pheno_transposed, { read, finish: (matrix) => matrix }, notes));
  }
  if (role === 'expression') return { expression };

  const maps: Positions[] = [];
  for (const [tables, isTransposed, unit] of [
    [control.pmap, control.pmap_transposed, 'Mb'],
    [control.gmap, control.gmap_transposed, 'cM'],
  ] as const) {
    for (const table of tables) {
      maps.push(await readPositions(await mapLayout(await open(table), isTransposed, control['na.strings']), unit));
    }
  }
  const sexLinked = control.x_chr.filter((listed) => maps.some(({ chromosomes }) => chromosomes.includes(listed)));
  // Two chromosomes that were both renamed X would share their positions.
  const x = sexLinked.length === 1 ? sexLinked[0] : undefined;
  if (sexLinked.length > 1) {
    notes.push({
      source: name,
      text: `Its X chromosomes, ${someOf(sexLinked)}, keep their names. Only one that is named X is tested within each sex.`,
    });
  }
  const variantPositions = maps.map((map) => ({
    ...map,
    chromosomes: map.chromosomes.map((chromosome) => (chromosome === x ? 'X' : chromosome)),
  }));
  notes.push({ source: name, text: `Calls are read as copies of ${quoted(effectAllele)}.` });
  return { genotypes, expression, variantPositions };
}
