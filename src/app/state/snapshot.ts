import { byName } from '../../numerics/matrices/columns';
import type { Project } from '../../project/project';
import { useOtherRuns } from './other-runs';
import { useReferences } from './references';
import { useRuns, type RunState } from './runs';
import { useSettings } from './settings';
import { useStudy } from './study';
import { useView } from './view';

export function finishedRuns(states: Record<string, RunState>): Project['runs'] {
  return byName(Object.keys(states), (name) => states[name].run);
}

/** The analysis as it stands. Changes to the study that have not taken effect are left out. */
export function currentProject(): Project | undefined {
  const { study } = useStudy.getState();
  const states = useRuns.getState();
  return (
    study && {
      study,
      runs: finishedRuns(states),
      otherRuns: useOtherRuns.getState().runs,
      jobs: byName(Object.keys(states), (name) => states[name].job),
      referenceFiles: useReferences.getState().files,
      settings: { ...useSettings.getState(), study: study.settings },
      view: useView.getState(),
    }
  );
}
