import { join } from 'node:path';
import { version } from '../../package.json';
import { valuesFor, type AnyValues } from '../base/setting';
import { chanceText, summaryOf, type Analysis } from '../engine/analysis';
import { BED_FILE, bedOf } from '../formats/writing/bed';
import { byName } from '../numerics/matrices/columns';
import {
  defaultSettings,
  FIRST_VIEW,
  GROUPS,
  referencesIn,
  type AllSettings,
  type Project,
  type ReferenceFile,
} from '../project/project';
import type { MeasuredScale } from '../study/cohort';
import type { Catalog } from '../study/genome/catalog';
import type { Dataset } from '../study/load/dataset';
import type { Kept } from '../study/load/kept';
import { recordOf, type Study } from '../study/study';
import type { OutputPlan } from './check-outputs';
import { tablePath, writeTables, type Write } from './output';

/** All that is known of a run apart from its result. */
export interface Account {
  command: string;
  values: AnyValues;
  study: Study;
  referenceFiles: ReferenceFile[];
  reading: { samples: Dataset['sampleLists']; measuredScale: MeasuredScale; cisDistance: number } & Pick<
    Dataset,
    'repairs' | 'notes'
  > &
    Pick<Kept, 'warnings' | 'removals'>;
  seconds: { read: number; compute: number };
}

/** The real run's, and with `--control` the shuffled run's. A shard holds its parts in the same way. */
export interface Results {
  result: unknown;
  control?: unknown;
}

export function finishAll(analysis: Analysis, catalog: Catalog, shards: Results[], values: AnyValues): Results {
  const finish = (which: keyof Results): unknown =>
    analysis.finish(
      catalog,
      shards.map((shard) => shard[which]),
      values,
    );
  return { result: finish('result'), control: shards[0].control === undefined ? undefined : finish('control') };
}

export function runRecord(
  { command, values, study, referenceFiles, reading, seconds }: Account,
  counts: Record<string, number>,
  more: object = {},
): string[] {
  const record = {
    version,
    command,
    ...(study.set && { phenotypeSet: study.set.name, contexts: study.set.contexts }),
    ...more,
    settings: { ...study.settings, ...values },
    inputs: [...study.inputs, ...referenceFiles.map(recordOf)],
    counts: { ...study.sizes, ...counts },
    adjustedFor: study.adjustedFor,
    ...reading,
    seconds,
  };
  return [`${JSON.stringify(record, null, 2)}\n`];
}

export function recordPath(folder: string): string {
  return join(folder, 'run.json');
}

/** The files that a whole run writes, and so does a merge. */
export function resultPlan(analysis: Analysis, { out, project }: { out: string; project?: string }): OutputPlan {
  const projects = project ? [project] : [];
  const bed = 'intervals' in analysis ? [join(out, BED_FILE)] : [];
  return {
    paths: [...analysis.tableNames.map((name) => tablePath(out, name)), ...bed, recordPath(out), ...projects],
    projects,
  };
}

/** Writes the tables and run.json, and gives the findings in words. */
export async function writeResult(
  write: Write,
  folder: string,
  analysis: Analysis,
  account: Account,
  { result, control }: Results,
): Promise<string> {
  const { study, values, referenceFiles } = account;
  const outcome = { catalog: study.catalog, result, values, references: referencesIn(referenceFiles) };
  const byChance = control === undefined ? undefined : chanceText(analysis, outcome, control);
  await writeTables(write, folder, analysis.tables(outcome));
  if (analysis.intervals) await write(join(folder, BED_FILE), [bedOf(analysis.intervals(outcome))]);
  await write(recordPath(folder), runRecord(account, analysis.counts(outcome), { byChance }));
  return [summaryOf(analysis, outcome, study.set), byChance].filter(Boolean).join('\n');
}

export function projectOf(
  analysis: Analysis,
  { values, study, referenceFiles, seconds }: Account,
  { result, control }: Results,
): Project {
  const screen = analysis.kindFor?.(values) ?? analysis.name;
  const method = analysis.needs?.name ?? screen;
  const own = byName([method, screen], (group) => valuesFor(GROUPS[group], values));
  const settings: AllSettings = { ...defaultSettings(), ...own, study: study.settings };
  const run = {
    study,
    settings: settings[method],
    result: result as object,
    control: control as object | undefined,
    seconds: seconds.compute,
  };
  return { study, runs: { [method]: run }, referenceFiles, settings, view: { ...FIRST_VIEW, screen } };
}
