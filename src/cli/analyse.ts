import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { caveatOn, suitedTo } from '../analyses';
import { InputError } from '../base/input-error';
import { flagOf } from '../base/setting';
import { controlOf, setFor, settingsOf, studyFor, type Analysis, type Stream } from '../engine/analysis';
import { densityOf } from '../engine/joint/density';
import { ready } from '../engine/mixed/ready';
import { runnerOn } from '../engine/running/runner';
import { membersOf, SHARD_SETTING } from '../engine/running/shards';
import type { Pool } from '../engine/threads/pool';
import { GWAS_SETTINGS } from '../formats/references/gwas/settings';
import { REFERENCE_SETTINGS, type References } from '../formats/references/references';
import { REFERENCE_ROLES, type Role } from '../formats/roles';
import type { Source } from '../formats/files/source';
import { loadingHere, type InputFiles } from '../library/inputs';
import { findReferences, startOnReferenceFiles } from '../library/references';
import { CONTROL_SETTING, THREADS_SETTING } from '../library/run-settings';
import { writeProject } from '../project/file';
import { referencesIn, resultsOnly } from '../project/project';
import type { Input } from '../study/load/inputs';
import { loadStudy } from '../study/load/load';
import { STUDY_SETTINGS } from '../study/settings';
import type { Subject, WholeStudy } from '../study/study';
import type { OutputPlan } from './check-outputs';
import { addInputFiles, addStudyFiles, studyInputsOf, withThreads } from './inputs';
import { addSettings, readSettings } from './options';
import { finishAll, projectOf, recordPath, resultPlan, writeResult, type Account, type Results } from './outcome';
import { withOutputs, type Write } from './output';
import type { ProgressBar } from './progress';
import { describeStudy } from './report';
import { shardPath, writeShard } from './shard-file';
import { streamPaths, writeStream } from './stream-files';
import { indexFileOf, studyFromIndex } from './study-index';

const WORK_SETTINGS = { control: CONTROL_SETTING, threads: THREADS_SETTING, shard: SHARD_SETTING };

const INDEX_FILE = 'index.alteqtl';

type Options = InputFiles<Role | keyof References> & {
  out: string;
  project?: string;
  resultsOnly?: true;
  index?: string;
  writeIndex?: true;
};

async function load(
  analysis: Analysis,
  inputs: Input<Source>[],
  command: Command,
  pool: Pool,
  bar: ProgressBar,
): Promise<{ study: WholeStudy; joinedAt: number }> {
  const given = readSettings(command, STUDY_SETTINGS);
  const settings = { ...given, ...setFor(analysis, given) };
  const { index } = command.opts<Options>();
  if (index) return { study: await studyFromIndex(index, inputs, settings, pool), joinedAt: performance.now() };
  let joinedAt = 0;
  const onProgress = (stage: string, done?: number): void => {
    if (done === undefined) joinedAt = performance.now();
    else bar.show({ stage, done, total: 1 });
  };
  const study = await loadStudy(inputs, settings, { ...loadingHere(pool), onProgress });
  return { study, joinedAt };
}

async function warnIfUnsuited(analysis: Analysis, { cohort }: WholeStudy): Promise<void> {
  if (!analysis.suits?.caveat) return;
  const density = await densityOf(cohort);
  const [caveat, better] = [caveatOn(analysis, density), suitedTo(density)];
  if (caveat) console.error(better ? `${caveat} Try "alteqtl ${better.name}".` : caveat);
}

function formatSetting({ option, format }: Stream): Record<string, Stream['format']> {
  return { [`${option}Format`]: format };
}

/** The analysis's stream and its format, if the command asks for it. Naming a format asks for it too. */
function streamOf({ stream }: Analysis, command: Command): { stream: Stream; format: string } | undefined {
  if (!stream) return undefined;
  const [[key, format]] = Object.entries(readSettings(command, formatSetting(stream)));
  const isAsked = command.getOptionValue(stream.option) === true || command.getOptionValueSource(key) === 'cli';
  return isAsked ? { stream, format } : undefined;
}

function outputsOf(analysis: Analysis, command: Command): OutputPlan {
  const options = command.opts<Options>();
  const { out } = options;
  if (options.writeIndex) return { paths: [join(out, INDEX_FILE)], projects: [join(out, INDEX_FILE)] };
  const { shard } = readSettings(command, WORK_SETTINGS);
  const plan = shard ? { paths: [recordPath(out), shardPath(out)] } : resultPlan(analysis, options);
  const asked = streamOf(analysis, command);
  return { ...plan, paths: [...plan.paths, ...(asked ? streamPaths(asked.stream, out) : [])] };
}

interface Files {
  inputs: Input<Source>[];
  references: Awaited<ReturnType<typeof findReferences>>;
  write: Write;
}

/** Gives what is to be printed once the files are in place. */
async function analyse(
  analysis: Analysis,
  command: Command,
  { inputs, references, write }: Files,
  pool: Pool,
  bar: ProgressBar,
): Promise<string> {
  const options = command.opts<Options>();
  const values = readSettings(command, settingsOf(analysis));
  const { shard, control } = readSettings(command, WORK_SETTINGS);
  const { stream, format = '' } = streamOf(analysis, command) ?? {};

  const started = performance.now();
  const referenceFilesFor = await startOnReferenceFiles(
    references,
    readSettings(command, REFERENCE_SETTINGS).interactionsAs,
    readSettings(command, GWAS_SETTINGS).gwasColumns,
  );
  const { study: loaded, joinedAt } = await load(analysis, inputs, command, pool, bar);
  // An index serves every analysis, so it keeps a cross's positions.
  const study = options.writeIndex ? loaded : studyFor(analysis, loaded, values);
  const { catalog, cohort } = study;
  const { dataset, kept } = study.origin;
  const referenceFiles = await referenceFilesFor(dataset.catalog);
  bar.clear();
  console.error(describeStudy(study));
  if (options.writeIndex) {
    const path = join(options.out, INDEX_FILE);
    await write(path, indexFileOf(study));
    return `Give "--index ${path}" to runs or shards with these inputs. It holds individual expression and genotypes.`;
  }
  if (!shard) await warnIfUnsuited(analysis, study);
  analysis.check?.(catalog, values, referencesIn(referenceFiles));
  stream?.check(catalog, values, format);

  const members = shard ? membersOf(analysis, shard, catalog, values) : undefined;
  const subject = { catalog, cohort, shard: members };
  const run = runnerOn(pool, bar.show);
  const work = async (given: Subject): Promise<unknown> => analysis.work(await ready(given, run), values, run);
  const parts: Results = {
    result: await work(subject),
    control: control ? await work(controlOf(subject, values)) : undefined,
  };
  if (stream) await writeStream(write, stream, options.out, stream.make(subject, values, run, format));
  pool.close();
  const results = shard ? parts : finishAll(analysis, catalog, [parts], values);
  bar.clear();
  const account: Account = {
    command: analysis.name,
    values,
    study,
    referenceFiles,
    reading: {
      samples: dataset.sampleLists,
      repairs: dataset.repairs,
      notes: dataset.notes,
      measuredScale: cohort.scale,
      cisDistance: catalog.cisDistance,
      warnings: kept.warnings,
      removals: kept.removals,
    },
    seconds: { read: (joinedAt - started) / 1000, compute: (performance.now() - joinedAt) / 1000 },
  };

  if (shard) {
    await writeShard(write, options.out, {
      shard,
      account,
      parts,
      streamFormat: stream && format,
      indexPath: options.index && resolve(options.index),
    });
    return `Shard ${SHARD_SETTING.format(shard)} is done. Join the shards with "alteqtl merge".`;
  }
  const findings = await writeResult(write, options.out, analysis, account, results);
  const project = projectOf(analysis, account, results);
  if (options.project) await write(options.project, writeProject(options.resultsOnly ? resultsOnly(project) : project));
  if (options.project && !options.resultsOnly) {
    const refers = dataset.files ? ' It has only a few of the genotypes, and refers to their files for the rest.' : '';
    console.error(
      `${options.project} holds individual genotypes and expression. --results-only leaves them out.${refers}`,
    );
  }
  return findings;
}

async function runCommand(analysis: Analysis, command: Command, pool: Pool, bar: ProgressBar): Promise<void> {
  const options = command.opts<Options>();
  if (options.resultsOnly && !options.project) throw new InputError('--results-only goes with --project.');
  const [inputs, references] = [await studyInputsOf(command), await findReferences(options)];
  const read = [...inputs, ...references].map(({ file }) => file.name).concat(options.index ?? []);
  console.log(
    await withOutputs({ ...outputsOf(analysis, command), inputs: read }, (write) =>
      analyse(analysis, command, { inputs, references, write }, pool, bar),
    ),
  );
}

export function analysisCommand(analysis: Analysis): Command {
  const { name, aliases = [], description, reference } = analysis;
  const command = new Command(name)
    .aliases(aliases)
    .description(description)
    .requiredOption('--out <DIR>', 'The folder for the tables and run.json.');
  addStudyFiles(command);
  if (reference) addInputFiles(command, { [reference]: REFERENCE_ROLES[reference] });
  if (reference === 'interactions') addSettings(command, 'Input files', REFERENCE_SETTINGS);
  if (reference === 'gwas') addSettings(command, 'Input files', GWAS_SETTINGS);
  const { in: _in, minus: _minus, ...ofAnySet } = STUDY_SETTINGS;
  addSettings(command, 'Study', analysis.takesAllContexts ? ofAnySet : STUDY_SETTINGS);
  addSettings(command, 'Method', settingsOf(analysis));
  const { shard: _shard, ...ofAWholeRun } = WORK_SETTINGS;
  addSettings(command, 'Options', analysis.shardsBy ? WORK_SETTINGS : ofAWholeRun);
  command.addOption(
    new Option('--project <FILE>', 'Also write a project for the explorer. It holds individual genotypes.').conflicts(
      'shard',
    ),
  );
  command.addOption(
    new Option('--write-index', `Only read and filter the study, and write ${INDEX_FILE} for --index.`).conflicts([
      'shard',
      'project',
      'index',
    ]),
  );
  command.option('--index <FILE>', 'Take the study from its index, and read only the genotypes that are tested.');
  if (analysis.stream) {
    command.option(flagOf(analysis.stream.option), analysis.stream.help);
    addSettings(command, 'Options', formatSetting(analysis.stream));
  }
  command.option('--results-only', 'Leave everything about individuals out of the project.');
  return command.action(() => withThreads(command, (pool, bar) => runCommand(analysis, command, pool, bar)));
}
