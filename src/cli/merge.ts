import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { commandNamed } from '../analyses/index';
import { InputError } from '../base/input-error';
import { flagOf, type Settings } from '../base/setting';
import { counted, quoted, someOf } from '../base/words';
import { settingsOf, type Analysis, type Stream } from '../engine/analysis';
import type { InputRecord } from '../formats/roles';
import { fileError } from '../formats/files/source';
import { indices, positionIn, union } from '../numerics/arrays/indices';
import { writeProject } from '../project/file';
import { selectVariants, type Catalog } from '../study/genome/catalog';
import { STUDY_SETTINGS } from '../study/settings';
import { recordOf } from '../study/study';
import { finishAll, projectOf, resultPlan, writeResult, type Account } from './outcome';
import { withOutputs, type Write } from './output';
import { readShard, shardPath, type ShardFile } from './shard-file';
import { streamPaths, textOfStream, writeStream } from './stream-files';

/** Past this, a project names only the variants that its results mention, so that a browser can open it. */
const MOST_VARIANTS_IN_A_PROJECT = 500_000;

type Found = ShardFile & { folder: string };

function analysisOf({ account, folder }: Found): Analysis {
  const analysis = commandNamed(account.command);
  if (!analysis) throw fileError(folder, `is a shard of ${quoted(account.command)}, which is no analysis.`);
  return analysis;
}

/** How a shard differs from another, if it does. */
function difference(ours: Found, theirs: Found): string | undefined {
  const [a, b] = [ours.account, theirs.account];
  if (a.command !== b.command) return `is a shard of "${a.command}", and ${theirs.folder} of "${b.command}"`;
  if (ours.shard.count !== theirs.shard.count) {
    return `is one of ${ours.shard.count} shards, and ${theirs.folder} one of ${theirs.shard.count}`;
  }
  if (!ours.parts.control !== !theirs.parts.control) return `differs from ${theirs.folder} in having --control`;
  const [own, other] = [a, b].map(({ study, referenceFiles }): InputRecord[] => [...study.inputs, ...referenceFiles]);
  const changed =
    own.find(({ role, sha256 }, i) => role !== other[i]?.role || sha256 !== other[i].sha256) ?? other[own.length];
  if (changed) return `was made from other inputs than ${theirs.folder}: they differ in ${quoted(changed.name)}`;

  for (const [key, setting] of Object.entries<Settings[string]>({
    ...STUDY_SETTINGS,
    ...settingsOf(analysisOf(ours)),
  })) {
    const [mine, yours] = [a, b].map(({ study, values }) =>
      setting.format(({ ...study.settings, ...values } as Record<string, unknown>)[key]),
    );
    if (mine !== yours) return `has ${flagOf(key)} ${quoted(mine)}, and ${theirs.folder} has ${quoted(yours)}`;
  }
  return undefined;
}

/** Every shard of one run, once each, in order. */
async function readShards(folders: string[]): Promise<Found[]> {
  const byIndex = new Map<number, Found>();
  let first: Found | undefined;
  for (const folder of folders) {
    const found = { ...(await readShard(folder)), folder };
    const { index, count } = found.shard;
    const differs = difference(found, (first ??= found));
    if (differs) throw fileError(folder, `${differs}. Shards of one run share their inputs and settings.`);
    if (byIndex.has(index)) {
      throw fileError(folder, `repeats shard ${index}/${count}, which is also in ${byIndex.get(index)?.folder}.`);
    }
    byIndex.set(index, found);
  }
  const all = Array.from(indices(first?.shard.count ?? 0, 1));
  const missing = all.filter((index) => !byIndex.has(index)).map((index) => `${index}/${all.length}`);
  if (missing.length > 0) {
    throw new InputError(`${counted(missing.length, 'shard is', 'shards are')} missing: ${someOf(missing, 10)}.`);
  }
  return all.flatMap((index) => byIndex.get(index) ?? []);
}

/** Renumbers `columns` in place, for a catalog of only the variants in them. */
export function keepMentioned(catalog: Catalog, columns: Float64Array[]): Catalog {
  const kept = union(columns.map((column) => new Int32Array(column)));
  for (const column of columns) column.set(column.map((variant) => positionIn(kept, variant)));
  return { ...catalog, variants: selectVariants(catalog.variants, kept) };
}

interface Options {
  out: string;
  project?: string;
}

/** The shards' streams, if every one has its own, in one format. Otherwise the tables are merged without them. */
function streamsIn(shards: Found[]): { stream: Stream; format: string; paths: string[] } | undefined {
  const [{ stream }, format] = [analysisOf(shards[0]), shards.find(({ streamFormat }) => streamFormat)?.streamFormat];
  if (!stream || !format) return undefined;
  const paths = shards.map(({ folder }) => join(folder, stream.name));
  const lacking = shards.filter(({ streamFormat }, i) => streamFormat !== format || !existsSync(paths[i]));
  if (lacking.length === 0) return { stream, format, paths };
  console.error(
    `${stream.name} is not joined, since it is missing or has other columns in ${someOf(lacking.map(({ folder }) => folder))}.`,
  );
  return undefined;
}

async function writeMerged(write: Write, shards: Found[], { out, project }: Options): Promise<string> {
  const total = (stage: 'read' | 'compute'): number =>
    shards.reduce((sum, shard) => sum + shard.account.seconds[stage], 0);
  const account: Account = { ...shards[0].account, seconds: { read: total('read'), compute: total('compute') } };
  const analysis = analysisOf(shards[0]);
  const { study } = account;
  const results = finishAll(
    analysis,
    study.catalog,
    shards.splice(0).map(({ parts }) => parts),
    account.values,
  );
  const findings = await writeResult(write, out, analysis, account, results);
  if (!project) return findings;
  // Recall against a truth table counts every pair in the study, so that needs every variant.
  const catalog =
    study.sizes.variants > MOST_VARIANTS_IN_A_PROJECT && analysis.reference !== 'truth'
      ? keepMentioned(
          study.catalog,
          [results.result, results.control].filter(Boolean).flatMap((result) => analysis.variantColumns(result)),
        )
      : study.catalog;
  await write(project, writeProject(projectOf(analysis, { ...account, study: { ...study, catalog } }, results)));
  return findings;
}

async function merge(folders: string[], options: Options): Promise<void> {
  const shards = await readShards(folders);
  const { study, referenceFiles } = shards[0].account;
  const [{ paths, projects }, streams] = [resultPlan(analysisOf(shards[0]), options), streamsIn(shards)];
  const plan = {
    paths: [...paths, ...(streams ? streamPaths(streams.stream, options.out) : [])],
    projects,
    inputs: [
      ...folders.map(shardPath),
      ...(streams?.paths ?? []),
      ...shards.flatMap(({ indexPath }) => indexPath ?? []),
    ],
    recordedInputs: [...study.inputs, ...referenceFiles.map(recordOf)],
  };
  const findings = await withOutputs(plan, async (write) => {
    if (streams) {
      const { stream, format } = streams;
      await writeStream(
        write,
        stream,
        options.out,
        stream.merge(study.catalog, format, streams.paths.map(textOfStream)),
      );
    }
    return writeMerged(write, shards, options);
  });
  console.log(findings);
}

export const mergeCommand = new Command('merge')
  .description('join the shards of a run into what one whole run would have written')
  .argument('<DIR...>', 'The --out folder of every shard.')
  .requiredOption('--out <DIR>', 'The folder for the tables and run.json.')
  .option('--project <FILE>', 'Also write a results-only project for the explorer.')
  .action(merge);
