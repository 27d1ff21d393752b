import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { group } from 'd3';
import { flagOf } from '../base/setting';
import { Pool } from '../engine/threads/pool';
import { fileError, type Source } from '../formats/files/source';
import { CONTEXT_ROLES, ROLES, type Role } from '../formats/roles';
import { findInputs, type ContextFiles, type InputFiles } from '../library/inputs';
import { THREADS_SETTING } from '../library/run-settings';
import { spawnNodeWorker } from '../library/spawn-node';
import { contextNamedIn, contextNamesFor } from '../study/contexts/names';
import type { Input } from '../study/load/inputs';
import { threadsThatFit } from './address-space';
import { readSettings } from './options';
import { ProgressBar } from './progress';

export function addInputFiles(command: Command, roles: Record<string, { help: string }>): void {
  for (const [role, { help }] of Object.entries(roles)) {
    command.addOption(new Option(`${flagOf(role)} <FILE...>`, help).helpGroup('Input files:'));
  }
}

export function addStudyFiles(command: Command): void {
  addInputFiles(command, ROLES);
  for (const [key, { help }] of Object.entries(CONTEXT_ROLES)) {
    command.addOption(new Option(`${flagOf(key)} <NAME=FILE...>`, help).helpGroup('Input files:'));
  }
}

/** A name or a path may itself hold an equals sign. `namesFor` names those that came without one. */
function byContext(
  given: string[] = [],
  namesFor: (paths: string[]) => (string | undefined)[],
): Record<string, string[]> {
  const parsed = given.map((text) => {
    const splits = Array.from(text.matchAll(/=/g), ({ index }) => [text.slice(0, index), text.slice(index + 1)]);
    return [['', text], ...splits].find(([, path]) => existsSync(path)) ?? splits.at(0) ?? ['', text];
  });
  const guessed = namesFor(parsed.map(([, path]) => path));
  const named = parsed.map(([name, path], i) => {
    const context = name.trim() || guessed[i];
    if (context) return { context, path };
    throw fileError(path, 'is named after none of the contexts. Say which it is of, as in liver=FILE.');
  });
  return Object.fromEntries(
    Array.from(
      group(named, ({ context }) => context),
      ([context, own]) => [context, own.map(({ path }) => path)],
    ),
  );
}

export function studyInputsOf(command: Command): Promise<Input<Source>[]> {
  const options = command.opts<InputFiles<Role> & Partial<Record<keyof ContextFiles, string[]>>>();
  const context = byContext(options.context, contextNamesFor);
  const contextCovariates = byContext(options.contextCovariates, (paths) =>
    paths.map((path) => contextNamedIn(path, Object.keys(context))),
  );
  return findInputs({ ...options, context, contextCovariates });
}

/** The threads start up while the files are read. */
export async function withThreads(
  command: Command,
  work: (pool: Pool, bar: ProgressBar) => Promise<void>,
): Promise<void> {
  const pool = new Pool(spawnNodeWorker, threadsThatFit(readSettings(command, { threads: THREADS_SETTING }).threads));
  const bar = new ProgressBar();
  try {
    await work(pool, bar);
  } finally {
    bar.clear();
    pool.close();
  }
}
