// npm run bench [-- NAME...]: times alteqtl beside each installed peer. docs/performance.md gives the method.
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { gzipSync } from 'node:zlib';
import { findBrowser } from '../scripts/find-browser.js';
import { timeInBrowser, timeSlider } from './browser.js';
import { scratch, vcfStudy } from './data.js';
import { reportEGenes } from './egenes.js';
import { reportGenome } from './genome.js';
import { JOBS } from './jobs.js';
import { timeOurs } from './measure.js';
import { reportMixed } from './mixed.js';
import { reportProject } from './project.js';
import { reportShards } from './shards.js';

const asked = process.argv.slice(2);
const wants = (name) => asked.length === 0 || asked.includes(name);
const cores = availableParallelism();
const out = scratch('ours');
const shown = ({ seconds, megabytes }) => `${seconds.toPrecision(3)} s, ${megabytes.toFixed(0)} MB`;
const times = (ratio) => `${ratio >= 100 ? ratio.toFixed(0) : ratio.toPrecision(3)}×`;

async function report(job) {
  console.log(`\n${job.title}`);
  const peer = job.peer.find();
  if (!peer) console.log(`  ${job.peer.name} is not installed. To compare with it: ${job.peer.install}`);
  const ours = (threads, scale, repeats) =>
    timeOurs(job.command, { ...job.study(scale), transform: 'none', ...job.options, threads, out }, job.stage, repeats);
  const byThreads = [...new Set([1, cores])].map((threads) => {
    const own = ours(threads);
    const theirs = peer && job.runPeer(peer.program, job.study(), threads);
    const comparison = theirs
      ? `; ${job.peer.name} ${peer.version}: ${shown(theirs)}; ${times(theirs.seconds / own.seconds)} its speed`
      : '';
    console.log(`  ${threads} thread${threads > 1 ? 's' : ''}: ${shown(own)}${comparison}`);
    return own.seconds;
  });
  if (peer) {
    const agreement = job.agreement(out);
    if (!(agreement >= job.leastAgreement)) process.exitCode = 1;
    console.log(
      `  ${(100 * agreement).toFixed(1)}% of the answers agree${agreement >= job.leastAgreement ? '' : ', WHICH IS TOO FEW'}`,
    );
  }
  const onAll = byThreads.at(-1);
  console.log(`  ${cores} threads against one: ${times(byThreads[0] / onAll)}`);
  const other = ours(cores, job.larger ?? job.smaller, job.larger && 1).seconds;
  console.log(`  ten times the input: ${times(job.larger ? other / onAll : onAll / other)} the time`);
  if (job.larger) {
    console.log(`  there, ${cores} threads against one: ${times(ours(1, job.larger, 1).seconds / other)}`);
  }
  if (!findBrowser()) return;
  const inTab = await timeInBrowser(job, job.study());
  console.log(`  in Chromium: ${shown(inTab)}; ${times(inTab.seconds / onAll)} the command’s time`);
}

console.log(`${cpus()[0].model}, ${cores} cores, Node ${process.versions.node}`);
if (!findBrowser()) console.log('Chromium is not installed, so the explorer is not timed. "npm test" gets it.');
for (const job of JOBS) if (wants(job.name)) await report(job);

if (wants('egenes')) await reportEGenes();
if (wants('mixed')) reportMixed();
if (wants('large') && findBrowser()) {
  console.log('\nLoading a bgzip VCF of 1,000 samples in Chromium');
  for (const variants of [50_000, 500_000]) {
    console.log(`  ${variants} variants: ${shown(await timeInBrowser({}, vcfStudy(1000, variants).files))}`);
  }
}
if (asked.includes('shards')) reportShards();
if (asked.includes('genome')) await reportGenome(asked);
if (asked.includes('project')) await reportProject();
if (wants('page') && findBrowser()) {
  const { label, median, worst } = await timeSlider();
  const scripts = [...readFileSync('dist/explorer/index.html', 'utf8').matchAll(/"\.\/([^"]+\.js)"/g)];
  const bytes = scripts.reduce((sum, [, path]) => sum + gzipSync(readFileSync(`dist/explorer/${path}`)).length, 0);
  console.log(
    `\nA slider step, with ${label.toLowerCase()}: median ${median.toFixed(0)} ms, worst ${worst.toFixed(0)} ms`,
  );
  console.log(`The first screen’s script: ${(bytes / 1000).toFixed(0)} kB gzipped`);
}
