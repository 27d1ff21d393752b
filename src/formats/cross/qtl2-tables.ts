// Reads the tables that an R/qtl2 control file names.
import { counted, quoted, someOf } from '../../base/words';
import type { Matrix, Note, Positions, StudyContents } from '../contents';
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
import { crossAttribute } from './cross';
import type { Control } from './qtl2-control';

/** For each type of cross with two founders: the copies of the second founder's allele in genotypes 1, 2 and 3. */
const COPIES = new Map(
  Object.entries({
    f2: [0, 1, 2],
    ail: [0, 1, 2],
    bc: [0, 1, 2],
    riself: [0, 2, 2],
    risib: [0, 2, 2],
    dh: [0, 2, 2],
    haploid: [0, 2, 2],
  }),
);

const MARKERS_JUDGED = 300;

type Open = (name: string) => Promise<TableLayout>;

/** Beyond this share of the calls, unlisted codes show that the control file is not the table's own. */
const MOST_UNLISTED = 1 / 3;

/** As in R/qtl2, a code that the control file does not list is a missing call. */
function callCells(source: string, control: Control, copies: number[]): Cells {
  const values = new Map([
    ...['', ...control['na.strings']].map((code): [string, number] => [code, NaN]),
    ...Object.entries(control.genotypes).map(([code, number]): [string, number] => [
      code,
      copies[Number(number) - 1] ?? NaN,
    ]),
  ]);
  const codes = new Set<string>();
  let unlisted = 0;
  let first: { line: number; text: string } | undefined;
  return {
    read(cell, line, name) {
      const value = values.get(cell.trim());
      if (value !== undefined) return value;
      first ??= {
        line,
        text: `under ${quoted(name)}, ${quoted(cell)} is none of the control file’s genotypes, which are ${someOf(Object.keys(control.genotypes), 5)}.`,
      };
      codes.add(cell.trim());
      unlisted++;
      return NaN;
    },
    finish(matrix, notes) {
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

/** The covariates, with sex and the direction of the cross under the names and codes that R/qtl gives them. */
async function attributesOf(
  control: Control,
  samples: string[],
  open: Open,
  isWholeCross: boolean,
): Promise<SampleAttribute[]> {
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
  for (const [name, { columns: headings, files, meanings }] of Object.entries({
    sex: control.sex,
    pgm: control.cross_info,
  })) {
    const own = (await Promise.all(files.map((file) => columnsIn(file)))).flat();
    const given = files.length > 0 ? own : [...columns].filter(([heading]) => headings.includes(heading));
    // An advanced intercross has its number of generations here too, which is no direction.
    if (name === 'pgm' && (given.length > 1 || control.crosstype === 'ail')) {
      for (const [heading, cells] of own) columns.set(heading, cells);
    } else if (given.length > 0) {
      const [[heading, cells]] = given;
      if (files.length === 0) columns.delete(heading);
      columns.set(
        name,
        cells.map((cell) => meanings.get(cell) ?? cell),
      );
    }
  }
  return [...columns].map(([name, cells]) => crossAttribute(name, cells, isWholeCross));
}

/** `sourceOf` finds a table by the name that the control file gives it. */
export async function readQtl2(
  name: string,
  control: Control,
  sourceOf: (table: string) => Source,
  { role, notes }: ReadContext,
): Promise<Partial<StudyContents>> {
  const copies = COPIES.get(control.crosstype);
  if (!copies) {
    throw fileError(
      name,
      `is a cross of the type ${quoted(control.crosstype)}, and only crosses of two founders are read. Convert it to SNP dosages with R/qtl2’s genoprob_to_snpprob, and save those as a matrix.`,
    );
  }
  const open: Open = async (table) => {
    const source = sourceOf(table);
    const file = await openFile(source, await startOf(source), false);
    return layoutBelowComments(file.grid(control.sep), control['comment.char']);
  };
  const [otherAllele, effectAllele] = control.alleles;
  const genotypes: Matrix[] = [];
  for (const table of role === 'expression' ? [] : control.geno) {
    const layout = await open(table);
    const matrix = await matrixIn(layout, control.geno_transposed, callCells(layout.grid.name, control, copies), notes);
    const traits = await attributesOf(control, matrix.samples, open, role === 'cross');
    genotypes.push({
      ...matrix,
      traits,
      alleles: matrix.ids.map(() => effectAllele ?? ''),
      otherAlleles: matrix.ids.map(() => otherAllele ?? ''),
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
  notes.push({ source: name, text: `Calls are read as copies of ${quoted(effectAllele ?? '')}.` });
  return { genotypes, expression, variantPositions };
}
