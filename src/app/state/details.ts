// Details are made again from the study and the seed when someone looks at them, so results need not keep them.
import type { LassoSettings } from '../../analyses/lasso/settings';
import { variantDetail, type VariantDetail } from '../../analyses/mrmr/detail';
import { geneStates } from '../../analyses/mrmr/states';
import type { ScanResult } from '../../analyses/scan/run';
import { geneProfile } from '../../engine/association/profile';
import type { TestField } from '../../engine/association/task';
import type { GeneDetail } from '../../engine/lasso/gene-fit';
import { runnerOn, type Runner } from '../../engine/runner';
import type { Pool } from '../../engine/threads/pool';
import { takeRows, type Columns } from '../../numerics/columns';
import { indicesWhere } from '../../numerics/indices';
import type { Loaded, Run } from '../../project/project';
import { sliceCohort, type Cohort } from '../../study/cohort';
import { ScopeMap } from '../../study/genome/scope';
import type { Study } from '../../study/load/prepare';
import { evenlySpaced, type Overview } from '../../study/overview';
import type { Scope } from '../../study/settings';
import { Latest } from '../workers/latest';
import { browserPool, spawnBrowserWorker } from '../workers/spawn-browser';
import type { StudyHost } from '../workers/study-host';

const DETAIL_THREADS = 4;

const fitter = new Latest<StudyHost>(spawnBrowserWorker);

/** Undefined for a gene with no model, or without the samples. */
export async function lassoDetail(
  { individuals }: Loaded,
  scope: Scope,
  settings: LassoSettings,
  gene: number,
): Promise<GeneDetail | undefined> {
  if (!individuals) return undefined;
  const { catalog, cohort } = individuals.study;
  const variants = new ScopeMap(catalog, scope).variantsOf(gene);
  return fitter.call((host) =>
    host.geneDetail(sliceCohort(cohort, variants, [gene]), variants, catalog.genes.ids[gene], settings),
  );
}

let detailPool: { pool: Pool; isSound: boolean } | undefined;

/** The latest request wins: one still running fails with Cancelled. */
async function onDetailThreads<Result>(work: (run: Runner) => Promise<Result>): Promise<Result> {
  if (!detailPool?.isSound) detailPool?.pool.close();
  const own = { pool: detailPool?.isSound ? detailPool.pool : browserPool(DETAIL_THREADS), isSound: false };
  detailPool = own;
  const result = await work(runnerOn(own.pool));
  own.isSound = true;
  return result;
}

const statesOf = new WeakMap<object, Int32Array>();

export async function mrmrDetail(
  { loaded: { individuals }, settings, result }: Omit<Run<'mrmr'>, 'seconds'>,
  variant: number,
): Promise<VariantDetail | undefined> {
  if (!individuals) return undefined;
  return onDetailThreads(async (run) => {
    const states = statesOf.get(result) ?? (await geneStates(individuals.study.cohort, settings.stateCut, run));
    statesOf.set(result, states);
    return variantDetail(individuals.study, states, variant, settings, run);
  });
}

/** A gene's test with each variant in scope. Without the samples: those that a scan kept, if there was one. */
export async function geneTests(
  { individuals }: Loaded,
  gene: number,
  scope: Scope,
  scan?: ScanResult,
): Promise<Columns<TestField> | undefined> {
  if (!individuals) {
    return (
      scan &&
      takeRows(
        scan.tests,
        indicesWhere(scan.tests.gene.length, (row) => scan.tests.gene[row] === gene),
      )
    );
  }
  const { study } = individuals;
  const variants = new ScopeMap(study.catalog, scope).variantsOf(gene);
  return onDetailThreads((run) =>
    geneProfile(study, gene, variants, scan !== undefined && scan.model !== 'linear', run),
  );
}

const summariser = new Latest<StudyHost>(spawnBrowserWorker);
const overviews = new WeakMap<Study, Overview>();

export async function studyOverview(study: Study): Promise<Overview> {
  const { cohort } = study;
  const sample = (): Cohort =>
    sliceCohort(cohort, evenlySpaced(cohort.genotypes.rows.length), evenlySpaced(cohort.expression.rows.length));
  const overview = overviews.get(study) ?? (await summariser.call((host) => host.overviewOf(sample())));
  summariser.stop();
  overviews.set(study, overview);
  return overview;
}
