// Takes an analysis apart into a head and records, and puts it together again.
import { PROJECT_VERSION } from '../../formats/stored-header';
import {
  loadedFrom,
  type Individuals,
  type Loaded,
  type Project,
  type ReferenceFile,
  type Run,
} from '../../project/project';
import type { MethodName } from '../../analyses/index';
import type { Job } from '../state/runs';
import { keyOf, keys, randomKey, type Head } from './database';

/** The bundle's name holds a hash of the code. */
const BUILD = import.meta.url;

export interface Snapshot {
  project: Project;
  jobs: Partial<Record<MethodName, Job>>;
}

/** A study without its data, which changes far less often than its settings do. */
type StudyRecord =
  Loaded | (Pick<Loaded, 'simulated' | 'settings'> & Pick<Individuals, 'preparation'> & { data: string });

function mapValues<From, To>(
  values: Partial<Record<MethodName, From>>,
  convert: (value: From) => To,
): Partial<Record<MethodName, To>> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, convert(value)]));
}

export function takeApart(id: string, { project, jobs }: Snapshot): { head: Head; records: Map<string, unknown> } {
  const records = new Map<string, unknown>();
  function put(owner: object, record: unknown = owner): string {
    records.set(keyOf(owner), record);
    return keyOf(owner);
  }
  function putStudy(loaded: Loaded): string {
    if (!loaded.individuals) return put(loaded);
    const { files, dataset, preparation } = loaded.individuals;
    return put(loaded, {
      simulated: loaded.simulated,
      settings: loaded.settings,
      preparation,
      data: put(dataset, { files, dataset }),
    } satisfies StudyRecord);
  }
  const { loaded, settings, view } = project;
  const name = loaded.simulated
    ? `Example: ${loaded.simulated}`
    : loaded.inputs
        .slice(0, 2)
        .map((input) => input.name)
        .join(', ');
  const head: Head = {
    id,
    version: PROJECT_VERSION,
    build: BUILD,
    savedAt: Date.now(),
    title: loaded.individuals ? name : `${name} (results only)`,
    sizes: loaded.sizes,
    loaded: putStudy(loaded),
    runs: mapValues<Run, NonNullable<Head['runs'][MethodName]>>(project.runs, (run) => ({
      ...run,
      loaded: putStudy(run.loaded),
      result: put(run.result),
      control: run.control && put(run.control),
    })),
    jobs: mapValues(jobs, (job) => ({ ...job, parts: put(job, null), loaded: putStudy(job.loaded) })),
    referenceFiles: project.referenceFiles.map((file) => put(file)),
    settings,
    view,
  };
  return { head, records };
}

export function putTogether(head: Head, records: Map<string, unknown>): Snapshot {
  function keyed<Value extends object>(key: string, value: Value): Value {
    keys.set(value, key);
    return value;
  }
  const get = <Value extends object>(key: string): Value => keyed(key, records.get(key) as Value);
  const studies = new Map<string, Loaded>();
  function getStudy(key: string): Loaded {
    const record = get<StudyRecord>(key);
    if (!('data' in record)) return record;
    const { files, dataset } = records.get(record.data) as Individuals;
    const loaded = studies.get(key) ?? {
      ...loadedFrom(files, keyed(record.data, dataset), record.preparation, record.settings),
      simulated: record.simulated,
    };
    studies.set(key, loaded);
    return keyed(key, loaded);
  }
  const runs = mapValues(head.runs, (run) => ({
    ...run,
    loaded: getStudy(run.loaded),
    result: get(run.result),
    control: run.control && get(run.control),
  }));
  return {
    project: {
      loaded: getStudy(head.loaded),
      runs: runs as Project['runs'],
      referenceFiles: head.referenceFiles.map(get<ReferenceFile>),
      settings: head.settings,
      view: head.view,
    },
    jobs: mapValues(head.jobs, ({ parts, loaded, ...job }) =>
      keyed(head.build === BUILD ? parts : randomKey(), { ...job, loaded: getStudy(loaded) } as Job),
    ),
  };
}
