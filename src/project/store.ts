// From a project in memory to its stored form.
import type * as v from 'valibot';
import type { AnyValues, Settings } from '../base/setting';
import { byName } from '../numerics/matrices/columns';
import { STUDY_SETTINGS } from '../study/settings';
import { joinedOf, type Study } from '../study/study';
import { GROUPS, type Project, type Run } from './project';
import { DATA, STUDY, type Head, type Stored } from './schema';

export function textsOf(settings: Settings, values: AnyValues): Record<string, string> {
  return byName(Object.keys(settings), (key) => settings[key].format(values[key]));
}

function given<Value>(values: Partial<Record<string, Value>> = {}): [string, Value][] {
  return Object.entries(values).filter((entry): entry is [string, Value] => entry[1] !== undefined);
}

/** `keyOf` names a large object. The same object must get the same name, so that it is stored once. */
export function store(project: Project, keyOf: (value: object) => string): Stored & { head: Head } {
  const records: Stored['records'] = {};
  function put(owner: object, record: unknown = owner): string {
    records[keyOf(owner)] = record;
    return keyOf(owner);
  }
  function putStudy(study: Study): string {
    const { simulated, origin } = study;
    const settings = textsOf(STUDY_SETTINGS, study.settings);
    if (!origin) {
      const { inputs, withheld, catalog, sizes, adjustedFor, set, remedies } = study;
      const record = { inputs, simulated, settings, withheld, catalog, sizes, adjustedFor, set, remedies };
      return put(study, record satisfies v.InferOutput<typeof STUDY>);
    }
    const [{ files, kept }, dataset] = [origin, joinedOf(origin)];
    const data = put(dataset, { files, dataset } satisfies v.InferOutput<typeof DATA>);
    return put(study, { simulated, settings, data, kept } satisfies v.InferOutput<typeof STUDY>);
  }
  const putRun = (name: string, { study, settings, result, control, seconds }: Run): Head['runs'][string] => ({
    study: putStudy(study),
    settings: textsOf(GROUPS[name], settings),
    result: put(result),
    control: control && put(control),
    seconds,
  });
  const head: Head = {
    study: putStudy(project.study),
    runs: Object.fromEntries(given(project.runs).map(([name, run]) => [name, putRun(name, run)])),
    otherRuns: project.otherRuns?.map(({ method, run }) => ({ method, ...putRun(method, run) })),
    jobs: Object.fromEntries(
      given(project.jobs).map(([name, job]) => [
        name,
        {
          study: putStudy(job.study),
          settings: textsOf(GROUPS[name], job.settings),
          parts: put(job, null),
          isControl: job.isControl,
        },
      ]),
    ),
    referenceFiles: project.referenceFiles.map((file) => put(file)),
    settings: byName(Object.keys(GROUPS), (name) => textsOf(GROUPS[name], project.settings[name])),
    view: project.view,
  };
  return { head, records };
}
