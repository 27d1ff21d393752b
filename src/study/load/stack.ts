// Joins files of one kind: a VCF for each chromosome, or a count file for each sample.
import { InputError } from '../../base/input-error';
import { quoted, someOf } from '../../base/words';
import { emptyPositions, type Matrix, type Positions } from '../../formats/contents';
import type { SampleAttribute } from '../../formats/variants/people';
import { RowPacker, unpackRow, type PackedRows } from '../../numerics/matrices/packed-rows';
import { mapRows, rearranged, stackRows } from '../../numerics/matrices/row-operations';

const AS_CONTEXTS =
  'If they are different tissues or conditions, give each file as a context (--context). Otherwise remove one of the two.';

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

/** Where some are in bases, those in centimorgans have no place. */
export function stackPositions(tables: Positions[]): Positions {
  if (tables.length <= 1) return tables[0] ?? emptyPositions('');
  const placed = tables.filter(({ starts }) => starts.length > 0);
  const unit = placed.length > 0 && placed.every((table) => table.unit === 'cM') ? 'cM' : 'bp';
  return {
    source: sourceOf(tables),
    unit,
    ids: tables.flatMap((table) => table.ids),
    chromosomes: joined(tables, (table) => (table.unit === unit ? table.chromosomes : undefined), ''),
    starts: joined(tables, (table) => table.starts, NaN),
    ends: joined(tables, (table) => table.ends, NaN),
    symbols: joined(tables, (table) => table.symbols, ''),
    centimorgans: joinedIfGiven(tables, (table) => table.centimorgans, NaN),
    strands: joinedIfGiven(tables, (table) => table.strands, 0),
    exons: joinedIfGiven(tables, (table) => table.exons, []),
  };
}

export function sourceOf(tables: { source: string }[]): string {
  const names = tables.map(({ source }) => source);
  return names.length > 4 ? `${names[0]} and ${names.length - 1} more` : names.join(', ');
}

function indexOf(names: string[]): Map<string, number> {
  return new Map(names.map((name, i) => [name, i]));
}

/** Where each of the `wanted` stands among a file's `own` samples, or −1. */
export function columnsIn(own: string[], wanted: string[]): Int32Array {
  const columnOf = indexOf(own);
  return Int32Array.from(wanted, (name) => columnOf.get(name) ?? -1);
}

function attributesOf(matrices: Matrix[], samples: string[]): SampleAttribute[] {
  const [traits, columnOf] = [new Map<string, SampleAttribute>(), indexOf(samples)];
  for (const matrix of matrices) {
    for (const trait of matrix.traits ?? []) {
      const whole = traits.get(trait.name) ?? { ...trait, cells: samples.map(() => '') };
      matrix.samples.forEach((name, i) => (whole.cells[columnOf.get(name) ?? 0] ||= trait.cells[i]));
      traits.set(trait.name, whole);
    }
  }
  return [...traits.values()];
}

/** Other samples of the same genes. A gene that a file lacks is missing there. */
function sideBySide(matrices: Matrix[]): Matrix {
  const [first] = matrices;
  const samples = matrices.flatMap((matrix) => matrix.samples);
  refuseRepeatedSamples(sourceOf(matrices), samples);
  const areAlike = matrices.every(
    ({ ids }) => ids.length === first.ids.length && ids.every((id, i) => id === first.ids[i]),
  );
  const ids = areAlike ? first.ids : [...new Set(matrices.flatMap((matrix) => matrix.ids))];
  const rowsOf = matrices.map((matrix) => (areAlike ? undefined : indexOf(matrix.ids)));
  const repeating = matrices.find((matrix, k) => (rowsOf[k]?.size ?? matrix.ids.length) < matrix.ids.length);
  if (repeating) {
    throw new InputError(
      `${repeating.source} repeats an ID, so its rows cannot be matched with the other files'. Give each row its own.`,
    );
  }
  const packer = new RowPacker(samples.length);
  const row = new Float64Array(samples.length);
  ids.forEach((id, i) => {
    let at = 0;
    row.fill(NaN);
    matrices.forEach(({ values }, k) => {
      const own = areAlike ? i : rowsOf[k]?.get(id);
      if (own !== undefined) unpackRow(values, own, row.subarray(at, at + values.columns));
      at += values.columns;
    });
    packer.add(row);
  });
  const described =
    ids.length === first.ids.length ? { symbols: first.symbols, groups: first.groups, positions: first.positions } : {};
  return {
    ...described,
    source: sourceOf(matrices),
    ids,
    samples,
    values: packer.finish(),
    traits: attributesOf(matrices, samples),
  };
}

function founderDosagesIn(matrices: Matrix[], samples: string[]): Matrix['founderDosages'] {
  const given = matrices.find(({ founderDosages }) => founderDosages);
  if (!given?.founderDosages) return undefined;
  const { names } = given.founderDosages;
  const parts = matrices.map(({ founderDosages: own, samples: individuals, source }) => {
    if (own?.names.join() === names.join() && individuals.length === samples.length) {
      return rearranged(own.values, columnsIn(individuals, samples));
    }
    throw new InputError(
      own
        ? `${source} and the other files of probabilities must have the same founders and individuals.`
        : `${given.source} has founder probabilities, which take the place of the genotypes in ${source}. Remove one of the two.`,
    );
  });
  return { names, values: stackRows(parts) };
}

/** Other features. A sample that a file lacks, as women are from chromosome Y's, is missing there. */
function oneUnderAnother(matrices: Matrix[], ifRepeated: string): Matrix {
  const [first] = matrices;
  const samples = [...new Set(matrices.flatMap((matrix) => matrix.samples))];
  const earlierIds = new Set<string>();
  const aligned = matrices.map(({ source, samples: own, ids, values }) => {
    const columnOf = indexOf(own);
    const repeated = ids.filter((id) => earlierIds.has(id));
    if (!first.samples.some((name) => columnOf.has(name))) {
      const mend =
        2 * repeated.length > ids.length
          ? 'Merge them first, as with "bcftools merge".'
          : 'Remove one, or correct its role.';
      throw new InputError(
        `${first.source} and ${source} are the same kind of file, but have no sample in common. ${mend}`,
      );
    }
    if (2 * repeated.length > ids.length) {
      throw new InputError(`${source} repeats the rows of another file (${someOf(repeated)}). ${ifRepeated}`);
    }
    for (const id of ids) earlierIds.add(id);
    return rearranged(values, columnsIn(own, samples));
  });
  const dominantIn = ({ dominant, values, samples: own }: Matrix): PackedRows =>
    rearranged(dominant ?? mapRows(values, (row) => row.fill(NaN)), columnsIn(own, samples));
  return {
    source: sourceOf(matrices),
    cross: matrices.find(({ cross }) => cross)?.cross,
    dominant: matrices.some(({ dominant }) => dominant) ? stackRows(matrices.map(dominantIn)) : undefined,
    founderDosages: founderDosagesIn(matrices, samples),
    samples,
    values: stackRows(aligned),
    ids: matrices.flatMap((matrix) => matrix.ids),
    traits: attributesOf(matrices, samples),
    symbols: joined(matrices, (matrix) => matrix.symbols, ''),
    groups: joinedIfGiven(matrices, (matrix) => matrix.groups, ''),
    alleles: joined(matrices, (matrix) => matrix.alleles, ''),
    otherAlleles: joinedIfGiven(matrices, (matrix) => matrix.otherAlleles, ''),
    positions: stackPositions(
      matrices.map(({ source, ids, positions }) => positions ?? { ...emptyPositions(source), ids }),
    ),
  };
}

/** Genotypes are never put side by side, since two files may count different alleles. */
export function stackMatrices(matrices: Matrix[], kind: 'genotypes' | 'expression'): Matrix {
  const [first, ...others] = matrices;
  if (others.length === 0) return first;
  if (kind === 'genotypes') return oneUnderAnother(matrices, 'Remove one of the two.');
  const [ids, samples] = [new Set(first.ids), new Set(first.samples)];
  const hasOtherSamples = (matrix: Matrix): boolean =>
    !matrix.samples.some((name) => samples.has(name)) &&
    2 * matrix.ids.filter((id) => ids.has(id)).length > matrix.ids.length;
  return others.every(hasOtherSamples) ? sideBySide(matrices) : oneUnderAnother(matrices, AS_CONTEXTS);
}
