import { create } from 'zustand';
import { METHODS } from '../../analyses/index';
import { attempt } from '../../base/attempt';
import { explain } from '../../base/input-error';
import type { Progress } from '../../base/work';
import { controlOf, runWhole, setFor, studyFor, type Analysis } from '../../engine/analysis';
import { countdown, type Forecast } from '../../engine/running/forecast';
import { resuming, runnerOn } from '../../engine/running/runner';
import type { Pool } from '../../engine/threads/pool';
import { Cancelled, ThreadLost } from '../../engine/threads/thread';
import { FileLost } from '../../formats/files/source';
import { byName } from '../../numerics/matrices/columns';
import { sameTexts } from '../../numerics/arrays/texts';
import type { Job, OtherRun, Project, Run } from '../../project/project';
import { TRAITS } from '../../study/contexts/names';
import type { SetChoice } from '../../study/contexts/sets';
import { onMarkersIfAny } from '../../study/cross/markers';
import { isWhole, type Study, type WholeStudy } from '../../study/study';
import { partsOf } from '../storage/parts';
import { browserPool } from '../workers/spawn-browser';
import { absentFiles, absentNames, useAtHand } from './at-hand';
import { forecastOf } from './forecasts';
import { exchangeRuns, haveSameSet, isInView, otherRunOf, useOtherRuns } from './other-runs';
import { studyOfSet } from './sets';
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

/** The run of this study's phenotype set, in view or not. */
function runOn(method: Analysis, study: Study): Run | undefined {
  return isInView(method, study, useStudy.getState().study)
    ? useRuns.getState()[method.name].run
    : otherRunOf(method, study);
}

/** The user may have chosen another set while it ran. */
function keepRun(method: Analysis, run: Run): void {
  if (isInView(method, run.study, useStudy.getState().study)) change(method.name, { run });
  else exchangeRuns(method, run);
}

/** Brings into view the runs of the study's phenotype set. */
function showRunsOf(study: Study): void {
  for (const method of METHODS.filter(({ takesAllContexts }) => !takesAllContexts)) {
    const [{ run }, returning] = [useRuns.getState()[method.name], otherRunOf(method, study)];
    const stays = run && (returning ? haveSameSet(run.study, study) : isInView(method, run.study, study));
    if (stays || (!run && !returning) || (method.takesTraits && study.set?.name === TRAITS && run)) continue;
    exchangeRuns(method, run, returning);
    change(method.name, { run: returning, interim: undefined });
  }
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
            if (pools.get(name) === pool && isInView(method, study, useStudy.getState().study)) {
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
  const run = isControl
    ? runOn(method, study)
    : { study, settings, result, seconds: (performance.now() - started) / 1000 };
  if (run) keepRun(method, isControl ? { ...run, control: result } : run);
  if (!isControl && withControl) await startControl(method, run);
}

export async function startControl(method: Analysis, run = useRuns.getState()[method.name].run): Promise<void> {
  if (run) await carryOut(method, { study: run.study, settings: run.settings, isControl: true });
}

/** The study that an analysis takes, where that is not the chosen set. Undefined if it could not be made, or the run was cancelled meanwhile. */
async function withNeededSet({ name }: Analysis, study: WholeStudy, choice: SetChoice): Promise<Study | undefined> {
  const activity = { stage: 'Preparing the phenotypes', done: 0, total: 1, isControl: false };
  cancelRun(name);
  change(name, { activity });
  const isWanted = (): boolean => useRuns.getState()[name].activity === activity;
  try {
    const made = await studyOfSet(study, choice);
    return isWanted() ? made : undefined;
  } catch (error) {
    if (isWanted()) {
      change(name, { activity: undefined, problem: error instanceof FileLost ? waitingText(study) : explain(error) });
    }
    return undefined;
  }
}

export async function startRun(method: Analysis, options?: { withControl: boolean }): Promise<void> {
  const [present, settings] = [useStudy.getState().study, useSettings.getState()[method.name]];
  const needed = present && setFor(method, present.settings);
  const study = needed && isWhole(present) && present.set ? await withNeededSet(method, present, needed) : present;
  if (!isWhole(study)) return;
  const { value: taken, problem } = attempt(() => studyFor(method, study, settings));
  if (taken) await carryOut(method, { study: taken, settings, isControl: false }, options);
  else change(method.name, { problem });
}

export function cancelRun(name: string): void {
  stopThreads(name);
  change(name, { activity: undefined, job: undefined, interim: undefined, problem: undefined });
}

export function replaceRuns(runs: Project['runs'], others: OtherRun[] = []): void {
  useOtherRuns.setState({ runs: others });
  METHOD_NAMES.forEach(stopThreads);
  useRuns.setState(byName(METHOD_NAMES, (name) => ({ run: runs[name] })));
}

/** Gives results that came without their samples the study that they were made from, once it has been loaded. */
export function reunite(loaded: WholeStudy): void {
  for (const name of METHOD_NAMES) {
    const { run } = useRuns.getState()[name];
    const study = run?.study.catalog.cross?.isOnMarkers ? onMarkersIfAny(loaded) : loaded;
    if (!run || run.study.cohort || !haveSameSet(run.study, study) || studyChange(run.study, study)) continue;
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
useStudy.subscribe(({ study }, before) => {
  if (study === before.study) return;
  METHOD_NAMES.forEach(forgetRefusal);
  if (study) showRunsOf(study);
});
useAtHand.subscribe(({ returns }, before) => {
  for (const method of returns > before.returns ? METHODS : []) {
    const { job, activity } = useRuns.getState()[method.name];
    if (job && !activity && absentFiles(job.study).length === 0) void carryOut(method, job);
  }
});
