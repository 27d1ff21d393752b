// The package's public face. docs/library.md describes it.
import { analysisNamed, type AnalysisName } from '../analyses/index';
import { InputError } from '../base/input-error';
import { defaults, parseNamed, type Settings, type Values } from '../base/setting';
import type { Table } from '../base/table';
import { quoted } from '../base/words';
import { HERE, type Progress } from '../base/work';
import { runWhole } from '../engine/analysis';
import { runnerOn } from '../engine/runner';
import { Pool } from '../engine/threads/pool';
import type { References } from '../formats/references/references';
import { ROLES, type Role } from '../formats/roles';
import { tsvOf } from '../formats/write-table';
import { GROUPS, loadedFrom, referencesIn, type AllSettings } from '../project/project';
import { prepare, type Study as Prepared } from '../study/load/prepare';
import { findFiles, readReferenceFiles, type InputFiles } from './inputs';
import { readAndJoin } from './load';
import { spawnNodeWorker } from './spawn-node';
import { THREADS_SETTING } from './threads';

export { InputError, type AnalysisName, type Progress };

export type StudyFiles = InputFiles<Role>;
export type StudySettings = Partial<AllSettings['study']>;
export type AnalysisSettings<Name extends AnalysisName> = Partial<
  AllSettings[Name] & (Name extends 'enrich' ? AllSettings['mrmr'] : unknown)
>;

export interface RunOptions extends InputFiles<keyof References> {
  /** By default, one for each core. */
  threads?: number;
  onProgress?: (progress: Progress) => void;
}

/** What is left after matching and filtering. */
export interface Study {
  readonly samples: readonly string[];
  readonly variants: readonly string[];
  readonly genes: readonly string[];
  readonly removals: readonly { what: string; reason: string; count: number }[];
}

export interface ResultTable {
  /** A record for each row, with null for a missing value. A p or q under 1e-308 is 0 here, and exact in `tsv`. */
  rows(): Record<string, string | number | boolean | null>[];
  /** The bytes of the command's file. */
  tsv(): string;
}

export interface Result {
  /** By the name of the command's file, without `.tsv`. */
  tables: Record<string, ResultTable>;
  counts: Record<string, number>;
  summary: string;
}

const prepared = new WeakMap<Study, Prepared>();

/** The defaults, with the given values checked as the command would check them. */
function withDefaults<S extends Settings>(settings: S, given: Record<string, unknown>): Values<S> {
  const checked = Object.entries(given).flatMap(([key, value]) => {
    if (!Object.hasOwn(settings, key)) throw new InputError(`There is no setting named ${quoted(key)}.`);
    return value === undefined
      ? []
      : [[key, parseNamed(settings[key], key, typeof value === 'string' ? value : settings[key].format(value))]];
  });
  return { ...defaults(settings), ...Object.fromEntries(checked) } as Values<S>;
}

function resultTable(table: Table): ResultTable {
  const cell = (column: Table['columns'][number], row: number): string | number | boolean | null => {
    const value = column.kind === 'probability' ? 10 ** -column.value(row) : column.value(row);
    return value === '' || Number.isNaN(value) ? null : value;
  };
  return {
    rows: () =>
      Array.from(table.rows, (row) =>
        Object.fromEntries(table.columns.map((column) => [column.name, cell(column, row)])),
      ),
    tsv: () => [...tsvOf(table)].join(''),
  };
}

/** Reads, matches and filters. Throws an InputError that names the file and the cause. */
export async function openStudy(files: StudyFiles, settings: StudySettings = {}): Promise<Study> {
  const unknown = Object.keys(files).find((role) => !Object.hasOwn(ROLES, role));
  if (unknown) {
    throw new InputError(
      `There is no kind of file named ${quoted(unknown)}. The kinds are ${Object.keys(ROLES).join(', ')}.`,
    );
  }
  const values = withDefaults(GROUPS.study, settings);
  const { files: read, dataset } = await readAndJoin({
    found: await findFiles(files),
    settings: values,
    onProgress: () => {},
    workers: HERE,
  });
  const { catalog, individuals } = loadedFrom(read, dataset, prepare(dataset, values), values);
  const { samples, removals } = individuals.preparation;
  const study = {
    samples: Array.from(samples, (i) => dataset.samples[i]),
    variants: catalog.variants.ids,
    genes: catalog.genes.ids,
    removals,
  };
  prepared.set(study, individuals.study);
  return study;
}

/** Runs the analysis that the command of this name runs. */
export async function analyse<Name extends AnalysisName>(
  name: Name,
  study: Study,
  settings: AnalysisSettings<Name> = {},
  options: RunOptions = {},
): Promise<Result> {
  const [analysis, own] = [analysisNamed(name), prepared.get(study)];
  if (!analysis || !own) throw new InputError('analyse needs the name of an analysis, and a study from openStudy.');
  const values = withDefaults({ ...analysis.settings, ...analysis.cutoffs }, settings);
  const references = referencesIn(await readReferenceFiles(options));
  analysis.check?.(own.catalog, values, references);
  const pool = new Pool(
    spawnNodeWorker,
    withDefaults({ threads: THREADS_SETTING }, { threads: options.threads }).threads,
  );
  const result = await runWhole(analysis, own, values, runnerOn(pool, options.onProgress)).finally(() => pool.close());
  const about = [own.catalog, result, values, references] as const;
  return {
    tables: Object.fromEntries(analysis.tables(...about).map((table) => [table.name, resultTable(table)])),
    counts: analysis.counts(...about),
    summary: analysis.summary(...about),
  };
}
