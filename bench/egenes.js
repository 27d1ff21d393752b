// eGenes on a real study, from the files to the tables, beside QTLtools' permutations on one core.
import { join } from 'node:path';
import { runnerImport } from 'vite';
import which from 'which';
import { scratch } from './data.js';
import { alteqtl, measure, median, readTable } from './measure.js';

export async function reportEGenes() {
  console.log('\neGenes in GEUVADIS, 373 × 150,357 × 364, with a window of 1 Mb');
  const { lacksGeuvadis, geuvadisFiles } = (await runnerImport('./test/support/geuvadis.ts', { configFile: false }))
    .module;
  if (lacksGeuvadis) return;
  const [files, out] = [geuvadisFiles(), scratch('egenes')];
  const runs = [1, 2, 3].map(() => alteqtl(['scan'], { ...files, scope: '1Mb', threads: 1, out }));
  const seconds = median(runs.map(({ wall }) => wall));
  console.log(`  1 thread, with reading and loci: ${seconds.toFixed(1)} s, ${runs[0].megabytes.toFixed(0)} MB`);
  if (!['QTLtools', 'tabix', 'Rscript'].every((program) => which.sync(program, { nothrow: true }))) {
    console.log('  To compare with QTLtools: apt-get install qtltools tabix r-base-core');
    return;
  }
  const answers = scratch('qtltools');
  const { stdout } = measure(['bash', 'test/fixtures/peers/qtltools.sh', join(files.genotypes, '..'), answers], 1);
  const ours = new Set(readTable(join(out, 'loci.tsv')).map(({ gene }) => gene));
  const theirs = readTable(join(answers, 'genes.tsv')).filter(({ q }) => q <= 0.05);
  const shared = theirs.filter(({ gene }) => ours.has(gene)).length;
  if (shared < 0.95 * theirs.length) process.exitCode = 1;
  console.log(`  QTLtools, 1,000 permutations: ${Number(stdout)} s; ${(stdout / seconds).toFixed(0)}× its speed`);
  console.log(`  ${shared} of its ${theirs.length} eGenes are among our ${ours.size}`);
}
