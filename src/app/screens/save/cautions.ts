// What the user must know about a saved file before passing it on.
import { listOf } from '../../../base/words';
import { METHODS } from '../../../analyses';
import type { AnyValues, Settings } from '../../../base/setting';
import { bySet, GROUPS, studiesIn, type Project } from '../../../project/project';
import { SampleNames } from '../../../project/withhold';

/** Says of each run that is under way what is saved in its place. */
export function unfinishedText({ runs, jobs = {} }: Project): string | undefined {
  const sentences = METHODS.flatMap(({ name, label }) => {
    const job = jobs[name];
    if (!job) return [];
    if (job.isControl) return `The shuffled control of ${label} is unfinished, and is left out.`;
    return `A run of ${label} is unfinished, and is left out${runs[name] ? ': the result here is that of the run before it' : ''}.`;
  });
  return sentences.join(' ') || undefined;
}

/** Where the report names samples, if it does anywhere. */
export function sampleIdsInReport(project: Project): string | undefined {
  const studies = studiesIn(project);
  const names = new SampleNames(studies);
  const naming = (settings: Settings, values: AnyValues): string[] =>
    Object.entries(settings).flatMap(([key, setting]) =>
      names.areNamedBy(setting, values[key]) ? `"${setting.label}"` : [],
    );
  const inCommands = bySet(project).flatMap(({ runs }) =>
    METHODS.flatMap(({ name }) => {
      const run = runs[name];
      return run ? [...naming(GROUPS.study, run.study.settings), ...naming(GROUPS[name], run.settings)] : [];
    }),
  );
  const files = [...studies.flatMap(({ inputs }) => inputs), ...project.referenceFiles];
  const places = [
    inCommands.length > 0 && `its commands’ options for ${listOf(new Set(inCommands))}`,
    files.some(({ name }) => names.areIn(name)) && 'the names of input files',
    studies.some(({ adjustedFor }) => adjustedFor.some((name) => names.areIn(name))) && 'the names of covariates',
  ].filter((place) => place !== false);
  return places.join(', and in ') || undefined;
}
