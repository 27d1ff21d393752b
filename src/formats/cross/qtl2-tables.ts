// Reads the tables that an R/qtl2 control file names.
import { quoted, someOf } from '../../base/words';
import type { Matrix, Positions, StudyContents, Trait } from '../contents';
import type { ReadContext } from '../format';
import { openFile, startOf } from '../open';
import { fileError, lineError, type Source } from '../source';
import type { Cells } from '../table/cells';
import { findLayout, type TableLayout } from '../table/layout';
import { numbersUnder, readMatrix } from '../table/matrix';
import { valuesFrom } from '../table/matrix-columns';
import { readPositions } from '../table/positions';
import { readCovariates } from '../table/sheet';
import { transpose } from '../transpose';
import { crossTrait } from './cross';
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

type Open = (name: string) => Promise<TableLayout>;

function callCells(source: string, control: Control, copies: number[]): Cells {
  const values = new Map([
    ...['', ...control['na.strings']].map((code): [string, number] => [code, NaN]),
    ...Object.entries(control.genotypes).map(([code, number]): [string, number] => [
      code,
      copies[Number(number) - 1] ?? NaN,
    ]),
  ]);
  return {
    read(cell, line, name) {
      const value = values.get(cell.trim());
      if (value !== undefined) return value;
      throw lineError(
        source,
        line,
        `under ${quoted(name)}, ${quoted(cell)} is none of the control file’s genotypes, which are ${someOf(Object.keys(control.genotypes), 5)}.`,
      );
    },
    finish: (matrix) => matrix,
  };
}

async function matrixIn(layout: TableLayout, isTransposed: boolean, reading: Cells): Promise<Matrix> {
  const matrix = await readMatrix(layout, [], valuesFrom(layout, 1), reading);
  return isTransposed ? { ...matrix, mayBeTransposed: false } : transpose(matrix);
}

/** The covariates, with sex and the direction of the cross under the names and codes that R/qtl gives them. */
async function traitsOf(control: Control, samples: string[], open: Open, isWholeCross: boolean): Promise<Trait[]> {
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
  for (const [name, codes] of Object.entries({ sex: control.sex, pgm: control.cross_info })) {
    const cells = codes?.file ? (await columnsIn(codes.file)).at(0)?.[1] : columns.get(codes?.covar ?? '');
    if (!codes || !cells) continue;
    columns.delete(codes.covar);
    columns.set(
      name,
      cells.map((cell) => (Object.hasOwn(codes, cell) ? codes[cell] : cell)),
    );
  }
  return [...columns].map(([name, cells]) => crossTrait(name, cells, isWholeCross));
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
    return findLayout((await openFile(source, await startOf(source), false)).grid(control.sep));
  };
  const [other, counted] = control.alleles;
  const genotypes: Matrix[] = [];
  for (const table of role === 'expression' ? [] : control.geno) {
    const layout = await open(table);
    const matrix = await matrixIn(layout, control.geno_transposed, callCells(layout.grid.name, control, copies));
    const traits = await traitsOf(control, matrix.samples, open, role === 'cross');
    genotypes.push({
      ...matrix,
      traits,
      alleles: matrix.ids.map(() => counted ?? ''),
      otherAlleles: matrix.ids.map(() => other ?? ''),
    });
  }
  const expression: Matrix[] = [];
  for (const table of role === 'genotypes' ? [] : control.pheno) {
    const layout = await open(table);
    const numbers = numbersUnder(layout, valuesFrom(layout, 1).values);
    const read: Cells['read'] = (cell, ...place) =>
      control['na.strings'].includes(cell.trim()) ? NaN : numbers.read(cell, ...place);
    expression.push(await matrixIn(layout, control.pheno_transposed, { read, finish: (matrix) => matrix }));
  }
  if (role === 'expression') return { expression };

  const variantPositions: Positions[] = [];
  for (const [tables, unit] of [
    [control.pmap, 'Mb'],
    [control.gmap, 'cM'],
  ] as const) {
    for (const table of tables) {
      const map = await readPositions(await open(table), unit);
      variantPositions.push({
        ...map,
        chromosomes: map.chromosomes.map((chromosome) => (chromosome === control.x_chr ? 'X' : chromosome)),
      });
    }
  }
  notes.push({ source: name, text: `Calls are read as copies of ${quoted(counted ?? '')}.` });
  return { genotypes, expression, variantPositions };
}
