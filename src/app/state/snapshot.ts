import type { Project } from '../../project/project';
import { METHOD_NAMES } from '../../analyses/index';
import { useReferences } from './references';
import { useRuns, type Runs } from './runs';
import { useSettings } from './settings';
import { useStudy } from './study';
import { useView } from './view';

export function finishedRuns(runs: Runs): Project['runs'] {
  return Object.fromEntries(METHOD_NAMES.flatMap((name) => (runs[name].run ? [[name, runs[name].run]] : [])));
}

/** The analysis as it stands. Changes to the study that have not taken effect are left out. */
export function currentProject(): Project | undefined {
  const { loaded } = useStudy.getState();
  return (
    loaded && {
      loaded,
      runs: finishedRuns(useRuns.getState()),
      referenceFiles: useReferences.getState().files,
      settings: { ...useSettings.getState(), study: loaded.settings },
      view: useView.getState(),
    }
  );
}
