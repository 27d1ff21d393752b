import { dirname } from 'node:path';
import { Command, Option } from 'commander';
import { analysisNamed, type AnalysisName } from '../analyses/index';
import { InputError } from '../base/input-error';
import { flagOf } from '../base/setting';
import { DENSE_CAVEAT, isDense } from '../engine/linkage';
import { runnerOn } from '../engine/runner';
import { SHARD_SETTING, shareOf, type ShardPlan } from '../engine/shards';
import { Pool } from '../engine/threads/pool';
import type { References } from '../formats/references/references';
import { REFERENCE_ROLES, ROLES, type Role } from '../formats/roles';
import { findFiles, readReferenceFiles, type InputFiles } from '../library/inputs';
import { readAndJoin } from '../library/load';
import { spawnNodeWorker } from '../library/spawn-node';
import { THREADS_SETTING } from '../library/threads';
import { GROUPS, loadedFrom, referencesIn, resultsOnly } from '../project/project';
import type { Catalog } from '../study/genome/catalog';
import { prepare } from '../study/load/prepare';
import { readForShard } from './load-shard';
import { addSettings, readSettings } from './options';
import { projectOf, saveProject, writeResult, type Account } from './outcome';
import { checkSpares, checkWritable } from './output';
import { ProgressBar } from './progress';
import { describeStudy } from './report';
import { writeShard } from './shard-file';

const WORK_SETTINGS = { threads: THREADS_SETTING, shard: SHARD_SETTING };

type Options = InputFiles<Role | keyof References> & { out: string; project?: string; resultsOnly?: true };

async function analyse(name: AnalysisName, command: Command, pool: Pool, bar: ProgressBar): Promise<void> {
  const analysis = analysisNamed(name);
  const options = command.opts<Options>();
  const settings = readSettings(command, GROUPS.study);
  const values = readSettings(command, { ...analysis.settings, ...analysis.cutoffs });
  const { shard } = readSettings(command, WORK_SETTINGS);
  if (options.resultsOnly && !options.project) throw new InputError('--results-only goes with --project.');
  await checkWritable(options.out);
  if (options.project) await checkWritable(dirname(options.project));

  const started = performance.now();
  const found = await findFiles(options);
  const referenceFiles = await readReferenceFiles(options);
  await checkSpares([...found.flatMap(({ records }) => records), ...referenceFiles], analysis.tableNames, options);
  const planFor =
    shard &&
    ((catalog: Catalog): ShardPlan => ({
      shard,
      shardsBy: analysis.shardsBy,
      scope: analysis.scopeOf(catalog, values),
    }));
  const loading = { found, settings, onProgress: bar.show, workers: pool };
  // Genotype PCs need every variant.
  let { files, dataset } =
    planFor && settings.genotypePcs === 0 && values.scope !== 'all'
      ? await readForShard(loading, planFor)
      : await readAndJoin(loading);
  const read = performance.now();
  let loaded = loadedFrom(files, dataset, prepare(dataset, settings), settings);
  if (dataset.verdicts && analysis.scopeOf(loaded.catalog, values) === 'all') {
    // The filters left so few variants that the default scope is no window after all.
    ({ files, dataset } = await readAndJoin(loading));
    loaded = loadedFrom(files, dataset, loaded.individuals.preparation, settings);
  }
  const {
    catalog,
    individuals: { preparation, study },
  } = loaded;
  bar.clear();
  console.error(describeStudy(dataset, preparation));
  if (name === 'lasso' && !shard && isDense(study)) console.error(`${DENSE_CAVEAT} Try "alteqtl sets".`);
  analysis.check?.(catalog, values, referencesIn(referenceFiles));

  const share = planFor ? shareOf({ ...catalog, ...dataset.catalog }, preparation, planFor(catalog)) : undefined;
  const piece = await analysis.work({ ...study, share }, values, runnerOn(pool, bar.show));
  pool.close();
  const result = shard ? undefined : analysis.finish(catalog, [piece], values);
  bar.clear();
  const account: Account = {
    command: name,
    values,
    loaded,
    referenceFiles,
    reading: {
      samples: dataset.sampleLists,
      repairs: dataset.repairs,
      notes: dataset.notes,
      warnings: preparation.warnings,
      removals: preparation.removals,
    },
    seconds: { read: (read - started) / 1000, compute: (performance.now() - read) / 1000 },
  };

  if (shard) {
    const variantsHeld =
      dataset.verdicts?.filter((verdict) => verdict === undefined).length ?? dataset.catalog.variants.ids.length;
    await writeShard(options.out, shard, account, piece, { variantsHeld });
    console.log(`Shard ${SHARD_SETTING.format(shard)} is done. Join the shards with "alteqtl merge".`);
    return;
  }
  await writeResult(options.out, account, result);
  const project = projectOf(account, result);
  if (options.project) await saveProject(options.project, options.resultsOnly ? resultsOnly(project) : project);
  if (options.project && !options.resultsOnly) {
    console.error(`${options.project} holds individual genotypes and expression. --results-only leaves them out.`);
  }
}

export function analysisCommand(name: AnalysisName): Command {
  const { description, settings, cutoffs, reference } = analysisNamed(name);
  const command = new Command(name)
    .description(description)
    .requiredOption('--out <DIR>', 'The folder for the tables and run.json.');
  for (const [role, { help }] of Object.entries({
    ...ROLES,
    ...(reference && { [reference]: REFERENCE_ROLES[reference] }),
  })) {
    command.addOption(new Option(`${flagOf(role)} <FILE...>`, help).helpGroup('Input files:'));
  }
  addSettings(command, 'Study', GROUPS.study);
  addSettings(command, 'Method', { ...settings, ...cutoffs });
  addSettings(command, 'Options', WORK_SETTINGS);
  command.addOption(
    new Option('--project <FILE>', 'Also write a project for the explorer. It holds individual genotypes.').conflicts(
      'shard',
    ),
  );
  command.option('--results-only', 'Leave everything about individuals out of the project.');
  return command.action(async () => {
    // The threads start up while the files are read.
    const pool = new Pool(spawnNodeWorker, readSettings(command, WORK_SETTINGS).threads);
    const bar = new ProgressBar();
    try {
      await analyse(name, command, pool, bar);
    } finally {
      bar.clear();
      pool.close();
    }
  });
}
