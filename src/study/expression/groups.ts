// Phenotypes such as introns, transcripts or probes may belong to a group, which is usually their gene.
import { group } from 'd3';
import { InputError } from '../../base/input-error';
import { mention } from '../../base/setting';
import { counted, someOf } from '../../base/words';
import { addPosition, emptyPositions, strandFrom, type Matrix, type Note, type Sheet } from '../../formats/contents';
import { INTRON_ID } from '../../formats/expression/leafcutter';
import { survey } from '../../numerics/arrays/survey';
import { packRows, unpackRow } from '../../numerics/matrices/packed-rows';
import { selectRows } from '../../numerics/matrices/row-operations';
import { withoutVersion } from '../genome/feature-ids';
import { JOIN_SETTINGS, type JoinSettings } from '../settings';

/** Either column may hold the phenotypes. */
function groupsInSheets({ source, ids }: Matrix, sheets: Sheet[]): string[] {
  const rows = sheets.flatMap((sheet) => sheet.rows);
  const [asWritten, turned] = [0, 1].map((column) => {
    const groupOf = new Map(rows.map((row) => [withoutVersion(row[column]), row[1 - column]]));
    return ids.map((id) => groupOf.get(withoutVersion(id)) ?? '');
  });
  const groups = turned.filter(Boolean).length > asWritten.filter(Boolean).length ? turned : asWritten;
  if (groups.some(Boolean)) return groups;
  throw new InputError(
    `${sheets[0].source} gives a group for none of the phenotypes in ${source}. It names ${someOf(rows.map(([id]) => id))}, where they are ${someOf(ids)}.`,
  );
}

/** LeafCutter's IDs hold an intron's place and its cluster, and in GTEx its gene too. */
function withIntronsKnown(matrix: Matrix): Matrix {
  if (!matrix.ids.every((id) => INTRON_ID.test(id))) return matrix;
  const introns = matrix.ids.map((id) => INTRON_ID.exec(id)?.groups ?? {});
  const positions = { ...emptyPositions(matrix.source), strands: introns.map(({ strand }) => strandFrom(strand)) };
  introns.forEach(({ chromosome, start, end }, row) =>
    addPosition(positions, matrix.ids[row], chromosome, Number(start), Number(end)),
  );
  return {
    ...matrix,
    // Clusters are numbered anew in each run of LeafCutter, which may be of one chromosome.
    groups: matrix.groups ?? introns.map(({ chromosome, cluster, gene }) => gene ?? `${chromosome}:${cluster}`),
    positions: matrix.positions ?? positions,
  };
}

/** A sample in which the whole group is 0 has no shares. */
function asShares(matrix: Matrix, groups: string[]): Matrix {
  const { source, ids, samples, values } = matrix;
  const families = [...group(ids.keys(), (row) => groups[row] || row).values()];
  function* shares(): Generator<Float64Array> {
    for (const members of families) {
      const rows = members.map((row) => unpackRow(values, row));
      if (rows.some((row) => survey(row).least < 0)) {
        throw new InputError(
          `${source} has negative values, so they are not amounts that can be shared out. Give counts or TPM, or turn off ${mention(JOIN_SETTINGS, 'asShares')}.`,
        );
      }
      const totals = Float64Array.from(samples, (_, i) => rows.reduce((total, row) => total + row[i], 0));
      yield* rows.map((row) => row.map((value, i) => value / totals[i]));
    }
  }
  const places = new Int32Array(ids.length);
  families.flat().forEach((row, place) => (places[row] = place));
  return { ...matrix, values: selectRows(packRows(samples.length, shares()), places), quantity: 'shares' };
}

function holdsIntronCounts({ ids, values, quantity }: Matrix): boolean {
  const isWhole = (row: number): boolean => {
    const { least, given, whole } = survey(unpackRow(values, row));
    return least >= 0 && whole === given;
  };
  return quantity !== 'shares' && ids.every((id, row) => INTRON_ID.test(id) && isWhole(row));
}

/** Settles each phenotype's group, and where that is asked for makes its values shares of the group's total. */
export function withGroups(read: Matrix, sheets: Sheet[], settings: JoinSettings, notes: Note[]): Matrix {
  const matrix = withIntronsKnown(read);
  const given = sheets.length > 0 ? groupsInSheets(matrix, sheets) : (matrix.groups ?? []);
  const named = given.filter(Boolean);
  // Where no group has two members, groups would change nothing.
  const groups = new Set(named).size < named.length ? given : undefined;
  if (!groups && settings.asShares) {
    throw new InputError(
      `${mention(JOIN_SETTINGS, 'asShares')} needs phenotypes in groups, and those of ${matrix.source} have none. Add a column named gene_id to it, or a file of phenotype groups.`,
    );
  }
  if (!groups) return { ...matrix, groups };
  const { source } = matrix;
  notes.push({
    source,
    text: `${counted(named.length, 'phenotype')} belong to ${counted(new Set(named).size, 'group')}.`,
  });
  if (matrix.quantity === 'shares' || !(settings.asShares || holdsIntronCounts(matrix))) return { ...matrix, groups };
  notes.push({ source, text: 'Each phenotype is taken as its share of its group’s total.' });
  return asShares({ ...matrix, groups }, groups);
}
