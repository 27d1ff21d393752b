// A job has a `name`; a `study` that gives its files; `time(build, files)`, which gives its figures, each with `seconds` and
// perhaps `part`, `megabytes` and `note`; and perhaps `peers`.
import { availableParallelism, cpus } from 'node:os';
import { least, transpose } from 'd3';
import { buildOf, THIS_BUILD } from './builds.js';
import { COMMANDS, YEAST } from './commands.js';
import { CONTEXTS, MANY_CONTEXTS } from './contexts.js';
import { FOUNDERS } from './founders.js';
import { GENOME, GROWTH, SHARD } from './genome.js';
import { Lacking } from './measure.js';
import { MEDIATION } from './mediation.js';
import { OPTIONS, program } from './options.js';
import { MORE_PEERS, PEERS } from './peers.js';
import { PROJECT } from './project.js';
import { TAB } from './tab.js';

const SUITES = {
  commands: COMMANDS,
  tab: TAB,
  peers: PEERS,
  yeast: YEAST,
  genome: GENOME,
  'more-peers': MORE_PEERS,
  contexts: CONTEXTS,
  mediation: MEDIATION,
  founders: FOUNDERS,
  large: [...GROWTH, SHARD, PROJECT, MANY_CONTEXTS],
};

/** A job is slower if it takes a fifth longer, by more than the jitter of a few frames. */
const isSlower = (now, before) => now.seconds > Math.max(1.2 * before.seconds, before.seconds + 0.05);
/** One run may be unlucky, so a job that seems slower is given up to so many more. */
const RETRIES = 2;

function named(entries, names) {
  const unknown = names.find((name) => !Object.hasOwn(entries, name));
  if (unknown) program.error(`There is no "${unknown}". Choose from: ${Object.keys(entries).join(', ')}.`);
  return names.flatMap((name) => entries[name]);
}

function chosenJobs() {
  if (!OPTIONS.only) return named(SUITES, program.args.length > 0 ? program.args : ['commands', 'tab']);
  return named(
    Object.fromEntries(Object.values(SUITES).flatMap((jobs) => jobs.map((job) => [job.name, job]))),
    OPTIONS.only,
  );
}

const quickest = (figures) => least(figures, ({ seconds }) => seconds);

/** For each part of a job, each build's quickest figure. The builds take turns, so that a busy spell falls on both. */
async function timeBuilds(job, files, builds) {
  const runs = builds.map(() => []);
  for (let round = 1; ; round++) {
    for (const [i, build] of builds.entries()) runs[i].push(await job.time(build, files));
    const parts = transpose(runs.map((own) => transpose(own).map(quickest)));
    const retries = parts.some(([now, before]) => before && isSlower(now, before)) ? RETRIES : 0;
    if (round >= OPTIONS.repeats + retries) return parts;
  }
}

const digits = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
const cellsOf = (figure) => [
  figure ? digits(figure.seconds) : '',
  figure?.megabytes ? figure.megabytes.toFixed(0) : '',
];

function printLine(job, ours, oursMb, other, theirs, theirsMb, ratio, note) {
  const numbers = (...cells) => cells.map((cell) => cell.padStart(8)).join('');
  console.log(
    `${job.padEnd(46)}${numbers(ours, oursMb)}  ${other.padEnd(20)}${numbers(theirs, theirsMb, ratio)}  ${note}`.trimEnd(),
  );
}

function printRow(job, now, otherName, other, ...notes) {
  const ratio = other ? `${digits(other.seconds / now.seconds)}×` : '';
  const title = now.part ? `${job.name}: ${now.part}` : job.name;
  printLine(title, ...cellsOf(now), otherName, ...cellsOf(other), ratio, notes.filter(Boolean).join('; '));
}

/** What stops one job, or one peer, does not stop the rest. */
async function attempt(name, work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Lacking) return console.log(`${name} is skipped: ${error.message}.`);
    console.log(`${name} FAILED: ${error.stack}`);
    process.exitCode = 1;
  }
}

async function report(job, builds) {
  const files = await job.study();
  if (OPTIONS.prepare) return;
  const parts = await timeBuilds(job, files, builds);
  for (const [now, before] of parts) {
    const slower = before && isSlower(now, before);
    if (slower) process.exitCode = 1;
    if (before || !job.peers) printRow(job, now, builds[1]?.name ?? '', before, slower && 'SLOWER', now.note);
  }
  for (const peer of job.peers ?? []) {
    await attempt(`${job.name} (ours: ${digits(parts[0][0].seconds)} s) against ${peer.name}`, async () => {
      const { path, version } = peer.find();
      const runs = [];
      while (runs.length < OPTIONS.repeats) runs.push(await peer.time(path, files));
      const theirs = quickest(runs);
      if (theirs.disagrees) process.exitCode = 1;
      printRow(job, parts[0][0], `${peer.name} ${version}`, theirs, theirs.disagrees && 'DISAGREES', theirs.note);
    });
  }
}

const jobs = chosenJobs();
const builds = [THIS_BUILD, ...(OPTIONS.against ? [await buildOf(OPTIONS.against)] : [])];
console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}, scale ${OPTIONS.scale}`,
);
if (!OPTIONS.prepare) printLine('Job', 'Seconds', 'MB', 'Against', 'Seconds', 'MB', 'Speed', '');
for (const job of jobs) await attempt(job.name, () => report(job, builds));
console.log(`Done in ${process.uptime().toFixed(0)} s.`);
