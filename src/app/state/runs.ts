import { create } from 'zustand';
import { analysisNamed, METHOD_NAMES, METHODS, type MethodName, type ResultOf } from '../../analyses/index';
import { explain } from '../../base/input-error';
import type { Settings } from '../../base/setting';
import type { Progress } from '../../base/work';
import { runWhole } from '../../engine/analysis';
import { exactLevel } from '../../engine/association/collect';
import { resuming, runnerOn } from '../../engine/runner';
import type { Pool } from '../../engine/threads/pool';
import { Cancelled, ThreadLost } from '../../engine/threads/thread';
import { byName } from '../../numerics/columns';
import { GROUPS, type AllSettings, type Loaded, type Project, type Run } from '../../project/project';
import { shuffleCohort } from '../../study/cohort';
import { partsOf } from '../storage/parts';
import { browserPool } from '../workers/spawn-browser';
import { agreeOn, useSettings } from './settings';
import { useStudy } from './study';

const PROGRESS_INTERVAL_MS = 100;

/** A run that has been started, and has neither finished nor been cancelled. */
export interface Job<Name extends MethodName = MethodName> {
  loaded: Loaded;
  settings: AllSettings[Name];
  /** The shuffled control of the last run, as `--shuffle` with the run's seed would give. */
  isControl: boolean;
}

export interface Activity extends Progress {
  isControl: boolean;
  secondsLeft?: number;
}

export interface RunState<Name extends MethodName> {
  run?: Run<Name>;
  job?: Job<Name>;
  activity?: Activity;
  problem?: string;
}

export type Runs = { [Name in MethodName]: RunState<Name> };

export const useRuns = create<Runs>(() => byName(METHOD_NAMES, () => ({})));

const pools = new Map<MethodName, Pool>();
/** Threads that have started, and perhaps warmed up, and wait for the next run. */
let spare: Pool | undefined;

useStudy.subscribe(({ loaded }, before) => {
  if (loaded?.individuals && loaded !== before.loaded) spare ??= browserPool();
});

function takeThreads(): Pool {
  const pool = spare;
  spare = undefined;
  if (pool?.isWhole) return pool;
  pool?.close();
  return browserPool();
}

function change<Name extends MethodName>(name: Name, update: RunState<Name>): void {
  useRuns.setState((runs) => ({ [name]: { ...runs[name], ...update } }));
}

function progressReporter(name: MethodName, isControl: boolean): (progress: Progress) => void {
  let stageStarted = 0;
  let lastShown = 0;
  return (progress) => {
    const now = performance.now();
    if (progress.done === 0) stageStarted = now;
    else if (now - lastShown < PROGRESS_INTERVAL_MS) return;
    lastShown = now;
    const seconds = (now - stageStarted) / 1000;
    const secondsLeft = seconds > 1 ? (seconds * (progress.total - progress.done)) / progress.done : undefined;
    change(name, { activity: { ...progress, isControl, secondsLeft } });
  };
}

function stopThreads(name: MethodName): void {
  pools.get(name)?.close();
  pools.delete(name);
}

/** Does what is left of a job. The last result stays until the new one is complete. */
export async function carryOut<Name extends MethodName>(name: Name, job: Job<Name>): Promise<void> {
  const { loaded, settings, isControl } = job;
  if (!loaded.individuals) return;
  const { study } = loaded.individuals;
  stopThreads(name);
  const pool = takeThreads();
  pools.set(name, pool);
  change(name, { job, problem: undefined, activity: { stage: 'Starting', done: 0, total: 1, isControl } });
  const started = performance.now();
  const parts = partsOf(job);
  let result: ResultOf<Name>;
  try {
    const given = isControl ? { ...study, cohort: shuffleCohort(study.cohort, settings.seed) } : study;
    result = (await runWhole<Settings, Settings, unknown, unknown>(
      analysisNamed(name),
      given,
      settings,
      resuming(runnerOn(pool, progressReporter(name, isControl)), parts),
    )) as ResultOf<Name>;
  } catch (error) {
    if (error instanceof Cancelled || pools.get(name) !== pool) return;
    stopThreads(name);
    await parts.flush();
    // Only a lost thread is worth resuming: any other fault would come again.
    change(name, { problem: explain(error), activity: undefined, job: error instanceof ThreadLost ? job : undefined });
    return;
  }
  if (pools.get(name) !== pool) return;
  pools.delete(name);
  spare?.close();
  spare = pool;
  cancelRun(name);
  const { run } = useRuns.getState()[name] as RunState<Name>;
  if (isControl) {
    change(name, { run: run && { ...run, control: result } });
    return;
  }
  change(name, { run: { loaded, settings, result, seconds: (performance.now() - started) / 1000 } });
  await startControl(name);
}

export async function startControl<Name extends MethodName>(name: Name): Promise<void> {
  const { run } = useRuns.getState()[name] as RunState<Name>;
  if (run) await carryOut(name, { loaded: run.loaded, settings: run.settings, isControl: true });
}

export async function startRun<Name extends MethodName>(name: Name): Promise<void> {
  const { loaded } = useStudy.getState();
  if (loaded) await carryOut(name, { loaded, settings: useSettings.getState()[name], isControl: false });
}

export function cancelRun(name: MethodName): void {
  stopThreads(name);
  change(name, { activity: undefined, job: undefined });
}

export function replaceRuns(runs: Project['runs']): void {
  METHOD_NAMES.forEach(stopThreads);
  useRuns.setState(byName(METHOD_NAMES, (name) => ({ run: runs[name] })) as Runs);
}

/** Whether a run with the q cutoff of `settings` would have kept just the tests that this one kept. */
export function keepsSameTests<Name extends MethodName>(
  name: Name,
  run: Run<Name>,
  { fdr }: AllSettings[Name],
): boolean {
  return name === 'sets' || exactLevel(fdr) === exactLevel(run.settings.fdr);
}

/** How the study that a run was made on differs from this one, if it does. */
export function studyChange(before: Loaded, now: Loaded | undefined): string | undefined {
  const checksums = ({ inputs }: Loaded): string =>
    inputs
      .map(({ role, sha256 }) => role + sha256)
      .sort()
      .join();
  if (!now || checksums(now) !== checksums(before)) return 'The files have changed since this result was computed.';
  return agreeOn(GROUPS.study, now.settings, before.settings)
    ? undefined
    : 'The study’s settings have changed since this result was computed.';
}

/** Gives results that came without their samples the study that they were made from, once it has been loaded. */
export function reunite(loaded: Loaded): void {
  const sameIds = (a: string[], b: string[]): boolean => a.length === b.length && a.every((id, i) => id === b[i]);
  for (const name of METHOD_NAMES) {
    const { run } = useRuns.getState()[name];
    if (!run || run.loaded.individuals || studyChange(run.loaded, loaded)) continue;
    const isSame = (['variants', 'genes'] as const).every((kind) =>
      sameIds(run.loaded.catalog[kind].ids, loaded.catalog[kind].ids),
    );
    if (isSame) change<MethodName>(name, { run: { ...run, loaded } });
  }
}

/** What has changed since a run was made, if anything has. */
export function changeSince<Name extends MethodName>(
  name: Name,
  run: Run<Name>,
  loaded: Loaded | undefined,
  settings: AllSettings[Name],
): string | undefined {
  const ofStudy = studyChange(run.loaded, loaded);
  if (ofStudy) return ofStudy;
  if (!agreeOn(METHODS[name].settings, settings, run.settings)) {
    return 'The settings have changed since this result was computed.';
  }
  const exact = exactLevel(run.settings.fdr);
  return name !== 'sets' && settings.fdr > exact
    ? `In this result q is exact up to ${exact}. Above that it is an upper bound, so some findings may be missing.`
    : undefined;
}
