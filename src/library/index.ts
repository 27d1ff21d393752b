// The package's public face. docs/library.md describes it.
import { commandNamed, type Definitions } from '../analyses/index';
import { InputError } from '../base/input-error';
import { once } from '../base/once';
import { defaults, parseNamed, type Settings, type Values } from '../base/setting';
import { savedColumns, type Table } from '../base/table';
import { quoted } from '../base/words';
import { HERE, type Progress } from '../base/work';
import { chanceText, setFor, settingsOf, studyFor, summaryOf } from '../engine/analysis';
import { prepareStudy } from '../engine/contexts/derive';
import { runnerOn } from '../engine/running/runner';
import { GWAS_SETTINGS, type GwasColumns } from '../formats/references/gwas/settings';
import { REFERENCE_SETTINGS, type References, type Shape } from '../formats/references/references';
import { CONTEXT_ROLES, ROLES, type Role } from '../formats/roles';
import { tsvOf } from '../formats/writing/table';
import { pick } from '../numerics/arrays/indices';
import { asStrings } from '../numerics/arrays/texts';
import { referencesIn } from '../project/project';
import { TRAITS } from '../study/contexts/names';
import type { SetChoice } from '../study/contexts/sets';
import { loadStudy, withSet } from '../study/load/load';
import { STUDY_SETTINGS, type StudySettings as EveryStudySetting } from '../study/settings';
import type { WholeStudy } from '../study/study';
import { findInputs, loadingHere, type ContextFiles, type InputFiles } from './inputs';
import { findReferences, readReferenceFiles } from './references';
import { runOnThreads } from './run';
import { THREADS_SETTING } from './run-settings';

export { InputError, type Progress };

export type AnalysisName = keyof Definitions;

export type StudyFiles = InputFiles<Role> & ContextFiles;
export type StudySettings = Partial<EveryStudySetting>;
export type AnalysisSettings<Name extends AnalysisName> = Partial<
  Values<Definitions[Name]['settings']> & Values<Definitions[Name]['cutoffs']>
>;

export interface RunOptions extends InputFiles<keyof References> {
  /** By default, one for each core. */
  threads?: number;
  /** Repeats the run on shuffled samples, for `byChance`. */
  control?: boolean;
  onProgress?: (progress: Progress) => void;
  /** How `interactions` are meant, where that cannot be told. */
  interactionsAs?: Shape;
  /** The headings of the columns of `gwas`, where they are not recognised. */
  gwasColumns?: GwasColumns;
}

/** What is left after matching and filtering. */
export interface Study {
  readonly samples: readonly string[];
  readonly variants: readonly string[];
  readonly genes: readonly string[];
  readonly removals: readonly { what: string; reason: string; count: number }[];
  /** The traits beside the expression. Where they are the phenotype set, they are the `genes`. */
  readonly traits?: readonly string[];
  /** For a study with contexts: their names, and that of the set whose samples and genes these are. */
  readonly contexts?: readonly string[];
  readonly phenotypeSet?: string;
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
  /** What the shuffled samples give at the real run's thresholds, in a sentence. */
  byChance?: string;
  /** For a scan: the bytes of summary-stats.tsv.gz, made as they are read. */
  stream?(
    format?: 'alteqtl' | 'catalogue',
  ): AsyncIterable<Uint8Array> & { index(): Promise<{ suffix: string; bytes: Uint8Array }> };
}

const opened = new WeakMap<Study, WholeStudy>();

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
        Object.fromEntries(savedColumns(table.columns).map((column) => [column.name, cell(column, row)])),
      ),
    tsv: () => [...tsvOf(table)].join(''),
  };
}

/** Reads, matches and filters. Throws an InputError that names the file and the cause. */
export async function openStudy(files: StudyFiles, settings: StudySettings = {}): Promise<Study> {
  const kinds = Object.keys({ ...ROLES, ...CONTEXT_ROLES });
  const unknown = Object.keys(files).find((kind) => !kinds.includes(kind));
  if (unknown) {
    throw new InputError(`There is no kind of file named ${quoted(unknown)}. The kinds are ${kinds.join(', ')}.`);
  }
  const values = withDefaults(STUDY_SETTINGS, settings);
  return publicStudy(await loadStudy(await findInputs(files), values, loadingHere(HERE)));
}

function inSet(whole: WholeStudy, choice: SetChoice): Promise<WholeStudy> {
  return withSet(whole, choice, (dataset, settings) =>
    prepareStudy(dataset, settings, whole.origin.shelf, runnerOn(HERE)),
  );
}

/** Another phenotype set of a study: a context, `mean`, one context minus another, or `traits`. No file is read again. */
export async function phenotypeSet(study: Study, name: string, minus?: string): Promise<Study> {
  const whole = opened.get(study);
  if (!whole || !(whole.set ?? (name === TRAITS && whole.cohort.traits))) {
    throw new InputError('phenotypeSet needs a study with contexts or traits, from openStudy.');
  }
  return publicStudy(await inSet(whole, { in: name, minus: minus ?? null }));
}

function publicStudy(whole: WholeStudy): Study {
  const { dataset, kept } = whole.origin;
  const variantIds = once(() => asStrings(whole.catalog.variants.ids));
  const study = {
    samples: pick(dataset.samples, kept.samples),
    get variants() {
      return variantIds();
    },
    genes: whole.catalog.genes.ids,
    removals: kept.removals,
    ...(whole.cohort.traits && { traits: whole.cohort.traits.names }),
    ...(whole.set && { contexts: whole.set.contexts, phenotypeSet: whole.set.name }),
  };
  opened.set(study, whole);
  return study;
}

/** Runs the analysis that the command of this name runs. */
export async function analyse<Name extends AnalysisName>(
  name: Name,
  study: Study,
  settings: AnalysisSettings<Name> = {},
  options: RunOptions = {},
): Promise<Result> {
  const [analysis, chosen] = [commandNamed(name), opened.get(study)];
  if (!analysis || !chosen) throw new InputError('analyse needs the name of an analysis, and a study from openStudy.');
  const values = withDefaults(settingsOf(analysis), settings);
  const needed = setFor(analysis, chosen.settings);
  const whole = studyFor(analysis, needed ? await inSet(chosen, needed) : chosen, values);
  const { threads } = withDefaults({ threads: THREADS_SETTING }, { threads: options.threads });
  const references = referencesIn(
    await readReferenceFiles(
      await findReferences(options),
      withDefaults(REFERENCE_SETTINGS, { interactionsAs: options.interactionsAs }).interactionsAs,
      whole.origin.dataset.catalog,
      withDefaults(GWAS_SETTINGS, { gwasColumns: options.gwasColumns }).gwasColumns,
    ),
  );
  const outcome = await runOnThreads(analysis, whole, values, references, { ...options, threads });
  const { stream } = analysis;
  return {
    tables: Object.fromEntries(analysis.tables(outcome).map((table) => [table.name, resultTable(table)])),
    counts: analysis.counts(outcome),
    summary: summaryOf(analysis, outcome, whole.set),
    ...(stream && {
      stream: (format = 'alteqtl') =>
        stream.make(whole, values, runnerOn(HERE), parseNamed(stream.format, 'The format', format)),
    }),
    ...(options.control && { byChance: chanceText(analysis, outcome, outcome.control) }),
  };
}
