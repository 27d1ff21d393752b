// Joins contexts into one study: every individual and every gene that any of them has.
import { emptyPositions, pickPositions, type Matrix } from '../../formats/contents';
import { indices, pick } from '../../numerics/arrays/indices';
import { packRows } from '../../numerics/matrices/packed-rows';
import { withoutVersion } from '../genome/feature-ids';
import type { Covariate } from '../load/dataset';
import { sourceOf, stackPositions } from '../load/stack';
import type { Context } from './context';

/** A covariate describes the individuals if this many of them have the same value of it in two contexts, and none has two. */
const FEWEST_AGREEING = 8;

/** The genes of all the matrices, in a matrix with no values; and each matrix's rows, by those genes' numbers. */
export function uniteGenes(matrices: Matrix[]): { all: Matrix; numbers: Int32Array[] } {
  const numberOf = new Map<string, number>();
  const firsts: { matrix: Matrix; row: number }[] = [];
  const numbers = matrices.map((matrix) => {
    const uses = new Map<string, number>();
    return Int32Array.from(matrix.ids, (written, row) => {
      // The second row with some ID is matched with the other matrices' second.
      const id = withoutVersion(written);
      const key = `${uses.set(id, (uses.get(id) ?? 0) + 1).get(id)} ${id}`;
      if (!numberOf.has(key)) numberOf.set(key, firsts.push({ matrix, row }) - 1);
      return numberOf.get(key) ?? -1;
    });
  });
  const described = (key: 'symbols' | 'groups'): string[] | undefined =>
    matrices.some((matrix) => matrix[key]) ? firsts.map(({ matrix, row }) => matrix[key]?.[row] ?? '') : undefined;
  const placesIn = (matrix: Matrix): ReturnType<typeof emptyPositions> => {
    const rows = firsts.flatMap((first) => (first.matrix === matrix ? first.row : []));
    const { source, ids, positions } = matrix;
    return positions ? pickPositions(positions, rows) : { ...emptyPositions(source), ids: pick(ids, rows) };
  };
  const all = {
    source: sourceOf(matrices),
    ids: firsts.map(({ matrix, row }) => matrix.ids[row]),
    samples: [],
    values: packRows(0, []),
    symbols: described('symbols'),
    groups: described('groups'),
    positions: matrices.some(({ positions }) => positions) ? stackPositions(matrices.map(placesIn)) : undefined,
  };
  return { all, numbers };
}

/** The order in which some distinct numbers ascend. */
export function ascendingOrder(numbers: Int32Array): Int32Array {
  return indices(numbers.length).sort((a, b) => numbers[a] - numbers[b]);
}

function cellsOfIndividuals(name: string, contexts: Context[], individuals: number): string[] | undefined {
  const cells = Array<string>(individuals).fill('');
  let agreeing = 0;
  for (const context of contexts) {
    const own = context.covariates.find((covariate) => covariate.name === name);
    if (!own) return undefined;
    for (const [i, individual] of context.individuals.entries()) {
      if (cells[individual] && own.cells[i] && cells[individual] !== own.cells[i]) return undefined;
      if (cells[individual] && own.cells[i]) agreeing++;
      cells[individual] ||= own.cells[i];
    }
  }
  return agreeing >= FEWEST_AGREEING || /^(sex|gender)$/i.test(name) ? cells : undefined;
}

/** Takes out of the contexts the covariates that describe the individuals, such as sex or genotype PCs, which each repeats. */
export function shareCovariates(
  contexts: Context[],
  individuals: number,
  taken: string[],
): { contexts: Context[]; shared: Covariate[] } {
  const shared = contexts[0].covariates.flatMap((covariate) => {
    const cells = !taken.includes(covariate.name) && cellsOfIndividuals(covariate.name, contexts, individuals);
    return cells ? { ...covariate, cells } : [];
  });
  const isOwn = ({ name }: Covariate): boolean => !shared.some((covariate) => covariate.name === name);
  return {
    shared,
    contexts: contexts.map((context) => ({ ...context, covariates: context.covariates.filter(isOwn) })),
  };
}
