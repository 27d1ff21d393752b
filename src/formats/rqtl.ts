// R/qtl's csv, with a sample in each row, and csvr, its transpose. One file holds phenotypes, then markers.
import { counted, quoted, thousands } from '../base/words';
import { addPosition, emptyPositions, type Matrix, type Note, type Positions, type StudyContents } from './contents';
import type { Opened, TextFormat } from './format';
import { MatrixBuilder } from './matrix-builder';
import { fileError, lineError } from './source';
import type { Grid, Row } from './table/grid';
import { nameFrom } from './table/layout';
import { isMissing, looksNumeric, NumberReader } from './table/numbers';
import { transpose } from './transpose';

/** Copies of the B allele. C and D, "not AA" and "not BB", leave the number open. */
const COPIES = new Map(Object.entries({ A: 0, AA: 0, H: 1, AB: 1, BA: 1, B: 2, BB: 2, C: NaN, D: NaN }));
const CHROMOSOME = /^(chr)?(\d{1,2}[A-Z]?|[XYM]|[IVX]+|un)$/i;

/** A phenotype or a marker. */
interface Trait {
  name: string;
  chromosome: string;
  position: string;
}

const isBlank = (cell = ''): boolean => cell.trim() === '';
const isAbsent = (cell: string): boolean => isMissing(cell) || cell.trim() === '-';

function kindOf({ name, chromosome }: Trait, cells: string[]): 'marker' | 'id' | 'covariate' | 'phenotype' {
  if (!isBlank(chromosome)) return 'marker';
  if (/^id$/i.test(name)) return 'id';
  const given = cells.filter((cell) => !isAbsent(cell));
  return /^(sex|pgm)$/i.test(name) || 2 * given.filter(looksNumeric).length < given.length ? 'covariate' : 'phenotype';
}

class Cross {
  readonly covariates: string[][] = [];
  samples: string[] | undefined;
  private readonly source: string;
  private readonly numbers: NumberReader;
  private readonly positions: Positions;
  private readonly centimorgans: number[] = [];
  private partial = 0;

  constructor({ name, head, delimiter }: Grid) {
    this.source = name;
    this.numbers = new NumberReader(
      head.flatMap(({ cells }) => cells.slice(0, 500)),
      delimiter,
    );
    this.positions = emptyPositions(name, 'cM');
  }

  value(cell: string, isMarker: boolean, name: string, line: number): number {
    if (isAbsent(cell)) return NaN;
    const value = (isMarker ? COPIES.get(cell.trim().toUpperCase()) : undefined) ?? this.numbers.read(cell);
    if (value === undefined) {
      const problem = isMarker
        ? `${quoted(cell)} is not a genotype. Use A, H and B, or AA, AB and BB.`
        : this.numbers.problemWith(cell);
      throw lineError(this.source, line, `for ${quoted(name)}, ${problem}`);
    }
    if (Number.isNaN(value)) this.partial++;
    return value;
  }

  /** Markers without a map are spaced evenly, as R/qtl spaces them, but get no centimorgans from it. */
  place({ name, chromosome, position }: Trait, line: number): void {
    const at = isBlank(position) ? 5 * this.positions.ids.length : this.value(position, false, name, line);
    addPosition(this.positions, name, Number.isNaN(at) ? '' : chromosome.trim(), at, at);
    this.centimorgans.push(isBlank(position) ? NaN : at);
  }

  contents(markers: Matrix, phenotypes: () => Matrix, role: string, notes: Note[]): Partial<StudyContents> {
    const { source, positions, centimorgans, partial } = this;
    if (!centimorgans.every(Number.isNaN)) positions.centimorgans = centimorgans;
    const samples = this.samples ?? markers.samples.map((_, i) => String(i + 1));
    if (!this.samples) {
      notes.push({ source, text: 'There is no id among the phenotypes, so the samples are numbered in order.' });
    }
    if (partial > 0) {
      notes.push({
        source,
        text: `${counted(partial, 'call')} of C or D, which leave the genotype open, read as missing.`,
      });
    }
    const rows = this.covariates.map((cells) => cells.map((cell) => (isAbsent(cell) ? '' : cell.trim())));
    return {
      genotypes: role === 'expression' ? [] : [{ ...markers, samples, positions, alleles: markers.ids.map(() => 'B') }],
      expression: role === 'genotypes' ? [] : [{ ...phenotypes(), samples }],
      covariates: role === 'cross' && rows.length > 0 ? [{ source, rows: [['id', ...samples], ...rows] }] : [],
    };
  }
}

function eachFullRow(grid: Grid, width: number, visit: (row: Row) => void): Promise<void> {
  return grid.each(({ cells, line }) => {
    if (cells.every((cell) => isBlank(cell))) return;
    if (cells.length !== width) {
      throw lineError(
        grid.name,
        line,
        `the row has ${counted(cells.length, 'cell')}, where the first has ${thousands(width)}.`,
      );
    }
    visit({ cells, line });
  });
}

const ofEitherLayout = {
  roles: () => ['cross', 'genotypes', 'expression'],
  preview: (file: Opened) => file.grid().head.map(({ cells }) => cells),
} satisfies Partial<TextFormat>;

export const rqtlCsv: TextFormat = {
  ...ofEitherLayout,
  name: 'R/qtl csv',
  recognises(file) {
    const [names, chromosomes] = file.grid().head.map(({ cells }) => cells);
    const first = chromosomes?.findIndex((cell) => !isBlank(cell)) ?? -1;
    return (
      first > 0 &&
      !isBlank(names[0]) &&
      !isBlank(names[first]) &&
      names.length === chromosomes.length &&
      chromosomes.slice(first).every((cell) => CHROMOSOME.test(cell.trim())) &&
      new Set(chromosomes.slice(first)).size < names.length - first
    );
  },
  async read(file, { role, notes }) {
    const grid = file.grid();
    const cross = new Cross(grid);
    const [names, chromosomes, third] = grid.head;
    const firstMarker = chromosomes.cells.findIndex((cell) => !isBlank(cell));
    const map =
      third?.cells.slice(0, firstMarker).every((cell) => isBlank(cell)) && looksNumeric(third.cells[firstMarker] ?? '')
        ? third
        : undefined;
    const lastHeading = (map ?? chromosomes).line;
    const body = grid.head.filter(({ line }) => line > lastHeading);
    const traits = names.cells.map((name, column) => {
      const trait = {
        name: nameFrom(name, grid.name, 1),
        chromosome: chromosomes.cells[column],
        position: map?.cells[column] ?? '',
      };
      return {
        ...trait,
        column,
        kind: kindOf(
          trait,
          body.map(({ cells }) => cells[column] ?? ''),
        ),
      };
    });
    const [markers, phenotypes, covariates, [id]] = ['marker', 'phenotype', 'covariate', 'id'].map((kind) =>
      traits.filter((trait) => trait.kind === kind),
    );
    const builders = [markers, phenotypes].map((columns) => ({
      columns,
      builder: new MatrixBuilder(
        grid.name,
        columns.map(({ name }) => name),
        () => grid.share(),
      ),
    }));
    for (const marker of markers) cross.place(marker, lastHeading);
    cross.covariates.push(...covariates.map(({ name }) => [name]));
    cross.samples = id && [];

    await eachFullRow(grid, traits.length, ({ cells, line }) => {
      if (line <= lastHeading) return;
      for (const { columns, builder } of builders) {
        columns.forEach(
          ({ column, kind, name }, i) => (builder.row[i] = cross.value(cells[column], kind === 'marker', name, line)),
        );
        builder.add('');
      }
      covariates.forEach(({ column }, i) => cross.covariates[i].push(cells[column]));
      cross.samples?.push(nameFrom(cells[id.column], grid.name, line));
    });
    const [ofMarkers, ofPhenotypes] = builders.map(
      ({ builder }) =>
        () =>
          transpose(builder.finish()),
    );
    if (phenotypes.length === 0 && role !== 'genotypes') {
      throw fileError(grid.name, 'has no numeric phenotypes. Use it as genotypes only.');
    }
    return cross.contents(ofMarkers(), ofPhenotypes, role, notes);
  },
};

export const rqtlCsvr: TextFormat = {
  ...ofEitherLayout,
  name: 'R/qtl csvr',
  recognises(file) {
    const rows = file
      .grid()
      .head.map(({ cells }) => cells)
      .filter((cells) => !cells.every((cell) => isBlank(cell)));
    const isTrait = (cells: string[]): boolean =>
      !isBlank(cells[0]) && (isBlank(cells[1]) || CHROMOSOME.test(cells[1].trim()));
    const [first = []] = rows;
    return (
      isBlank(first[1]) &&
      first.slice(2).filter((cell) => !isBlank(cell)).length >= 3 &&
      rows.every(isTrait) &&
      (rows.length >= 100 || rows.some((cells) => !isBlank(cells[1])))
    );
  },
  async read(file, { role, notes }) {
    const grid = file.grid();
    const cross = new Cross(grid);
    const width = grid.head[0].cells.length;
    const first = grid.head.every(({ cells }) => !isBlank(cells[1]) || isBlank(cells[2])) ? 3 : 2;
    const [markers, phenotypes] = [0, 1].map(
      () => new MatrixBuilder(grid.name, grid.head[0].cells.slice(first), () => 1),
    );
    await eachFullRow(grid, width, ({ cells, line }) => {
      const trait = {
        name: nameFrom(cells[0], grid.name, line),
        chromosome: cells[1],
        position: first === 3 ? cells[2] : '',
      };
      const values = cells.slice(first);
      const kind = kindOf(trait, values.slice(0, 30));
      if (kind === 'id') cross.samples = values.map((cell) => nameFrom(cell, grid.name, line));
      if (kind === 'covariate') cross.covariates.push([trait.name, ...values]);
      if (kind === 'marker') cross.place(trait, line);
      if (kind !== 'marker' && kind !== 'phenotype') return;
      const builder = kind === 'marker' ? markers : phenotypes;
      values.forEach((cell, i) => (builder.row[i] = cross.value(cell, kind === 'marker', trait.name, line)));
      builder.add(trait.name);
    });
    if (markers.ids.length === 0) {
      throw fileError(
        grid.name,
        'its second column is empty, as in R/qtl’s csvr, but no marker has a chromosome there. If it is a matrix, remove that column.',
      );
    }
    return cross.contents(markers.finish(), () => phenotypes.finish(), role, notes);
  },
};
