// The tables of R/qtl's write.cross. csv has an individual in each row, and csvr is its transpose. csvs, csvsr and
// tidy keep the phenotypes in a file of their own; tidy's genotypes and map are plain tables.
import type { Opened, TextFormat } from '../format';
import type { Role } from '../roles';
import { nameFrom } from '../table/layout';
import { areLetterCalls } from '../table/letters';
import { looksNumeric } from '../table/numbers';
import { isBlank, readCrossByColumns, readCrossByRows } from './cross';

const USUAL_CHROMOSOME = /^(chr)?(\d{1,2}[A-Z]?|[XYM]|[IVX]+|un)$/i;
const NOT_A_PHENOTYPE = /^(id|sex|pgm)$/i;
const CELLS_JUDGED = 200;

const rowsOf = (file: Opened): string[][] =>
  file
    .grid()
    .head.map(({ cells }) => cells)
    .filter((cells) => !cells.every((cell) => isBlank(cell)));
const isId = (name = ''): boolean => /^id$/i.test(name.trim());
const rolesWith = (phenotypes: string[]): Role[] =>
  phenotypes.every(isId) ? ['genotypes'] : ['cross', 'genotypes', 'expression', 'traits'];

/** Any name will do for a chromosome, once the calls show that this is a cross. */
function areMarkers(chromosomes: string[], calls: string[][]): boolean {
  return (
    chromosomes.every((name) => USUAL_CHROMOSOME.test(name.trim())) ||
    areLetterCalls(calls.flatMap((cells) => cells.slice(0, CELLS_JUDGED)))
  );
}

function headingsOf(file: Opened): { names: string[]; chromosomes: string[]; map?: string[]; first: number } {
  const [names = [], chromosomes = [], third = []] = file.grid().head.map(({ cells }) => cells);
  const first = chromosomes.findIndex((cell) => !isBlank(cell));
  const isMap = third.slice(0, first).every((cell) => isBlank(cell)) && looksNumeric(third[first] ?? '');
  return { names, chromosomes, first, map: isMap ? third : undefined };
}

export const rqtlCsv: TextFormat = {
  name: 'R/qtl csv',
  recognises(file) {
    const { names, chromosomes, map, first } = headingsOf(file);
    if (first < 1 || isBlank(names[0]) || isBlank(names[first]) || names.length !== chromosomes.length) return false;
    const named = chromosomes.slice(first);
    const calls = rowsOf(file)
      .slice(map ? 3 : 2)
      .map((cells) => cells.slice(first));
    return (
      !named.some((name) => isBlank(name)) &&
      (map !== undefined || (new Set(named).size < named.length && areMarkers(named, calls)))
    );
  },
  roles(file) {
    const { names, first } = headingsOf(file);
    return rolesWith(names.slice(0, first));
  },
  preview: rowsOf,
  read(file, context) {
    const grid = file.grid();
    const { names, chromosomes, map } = headingsOf(file);
    const variables = names.map((name, i) => ({
      name: nameFrom(name, grid.name, 1),
      chromosome: chromosomes[i],
      position: map?.[i],
    }));
    return readCrossByColumns(grid, variables, grid.head[map ? 2 : 1].line, context);
  },
};

export const rqtlCsvr: TextFormat = {
  name: 'R/qtl csvr',
  recognises(file) {
    const rows = rowsOf(file);
    const [top = []] = rows;
    const markers = rows.filter((cells) => !isBlank(cells[1]));
    return (
      isBlank(top[1]) &&
      top.slice(2).filter((cell) => !isBlank(cell)).length >= 3 &&
      rows.every(([name]) => !isBlank(name)) &&
      (rows.length >= 100 || markers.length > 0) &&
      areMarkers(
        markers.map((cells) => cells[1]),
        markers.map((cells) => cells.slice(3)),
      )
    );
  },
  roles: (file) => rolesWith(rowsOf(file).flatMap(([name, chromosome]) => (isBlank(chromosome) ? [name] : []))),
  preview: rowsOf,
  read: (file, context) =>
    readCrossByRows(
      file.grid(),
      rowsOf(file).every((cells) => !isBlank(cells[1]) || isBlank(cells[2])) ? 3 : 2,
      context,
    ),
};

/** Only its name tells it from a sheet of covariates. */
export const rqtlPhenotypes: TextFormat = {
  name: 'R/qtl phenotypes',
  recognises(file) {
    const rows = /_phe\.csv(\.gz)?$/i.test(file.source.name) ? rowsOf(file) : [];
    // With the IDs in its corner and nothing but numbers, it is a plain matrix, which may lie either way.
    return (
      rows.length > 1 &&
      [...rows[0].slice(1), ...rows.slice(1).map(([name]) => name)].some((name) => NOT_A_PHENOTYPE.test(name))
    );
  },
  roles: () => ['expression', 'traits'],
  preview: rowsOf,
  read(file, context) {
    const grid = file.grid();
    const [{ cells: names, line }] = grid.head;
    const areIndividualsInRows = names.slice(1).some((name) => NOT_A_PHENOTYPE.test(name));
    return areIndividualsInRows
      ? readCrossByColumns(
          grid,
          names.map((name) => ({ name: nameFrom(name, grid.name, line) })),
          line,
          context,
        )
      : readCrossByRows(grid, 1, context);
  },
};
