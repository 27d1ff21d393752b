import { create } from 'zustand';
import type { Analysis } from '../methods/analysis';
import { shuffleCohort } from '../study/cohort';
import { explain } from '../study/input-error';
import type { Study } from '../study/prepare';
import type { Settings } from '../study/setting';
import { Pool, type Progress } from '../workers/pool';
import { spawnBrowserWorker } from '../workers/spawn-browser';
import { Cancelled } from '../workers/thread';
import { METHODS, METHOD_NAMES, type MethodName, type ResultOf } from './methods';
import { type AllSettings, GROUPS, agreeOn, useSettings } from './settings';
import { type Loaded, useStudy } from './study';

const MOST_THREADS = 16;
const PROGRESS_INTERVAL_MS = 100;

/** A finished run, with the study and settings that it came from. */
export interface Run<Name extends MethodName> {
  loaded: Loaded;
  settings: AllSettings[Name];
  result: ResultOf<Name>;
  seconds: number;
  /** The same run on shuffled samples, once that has finished too. */
  control?: ResultOf<Name>;
}

export interface Activity extends Progress {
  isControl: boolean;
  secondsLeft?: number;
}

export interface RunState<Name extends MethodName> {
  run?: Run<Name>;
  activity?: Activity;
  problem?: string;
}

export type Runs = { [Name in MethodName]: RunState<Name> };

function noRuns(): Runs {
  return Object.fromEntries(METHOD_NAMES.map((name) => [name, {}])) as Runs;
}

export const useRuns = create<Runs>(noRuns);

const pools = new Map<MethodName, Pool>();

function change<Name extends MethodName>(name: Name, update: Partial<RunState<Name>>): void {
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

/** Undefined if the run was cancelled or failed. */
async function compute<Name extends MethodName>(
  name: Name,
  study: Study,
  settings: AllSettings[Name],
  isControl: boolean,
): Promise<ResultOf<Name> | undefined> {
  cancelRun(name);
  const pool = new Pool(spawnBrowserWorker, Math.min(navigator.hardwareConcurrency, MOST_THREADS));
  pools.set(name, pool);
  change(name, { problem: undefined });
  try {
    const analysis = METHODS[name] as unknown as Analysis<Settings, Settings, ResultOf<Name>>;
    return await analysis.run(study, settings, pool.runner(progressReporter(name, isControl)));
  } catch (error) {
    if (!(error instanceof Cancelled)) change(name, { problem: explain(error) });
    return undefined;
  } finally {
    if (pools.get(name) === pool) cancelRun(name);
  }
}

/** Repeats the last run on shuffled samples, as `--shuffle` with the run's seed does. */
export async function startControl<Name extends MethodName>(name: Name): Promise<void> {
  const { run } = useRuns.getState()[name] as RunState<Name>;
  if (!run) return;
  const { study } = run.loaded;
  const control = await compute(
    name,
    { ...study, cohort: shuffleCohort(study.cohort, run.settings.seed) },
    run.settings,
    true,
  );
  if (control) change(name, { run: { ...run, control } });
}

/** The last result stays until the new one is complete. */
export async function startRun<Name extends MethodName>(name: Name): Promise<void> {
  const { loaded } = useStudy.getState();
  if (!loaded) return;
  const settings = useSettings.getState()[name];
  const started = performance.now();
  const result = await compute(name, loaded.study, settings, false);
  if (!result) return;
  change(name, { run: { loaded, settings, result, seconds: (performance.now() - started) / 1000 } });
  await startControl(name);
}

export function cancelRun(name: MethodName): void {
  pools.get(name)?.close();
  pools.delete(name);
  change(name, { activity: undefined });
}

export function clearRuns(): void {
  METHOD_NAMES.forEach(cancelRun);
  useRuns.setState(noRuns());
}

/** What has changed since a run was made, if anything has. */
export function changeSince<Name extends MethodName>(
  name: Name,
  run: Run<Name>,
  loaded: Loaded | undefined,
  settings: AllSettings[Name],
): string | undefined {
  const checksums = (of?: Loaded): string | undefined => of?.inputs.map(({ role, sha256 }) => role + sha256).join();
  if (!loaded || checksums(loaded) !== checksums(run.loaded)) return 'The files have changed';
  if (!agreeOn(GROUPS.study, loaded.settings, run.loaded.settings)) return 'The study’s settings have changed';
  return agreeOn(METHODS[name].settings, settings, run.settings) ? undefined : 'The settings have changed';
}
