import { create } from 'zustand';
import { METHODS } from '../../analyses/index';
import { explain } from '../../base/input-error';
import type { Progress } from '../../base/work';
import { controlOf, runWhole, type Analysis } from '../../engine/analysis';
import { countdown, type Forecast } from '../../engine/running/forecast';
import { resuming, runnerOn } from '../../engine/running/runner';
import type { Pool } from '../../engine/threads/pool';
import { Cancelled, ThreadLost } from '../../engine/threads/thread';
import { FileLost } from '../../formats/files/source';
import { byName } from '../../numerics/matrices/columns';
import { sameTexts } from '../../numerics/arrays/texts';
import type { Job, Project, Run } from '../../project/project';
import { isWhole, type Study } from '../../study/study';
import { partsOf } from '../storage/parts';
import { browserPool } from '../workers/spawn-browser';
import { absentFiles, absentNames, useAtHand } from './at-hand';
import { forecastOf } from './forecasts';
import { useSettings } from './settings';
import { studyChange } from './staleness';
import { useStudy } from './study';

const PROGRESS_INTERVAL_MS = 100;

export interface Activity extends Progress {
  isControl: boolean;
  secondsLeft?: number;
}

export interface RunState {
  run?: Run;
  job?: Job;
  /** What the job has found so far. It is only shown: never saved, and no part of any other screen. */
  interim?: { run: Run; note: string };
  activity?: Activity;
  problem?: string;
}

const METHOD_NAMES = METHODS.map(({ name }) => name);

/** By the name of the method. */
export const useRuns = create<Record<string, RunState>>(() => byName(METHOD_NAMES, () => ({})));

const pools = new Map<string, Pool>();
/** Threads that have started, and perhaps warmed up, and wait for the next run. */
let spare: Pool | undefined;

useStudy.subscribe(({ study }, before) => {
  if (study?.cohort && study !== before.study) spare ??= browserPool();
});

function takeThreads(): Pool {
  const pool = spare;
  spare = undefined;
  if (pool?.isWhole) return pool;
  pool?.close();
  return browserPool();
}

function change(name: string, update: RunState): void {
  useRuns.setState((runs) => ({ [name]: { ...runs[name], ...update } }));
}

function progressReporter(name: string, isControl: boolean, forecast?: Forecast): (progress: Progress) => void {
  const secondsLeftAt = countdown(forecast, () => performance.now() / 1000);
  let lastShown = 0;
  return (progress) => {
    if (progress.done > 0 && performance.now() - lastShown < PROGRESS_INTERVAL_MS) return;
    lastShown = performance.now();
    change(name, { activity: { ...progress, isControl, secondsLeft: secondsLeftAt(progress) } });
  };
}

function stopThreads(name: string): void {
  pools.get(name)?.close();
  pools.delete(name);
}

function waitingText(study: Study): string {
  return `This run is waiting for ${absentNames(study)}.`;
}

/** Does what is left of a job. The last result stays until the new one is complete. */
export async function carryOut(method: Analysis, job: Job, { withControl = true } = {}): Promise<void> {
  const { name } = method;
  const { study, settings, isControl } = job;
  if (!isWhole(study)) return;
  stopThreads(name);
  if (absentFiles(study).length > 0) return change(name, { job, activity: undefined, problem: waitingText(study) });
  const pool = takeThreads();
  pools.set(name, pool);
  change(name, {
    job,
    interim: undefined,
    problem: undefined,
    activity: { stage: 'Starting', done: 0, total: 1, isControl },
  });
  // Whatever makes a trial fail, the run itself meets and reports.
  const forecast = await forecastOf(method, study, settings).catch(() => undefined);
  if (pools.get(name) !== pool) return;
  const started = performance.now();
  const parts = partsOf(job);
  let result: object;
  try {
    const given = isControl ? controlOf(study, settings) : study;
    result = (await runWhole(
      method,
      given,
      settings,
      resuming(runnerOn(pool, progressReporter(name, isControl, forecast)), parts),
      isControl
        ? undefined
        : (found, note) => {
            if (pools.get(name) === pool) {
              change(name, { interim: { run: { study, settings, result: found as object, seconds: NaN }, note } });
            }
          },
    )) as object;
  } catch (error) {
    if (error instanceof Cancelled || pools.get(name) !== pool) return;
    stopThreads(name);
    await parts.flush();
    // Only a lost thread or file is worth resuming: any other fault would come again.
    change(name, {
      problem: error instanceof FileLost ? waitingText(study) : explain(error),
      activity: undefined,
      interim: undefined,
      job: error instanceof ThreadLost || error instanceof FileLost ? job : undefined,
    });
    return;
  }
  if (pools.get(name) !== pool) return;
  pools.delete(name);
  spare?.close();
  spare = pool;
  cancelRun(name);
  const { run } = useRuns.getState()[name];
  if (isControl) {
    change(name, { run: run && { ...run, control: result } });
    return;
  }
  change(name, { run: { study, settings, result, seconds: (performance.now() - started) / 1000 } });
  if (withControl) await startControl(method);
}

export async function startControl(method: Analysis): Promise<void> {
  const { run } = useRuns.getState()[method.name];
  if (run) await carryOut(method, { study: run.study, settings: run.settings, isControl: true });
}

export async function startRun(method: Analysis, options?: { withControl: boolean }): Promise<void> {
  const [{ study }, settings] = [useStudy.getState(), useSettings.getState()[method.name]];
  if (study) await carryOut(method, { study, settings, isControl: false }, options);
}

export function cancelRun(name: string): void {
  stopThreads(name);
  change(name, { activity: undefined, job: undefined, interim: undefined, problem: undefined });
}

export function replaceRuns(runs: Project['runs']): void {
  METHOD_NAMES.forEach(stopThreads);
  useRuns.setState(byName(METHOD_NAMES, (name) => ({ run: runs[name] })));
}

/** Gives results that came without their samples the study that they were made from, once it has been loaded. */
export function reunite(study: Study): void {
  for (const name of METHOD_NAMES) {
    const { run } = useRuns.getState()[name];
    if (!run || run.study.cohort || studyChange(run.study, study)) continue;
    const isSame = (['variants', 'genes'] as const).every((kind) =>
      sameTexts(run.study.catalog[kind].ids, study.catalog[kind].ids),
    );
    if (isSame) change(name, { run: { ...run, study } });
  }
}

/** A refusal is of the study and settings that it was met with. A lost thread can still be resumed. */
function forgetRefusal(name: string): void {
  const { problem, job } = useRuns.getState()[name];
  if (problem && !job) change(name, { problem: undefined });
}

useSettings.subscribe((now, before) =>
  METHOD_NAMES.filter((name) => now[name] !== before[name]).forEach(forgetRefusal),
);
useStudy.subscribe((now, before) => now.study !== before.study && METHOD_NAMES.forEach(forgetRefusal));
useAtHand.subscribe(({ returns }, before) => {
  for (const method of returns > before.returns ? METHODS : []) {
    const { job, activity } = useRuns.getState()[method.name];
    if (job && !activity && absentFiles(job.study).length === 0) void carryOut(method, job);
  }
});
