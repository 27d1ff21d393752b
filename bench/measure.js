import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { tsvParse } from 'd3';
import which from 'which';
import { THIS_BUILD } from './builds.js';
import { scratch } from './cache.js';

const GNU_TIME = '/usr/bin/time';
const hasGnuTime = existsSync(GNU_TIME) && spawnSync(GNU_TIME, ['-f', '%M', 'true']).status === 0;

const hasTaskset = which.sync('taskset', { nothrow: true }) !== null && !process.env.BENCH_UNPINNED;

/** Says what a job needs and this machine lacks. The job is skipped. */
export class Lacking extends Error {}

/** Runs a program on so many cores. Gives its output, its wall time, and its peak memory where GNU time can tell that. */
export function measure(words, threads = availableParallelism()) {
  // Unpinned, a run on one thread would still have its compiler, collector and main thread on other cores.
  const pinned = hasTaskset && threads < availableParallelism() ? ['taskset', '-c', `0-${threads - 1}`] : [];
  const [program, ...rest] = [...(hasGnuTime ? [GNU_TIME, '-f', '%M'] : []), ...pinned, ...words].map(String);
  const env = { ...process.env, OPENBLAS_NUM_THREADS: String(threads), OMP_NUM_THREADS: String(threads) };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, rest, { env, encoding: 'utf8', maxBuffer: Infinity });
  // An earlier build may not have the job's command or option yet.
  const [, unknown] = /unknown ((?:option|command) '.*')/.exec(stderr) ?? [];
  if (status !== 0 && unknown && words[1] !== THIS_BUILD.command) throw new Lacking(`that build has no ${unknown}`);
  if (status !== 0) throw new Error(`${words.join(' ')} failed:\n${(stdout + stderr).slice(-2000)}`);
  return {
    stdout,
    seconds: (performance.now() - started) / 1000,
    megabytes: hasGnuTime ? Number(stderr.trim().split('\n').at(-1)) / 1000 : NaN,
  };
}

/** Runs a build's command, given as a word or a list of words. An option such as `pMax` becomes `--p-max`. */
export function alteqtl(build, words, options) {
  const flags = Object.entries({ out: scratch(build.name), ...options }).flatMap(([name, value]) => [
    `--${name.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`,
    ...[value].flat(),
  ]);
  return measure([process.execPath, build.command, ...[words].flat(), ...flags], options.threads);
}

/** The run.json of a build's last analysis. */
export const lastRun = (build) => JSON.parse(readFileSync(join(scratch(build.name), 'run.json')));

/** A job that times a command, from its start to its exit, or else a `stage` of its run.json. */
export function commandJob(name, words, study, options = {}, stage) {
  return {
    name,
    study,
    time(build, files) {
      // `simulate` will not write among another command's files.
      rmSync(scratch(build.name), { recursive: true, force: true });
      const { seconds, megabytes } = alteqtl(build, words, { ...files, ...options });
      return [{ seconds: stage ? lastRun(build).seconds[stage] : seconds, megabytes }];
    },
  };
}

export const readTable = (path) => tsvParse(readFileSync(path, 'utf8'));
