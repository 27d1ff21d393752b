import { basename, dirname } from 'node:path';
import { version } from '../../package.json';
import { writeProject } from '../project/file';
import {
  defaultSettings,
  FIRST_VIEW,
  GROUPS,
  recordOf,
  referencesIn,
  type AllSettings,
  type Loaded,
  type Project,
  type ReferenceFile,
} from '../project/project';
import { analysisNamed, type AnalysisName } from '../analyses/index';
import type { Dataset } from '../study/load/dataset';
import type { Preparation } from '../study/load/prepare';
import { valuesFor, type Settings } from '../base/setting';
import { tableFiles, writeOutput } from './output';

/** All that is known of a run apart from its result. */
export interface Account {
  command: AnalysisName;
  values: Record<string, unknown>;
  loaded: Loaded;
  referenceFiles: ReferenceFile[];
  reading: { samples: Dataset['sampleLists'] } & Pick<Dataset, 'repairs' | 'notes'> &
    Pick<Preparation, 'warnings' | 'removals'>;
  seconds: { read: number; compute: number };
}

export function runRecord(
  { command, values, loaded, referenceFiles, reading, seconds }: Account,
  counts: Record<string, number>,
  more: object = {},
): string[] {
  const record = {
    version,
    command,
    ...more,
    settings: { ...loaded.settings, ...values },
    inputs: [...loaded.inputs, ...referenceFiles.map(recordOf)],
    counts: { ...loaded.sizes, ...counts },
    adjustedFor: loaded.adjustedFor,
    ...reading,
    seconds,
  };
  return [`${JSON.stringify(record, null, 2)}\n`];
}

/** Writes the tables and run.json, and prints the findings. */
export async function writeResult(folder: string, account: Account, result: unknown): Promise<void> {
  const analysis = analysisNamed(account.command);
  const about = [account.loaded.catalog, result, account.values, referencesIn(account.referenceFiles)] as const;
  await writeOutput(folder, {
    ...tableFiles(analysis.tables(...about)),
    'run.json': runRecord(account, analysis.counts(...about)),
  });
  console.log(analysis.summary(...about));
}

export function projectOf({ command, values, loaded, referenceFiles, seconds }: Account, result: unknown): Project {
  const method = command === 'enrich' ? 'mrmr' : command;
  const own = Object.fromEntries([method, command].map((group) => [group, valuesFor<Settings>(GROUPS[group], values)]));
  const settings: AllSettings = { ...defaultSettings(), ...own, study: loaded.settings };
  const run = { loaded, settings: settings[method], result, seconds: seconds.compute };
  return { loaded, runs: { [method]: run }, referenceFiles, settings, view: { ...FIRST_VIEW, screen: command } };
}

export async function saveProject(path: string, project: Project): Promise<void> {
  await writeOutput(dirname(path), { [basename(path)]: await writeProject(project) });
}
