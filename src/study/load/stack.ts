import { rowCount, RowPacker, stackRows, unpackRow } from '../../numerics/packed-rows';
import { type Matrix, type Positions, emptyPositions } from '../../formats/contents';
import { InputError } from '../../base/input-error';
import { quoted, someOf } from '../../base/words';

export function refuseRepeatedSamples(source: string, samples: string[]): void {
  const seen = new Set<string>();
  for (const name of samples) {
    if (name === '') throw new InputError(`${source}: a sample has no name. Name it, or remove it.`);
    if (seen.has(name)) {
      throw new InputError(`${source}: the sample ${quoted(name)} is named twice. Remove or rename one.`);
    }
    seen.add(name);
  }
}

/** One column of several tables, filled in where a table lacks it. */
function joined<Table extends { ids: string[] }, Cell>(
  tables: Table[],
  column: (table: Table) => Cell[] | undefined,
  filler: Cell,
): Cell[] {
  return tables.flatMap((table) => {
    const cells = column(table);
    return cells?.length ? cells : table.ids.map(() => filler);
  });
}

/** As `joined`, for a column that is left out unless some table has it. */
function joinedIfGiven<Table extends { ids: string[] }, Cell>(
  tables: Table[],
  column: (table: Table) => Cell[] | undefined,
  filler: Cell,
): Cell[] | undefined {
  return tables.some(column) ? joined(tables, column, filler) : undefined;
}

export function stackPositions(tables: Positions[]): Positions {
  if (tables.length <= 1) return tables[0] ?? emptyPositions('');
  return {
    source: tables.map((table) => table.source).join(', '),
    unit: tables[0].unit,
    ids: tables.flatMap((table) => table.ids),
    chromosomes: joined(tables, (table) => table.chromosomes, ''),
    starts: joined(tables, (table) => table.starts, NaN),
    ends: joined(tables, (table) => table.ends, NaN),
    symbols: joined(tables, (table) => table.symbols, ''),
    centimorgans: joinedIfGiven(tables, (table) => table.centimorgans, NaN),
  };
}

/** Joins files that hold different features of the same samples, such as a VCF for each chromosome. */
export function stackMatrices(matrices: Matrix[]): Matrix {
  const [first] = matrices;
  if (matrices.length === 1) return first;
  const earlierIds = new Set<string>();
  const aligned = matrices.map(({ source, samples, ids, values }) => {
    const columnOf = new Map(samples.map((name, i) => [name, i]));
    const columns = first.samples.map((name) => columnOf.get(name) ?? -1);
    if (samples.length !== columns.length || columns.includes(-1)) {
      throw new InputError(
        `${first.source} and ${source} are the same kind of file, but their samples differ. Remove one, or correct its role.`,
      );
    }
    const repeated = ids.filter((id) => earlierIds.has(id));
    if (2 * repeated.length > ids.length) {
      throw new InputError(`${source} repeats the rows of another file (${someOf(repeated)}). Remove one of the two.`);
    }
    for (const id of ids) earlierIds.add(id);
    if (columns.every((column, i) => column === i)) return values;
    const packer = new RowPacker(columns.length);
    for (let row = 0; row < rowCount(values); row++) {
      const cells = unpackRow(values, row);
      packer.add(cells.map((_, i) => cells[columns[i]]));
    }
    return packer.finish();
  });
  return {
    source: matrices.map((matrix) => matrix.source).join(', '),
    samples: first.samples,
    values: stackRows(aligned),
    ids: matrices.flatMap((matrix) => matrix.ids),
    symbols: joined(matrices, (matrix) => matrix.symbols, ''),
    alleles: joined(matrices, (matrix) => matrix.alleles, ''),
    otherAlleles: joinedIfGiven(matrices, (matrix) => matrix.otherAlleles, ''),
    positions: stackPositions(
      matrices.map(({ source, ids, positions }) => positions ?? { ...emptyPositions(source), ids }),
    ),
  };
}
