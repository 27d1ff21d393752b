import { geneUnits } from '../../engine/gene-units';
import { gather, type Runner } from '../../engine/runner';
import { joinColumns, takeRows, type Columns } from '../../numerics/columns';
import { benjaminiHochberg, toLog } from '../../numerics/false-discovery';
import { firstIndex, indices, indicesWhere } from '../../numerics/indices';
import { largestFirst } from '../../numerics/order';
import { jointScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { SetsSettings } from './settings';
import { SETS_FIELDS, setsTask, type GeneSets } from './task';

export type SetsPart = GeneSets & { scope: Scope };

/** By gene, except for the backups: every pair tested, the strongest first. */
export type SetsResult = SetsPart & { backups: Columns<'logQ'> };

function joinParts(parts: GeneSets[]): GeneSets {
  function byGene<Name extends string>(
    names: readonly (Name | 'gene')[],
    of: (part: GeneSets) => Columns<Name | 'gene'>,
  ): Columns<Name | 'gene'> {
    const joined = joinColumns(names, parts.map(of));
    return takeRows(joined, largestFirst(joined.gene.map((gene) => -gene)));
  }
  return {
    members: byGene(SETS_FIELDS.members, (part) => part.members),
    ties: byGene(SETS_FIELDS.ties, (part) => part.ties),
    sets: byGene(SETS_FIELDS.sets, (part) => part.sets),
    backups: byGene(SETS_FIELDS.backups, (part) => part.backups),
    genes: byGene(SETS_FIELDS.genes, (part) => part.genes),
  };
}

export async function workSets(study: Subject, settings: SetsSettings, run: Runner): Promise<SetsPart> {
  const scope = jointScope(study.catalog, settings.scope);
  return {
    scope,
    ...joinParts(await gather(run, setsTask, { stage: 'Fitting genes', shared: settings, ...geneUnits(study, scope) })),
  };
}

export function finishSets(parts: SetsPart[]): SetsResult {
  const joined = joinParts(parts);
  const { logP } = joined.backups;
  return {
    ...joined,
    scope: parts[0].scope,
    backups: takeRows({ ...joined.backups, logQ: benjaminiHochberg(logP) }, largestFirst(logP)),
  };
}

export function supportedBackups({ backups: { logQ } }: SetsResult, fdr: number): Int32Array {
  return indicesWhere(logQ.length, (row) => logQ[row] >= toLog(fdr));
}

/** One gene's rows of a table that is in order of genes. */
export function rowsOfGene(table: Columns<'gene'>, gene: number): Int32Array {
  const [first, end] = [gene, gene + 1].map((bound) =>
    firstIndex(table.gene.length, (row) => table.gene[row] >= bound),
  );
  return indices(end - first, first);
}

/** The rows of `members`, or of `ties`, that belong to a row of `sets`. */
export function rowsOfSet(result: SetsResult, row: number, table: 'members' | 'ties' = 'members'): Int32Array {
  const { gene, set } = result.sets;
  return rowsOfGene(result[table], gene[row]).filter((member) => result[table].set[member] === set[row]);
}
