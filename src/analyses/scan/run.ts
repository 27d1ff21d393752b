import { InputError } from '../../base/input-error';
import { remembered } from '../../base/remembered';
import { mention } from '../../base/setting';
import { thousands } from '../../base/words';
import { ALWAYS_KEPT_P, collectTests, plannedTests, type Collection } from '../../engine/association/collect';
import {
  LEAST_LOD,
  lodAt,
  logQAmong,
  strongestFirst,
  withQValues,
  type RankedTests,
  type Tests,
} from '../../engine/association/q-values';
import { TEST_FIELDS, type TestField } from '../../engine/association/tests';
import { distantTests, inflationOf } from '../../engine/checks/inflation';
import { comparing } from '../../engine/association/by-covariate';
import { withoutMainEffects } from '../../engine/association/main-effects';
import type { Units } from '../../engine/egenes/describe-leads';
import { finishEGenes, joinFounders, joinLoci, workEGenes } from '../../engine/egenes/egenes';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import type { WithLoci } from '../../engine/egenes/loci';
import { significanceAt } from '../../engine/egenes/thresholds';
import { GenePlan } from '../../engine/egenes/plan';
import { strongLookup } from '../../engine/egenes/strong';
import type { FounderRows } from '../../engine/reporting/founder-effects';
import type { Runner } from '../../engine/running/runner';
import type { MeanLeads } from '../../engine/variance/deviations';
import {
  finishVarianceEGenes,
  joinMeanLeads,
  varianceSubject,
  type VarianceSubject,
} from '../../engine/variance/variance-egenes';
import { byName, joinColumns, type Columns } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { firstIndex, indicesWhere, positionIn } from '../../numerics/arrays/indices';
import type { Comparison } from '../../study/covariates/comparable';
import { foundersIn, type Catalog } from '../../study/genome/catalog';
import { scanScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { SCAN_SETTINGS, type ScanSettings } from './settings';

export type JudgedTests = Columns<TestField | 'logQ' | 'logGeneP' | 'isCis'>;

export interface ScanResult extends RankedTests, WithLoci, Pick<ScanSettings, 'model' | 'pMax'> {
  scope: Scope;
  tests: JudgedTests;
  /** Each gene's strongest test, the strongest first. */
  best: Tests;
  units: Units | null;
  interact?: string;
  comparison?: Comparison;
  /** Absent without two chromosomes. */
  inflation?: number;
  /** For a variance scan. */
  meanLeads?: MeanLeads;
  /** For a multi-parent population. */
  founders?: FounderRows;
}

export interface ScanShard {
  collection: Collection;
  eGenes: EGenesPart;
  units: Units;
  distant: Float64Array;
  comparison?: Comparison;
  meanLeads?: MeanLeads;
}

/** The subject whose tests are those of this kind of scan. The study must be `ready`. */
export async function subjectToScan(
  study: Subject,
  { model, interact, seed, fdr, ...settings }: ScanSettings & { fdr: number },
  run: Runner,
): Promise<Partial<VarianceSubject> & { subject: Subject; comparison?: Comparison }> {
  if (interact && model !== 'linear') {
    throw new InputError('Genotype × covariate compares slopes, so it needs the linear model.');
  }
  const scope = scanScope(study.catalog, settings.scope);
  plannedTests(study.catalog, { scope, pMax: settings.pMax ?? undefined });
  return model === 'variance'
    ? varianceSubject(study, { scope, seed, fdr }, run)
    : comparing(study, interact, scope, run);
}

export async function workScan(
  study: Subject,
  settings: ScanSettings & { fdr: number },
  run: Runner,
): Promise<ScanShard> {
  const { model, pMax, maxTests, seed, fdr, interact } = settings;
  const scope = scanScope(study.catalog, settings.scope);
  const { subject, comparison, meanLeads, nulls } = await subjectToScan(study, settings, run);
  const byClass = model !== 'linear';
  const request = {
    byClass,
    scope,
    fdr,
    pMax: pMax ?? undefined,
    leastLod: model === 'lod' && pMax === null ? LEAST_LOD : undefined,
    wantsBest: true,
    most: maxTests ?? undefined,
    isStrict: true,
  };
  const plan = new GenePlan(await withoutMainEffects(subject, scope, run), { byClass, scope, seed, fdr });
  const eGenes = await workEGenes(plan, run, 'loci', nulls);
  const collection = await collectTests(
    subject,
    { ...request, asked: new Map(eGenes.strong.map(({ gene, variants }) => [gene, variants])) },
    run,
  );
  return {
    collection,
    comparison,
    eGenes,
    meanLeads,
    units: { transform: interact ? 'none' : subject.cohort.transform, scale: study.cohort.scale },
    distant: await distantTests(subject, byClass, run),
  };
}

export function finishScan(
  catalog: Catalog,
  shards: ScanShard[],
  { model, pMax, interact }: Pick<ScanSettings, 'model' | 'pMax' | 'interact'>,
): ScanResult {
  const collections = shards.map(({ collection }) => collection);
  const withQ = withQValues(collections);
  const leaders = joinColumns(
    TEST_FIELDS,
    collections.map((collection) => collection.best),
  );
  const best = strongestFirst(leaders);
  const parts = shards.map(({ eGenes }) => eGenes);
  const strongAt = strongLookup(parts);
  const { tests } = withQ;
  const meanLeads = model === 'variance' && joinMeanLeads(shards.flatMap((shard) => shard.meanLeads ?? []));
  return {
    ...withQ,
    model,
    pMax,
    ...(interact && { interact, comparison: shards[0].comparison }),
    scope: collections[0].request.scope,
    tests: {
      ...tests,
      ...byName(['logGeneP', 'isCis'], (column) =>
        tests.asked.map((asked, row) => asked && strongAt(column, tests.variant[row], tests.gene[row])),
      ),
    },
    best: { ...best, logQ: logQAmong(withQ, best.logP) },
    eGenes: meanLeads ? finishVarianceEGenes(catalog, parts, meanLeads) : finishEGenes(parts),
    ...(meanLeads && { meanLeads }),
    loci: joinLoci(parts),
    ...(foundersIn(catalog) && { founders: joinFounders(parts) }),
    units: shards[0].units,
    inflation: inflationOf(shards.map(({ distant }) => distant)),
  };
}

/** Whether a row of the tests passes its gene's threshold, in its family. */
export function significanceTest({ tests, eGenes }: ScanResult, fdr: number): (row: number) => boolean {
  const [{ gene, logGeneP, isCis }, significance] = [tests, significanceAt(eGenes, fdr)];
  return (row) => significance.passes(gene[row], logGeneP[row], isCis[row]);
}

export const supportedRows = remembered((result: ScanResult, fdr: number): Int32Array =>
  indicesWhere(result.tests.gene.length, significanceTest(result, fdr)),
);

/** The rows that a scan reports. */
export const reportedRows = remembered((result: ScanResult, fdr: number): Int32Array => {
  const { tests, model, pMax } = result;
  const [leastLogP, leastLogQ, isSignificant] = [
    toLog(pMax ?? ALWAYS_KEPT_P),
    toLog(fdr),
    significanceTest(result, fdr),
  ];
  return indicesWhere(
    tests.gene.length,
    (row) =>
      tests.logP[row] >= leastLogP ||
      (pMax === null &&
        (tests.logQ[row] >= leastLogQ || isSignificant(row) || (model === 'lod' && lodAt(tests, row) >= LEAST_LOD))),
  );
});

/** Says that the list of tests is short of what it would report, if it is. */
export function cutText(result: ScanResult, fdr: number): string | undefined {
  const { tests, keptUpTo, isCut } = result;
  const ranked = firstIndex(tests.logP.length, (row) => tests.logP[row] < toLog(keptUpTo));
  if (!isCut || (ranked > 0 && positionIn(reportedRows(result, fdr), ranked - 1) < 0)) return undefined;
  return `The associations are the ${thousands(tests.gene.length)} strongest tests, down to p = ${keptUpTo.toPrecision(2)}; weaker ones would pass too. Raise ${mention(SCAN_SETTINGS, 'maxTests')}, or save the summary statistics, which have every test.`;
}
