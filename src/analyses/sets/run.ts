import { remembered } from '../../base/remembered';
import {
  describeLeads,
  DESCRIPTION_FIELDS,
  unitsOf,
  widenIntervals,
  type Units,
} from '../../engine/egenes/describe-leads';
import { finishEGenes, nullsIn, workEGenes, type EGenes } from '../../engine/egenes/egenes';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import { significanceAt } from '../../engine/egenes/thresholds';
import { GenePlan } from '../../engine/egenes/plan';
import { joinCisByLd, leadsOf, type GeneScan } from '../../engine/egenes/scanner';
import { threadedScanner } from '../../engine/egenes/threaded-scanner';
import { FITTING, geneUnits } from '../../engine/joint/gene-units';
import { logQByDistance, testPairs, unlinkedPairs, type AskedPair } from '../../engine/epistasis/pairs';
import { gather, type Runner } from '../../engine/running/runner';
import {
  byName,
  columnsFromRows,
  joinByGene,
  rowAt,
  rowsOfGene,
  takeRows,
  type Columns,
} from '../../numerics/matrices/columns';
import { bhThreshold, toLog } from '../../numerics/statistics/false-discovery';
import { indices, indicesWhere, pick } from '../../numerics/arrays/indices';
import { largestFirst } from '../../numerics/arrays/order';
import type { Catalog } from '../../study/genome/catalog';
import { jointScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { SetsSettings } from './settings';
import { SETS_FIELDS, setsTask, type GeneSets } from './task';

/** Of a set's lead, given the gene's other leads. */
export const SET_FIELDS = [...SETS_FIELDS.sets, 'logGeneP', 'isCis', ...DESCRIPTION_FIELDS] as const;

/** `logP` is one-sided, for an interaction below 0. */
export const BACKUP_FIELDS = ['gene', 'a', 'b', 'genotypeR', 'interaction', 'logP'] as const;

interface JudgedSets extends GeneSets {
  backups: Columns<(typeof BACKUP_FIELDS)[number]>;
  scope: Scope;
  sets: Columns<(typeof SET_FIELDS)[number]>;
  units: Units | null;
}

export type SetsPart = JudgedSets & { eGenes: EGenesPart };

/** By gene, except for the backups: every pair tested, the strongest first. */
export type SetsResult = Omit<JudgedSets, 'factors'> & { backups: Columns<'logQ'>; eGenes: EGenes | null };

function joinParts(parts: GeneSets[]): GeneSets {
  const names = Object.keys(SETS_FIELDS) as (keyof GeneSets)[];
  return byName(names, (name) =>
    joinByGene<string>(
      SETS_FIELDS[name],
      parts.map((part) => part[name]),
    ),
  ) as GeneSets;
}

async function judgeSets(
  plan: GenePlan,
  sets: GeneSets['sets'],
  eGenes: EGenesPart,
  run: Runner,
): Promise<JudgedSets['sets']> {
  const scanner = threadedScanner(plan, run);
  const scans = Array.from(sets.gene, (gene, row): GeneScan => ({
    gene,
    given: pick(
      sets.lead,
      rowsOfGene(sets, gene).filter((other) => other !== row),
    ),
    within: Int32Array.of(sets.lead[row], sets.lead[row] + 1),
  }));
  const best = await scanner.scan(scans, 'Testing each set’s lead');
  const leads = leadsOf(scans, best, nullsIn(eGenes)).map(([trans, cis], row) => ({
    ...scans[row],
    ...(cis ?? trans ?? { variant: sets.lead[row], logGeneP: 0, lod: 0, isInCisSpan: 0, isCis: 0 }),
  }));
  await joinCisByLd(
    scanner,
    leads.map((lead) => ({ gene: lead.gene, lead })),
  );
  const described = widenIntervals(plan, (await describeLeads(scanner, leads)).columns, sets.lead);
  return { ...sets, ...columnsFromRows(['logGeneP', 'isCis'], leads), ...described };
}

async function testBackups(plan: GenePlan, sets: GeneSets['sets'], run: Runner): Promise<JudgedSets['backups']> {
  const pairs: AskedPair[] = [];
  for (const gene of new Set(sets.gene)) {
    pairs.push(...(await unlinkedPairs(plan, gene, pick(sets.lead, rowsOfGene(sets, gene)))));
  }
  const tests = await testPairs(plan, pairs, run);
  return {
    ...tests,
    logP: tests.logP.map((logP, row) =>
      tests.interaction[row] < 0 ? logP + Math.log10(2) : toLog(1 - 10 ** -logP / 2),
    ),
  };
}

export async function workSets(
  subject: Subject,
  settings: SetsSettings & { fdr: number; keepsFactors?: boolean },
  run: Runner,
  knownEGenes?: EGenesPart,
): Promise<SetsPart> {
  const scope = jointScope(subject.catalog, settings.scope);
  const fitted = joinParts(
    await gather(run, setsTask, { stage: FITTING, shared: settings, ...geneUnits(subject, scope) }),
  );
  const plan = new GenePlan(subject, { ...settings, byClass: false, scope });
  const eGenes = knownEGenes ?? (await workEGenes(plan, run, 'leads'));
  return {
    ...fitted,
    scope,
    sets: await judgeSets(plan, fitted.sets, eGenes, run),
    backups: await testBackups(plan, fitted.sets, run),
    eGenes,
    units: unitsOf(subject.cohort),
  };
}

export function finishSets(catalog: Catalog, parts: SetsPart[]): SetsResult {
  const { factors: _, ...joined } = joinParts(parts);
  const backups = joinByGene(
    BACKUP_FIELDS,
    parts.map((part) => part.backups),
  );
  const logQ = logQByDistance(catalog, backups, indices(backups.gene.length));
  return {
    ...joined,
    scope: parts[0].scope,
    sets: joinByGene(
      SET_FIELDS,
      parts.map((part) => part.sets),
    ),
    backups: takeRows({ ...backups, logQ }, largestFirst(backups.logP)),
    eGenes: finishEGenes(parts.map((part) => part.eGenes)),
    units: parts[0].units,
  };
}

/** The sets of eGenes whose leads pass, given the other leads. A shuffled control is held to the `real` run's thresholds. */
export const supportedSets = remembered(
  (
    { sets, eGenes }: Pick<SetsResult, 'sets' | 'eGenes'>,
    fdr: number,
    real?: Pick<SetsResult, 'eGenes'>,
  ): Int32Array => {
    const significance = significanceAt(eGenes, fdr, real?.eGenes);
    return indicesWhere(sets.gene.length, (row) =>
      significance.passes(sets.gene[row], sets.logGeneP[row], sets.isCis[row]),
    );
  },
);

export function supportedBackups({ backups: { logP, logQ } }: SetsResult, fdr: number, real?: SetsResult): Int32Array {
  if (!real) return indicesWhere(logQ.length, (row) => logQ[row] >= toLog(fdr));
  const mark = bhThreshold(fdr, supportedBackups(real, fdr).length, real.backups.logQ.length);
  return indicesWhere(logP.length, (row) => logP[row] >= mark);
}

/** The rows of `members`, or of `ties`, that belong to a row of `sets`. */
export function rowsOfSet(result: SetsResult, row: number, table: 'members' | 'ties' = 'members'): Int32Array {
  const { gene, set } = result.sets;
  return rowsOfGene(result[table], gene[row]).filter((member) => result[table].set[member] === set[row]);
}

/** A gene's variants with a PIP worth drawing. One that is in no credible set has the set 0. */
export function pipsOf({ members, others }: SetsResult, gene: number): Record<'variant' | 'pip' | 'set', number>[] {
  return [
    ...Array.from(rowsOfGene(members, gene), (row) => rowAt(members, row)),
    ...Array.from(rowsOfGene(others, gene), (row) => ({ ...rowAt(others, row), set: 0 })),
  ];
}
