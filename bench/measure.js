import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import which from 'which';

const GNU_TIME = '/usr/bin/time';
const hasGnuTime = existsSync(GNU_TIME) && spawnSync(GNU_TIME, ['-f', '%M', 'true']).status === 0;

const hasTaskset = which.sync('taskset', { nothrow: true }) !== null && !process.env.BENCH_UNPINNED;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a program on so many cores. Gives its output, its wall time, and its peak memory where GNU time can tell that. */
export function measure(words, threads = availableParallelism(), blasThreads = threads) {
  // Unpinned, a run on one thread would still have its compiler, collector and main thread on other cores.
  const pinned = hasTaskset && threads < availableParallelism() ? ['taskset', '-c', `0-${threads - 1}`] : [];
  const [program, ...rest] = [...(hasGnuTime ? [GNU_TIME, '-f', '%M'] : []), ...pinned, ...words].map(String);
  const env = { ...process.env, OPENBLAS_NUM_THREADS: String(blasThreads), OMP_NUM_THREADS: String(blasThreads) };
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, rest, { env, encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(`${words.join(' ')} failed:\n${stderr}`);
  return {
    stdout,
    wall: (performance.now() - started) / 1000,
    megabytes: hasGnuTime ? Number(stderr.trim().split('\n').at(-1)) / 1000 : NaN,
  };
}

export function alteqtl(words, options) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
  return measure([process.execPath, 'dist/node/cli.js', ...words, ...flags], options.threads);
}

/** The median of several runs of an analysis, by the clock in its run.json. */
export function timeOurs(command, options, stage = 'compute', repeats = 5) {
  const runs = Array.from({ length: repeats }, () => ({
    ...alteqtl([command], options),
    ...JSON.parse(readFileSync(join(options.out, 'run.json'), 'utf8')).seconds,
  }));
  return { seconds: median(runs.map((run) => run[stage])), megabytes: Math.max(...runs.map((run) => run.megabytes)) };
}

export function readTable(path) {
  return Papa.parse(readFileSync(path, 'utf8').trim(), { header: true, delimiter: '\t' }).data;
}
