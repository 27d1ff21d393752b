// The mixed model on one core, beside GEMMA and R/qtl2. They take a gene at a time, so their times are scaled from a few.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, simulated } from './data.js';
import { alteqtl, measure, readTable } from './measure.js';
import { PEERS } from './peers.js';

const [SAMPLES, VARIANTS, GENES, GENES_TIMED] = [500, 50_000, 1000, 3];

function secondsOfGemma({ program }, { genotypes, expression }) {
  const rowsOf = (path) => readFileSync(path, 'utf8').trim().split('\n').slice(1);
  writeFileSync(
    scratch('gemma.txt'),
    rowsOf(genotypes)
      .map((row) => `${row.replace('\t', '\tA\tG\t')}\n`)
      .join(''),
  );
  const genes = rowsOf(expression)
    .slice(0, GENES_TIMED)
    .map((row) => row.split('\t').slice(1));
  writeFileSync(
    scratch('genes.txt'),
    genes[0].map((_, i) => `${genes.map((values) => values[i]).join('\t')}\n`).join(''),
  );
  const gemma = (...words) =>
    measure([program, '-g', scratch('gemma.txt'), '-p', scratch('genes.txt'), '-outdir', scratch('gemma'), ...words], 1)
      .wall;
  const once = gemma('-gk', 2);
  const each = genes.map((_, gene) => gemma('-k', scratch('gemma/result.sXX.txt'), '-lmm', 1, '-n', gene + 1));
  return once + GENES * Math.min(...each);
}

function secondsOfQtl2({ program }, { genotypes, expression }) {
  const [once, each] = measure([program, 'bench/peers/mixed.R', genotypes, expression, GENES_TIMED], 1).stdout.split(
    ' ',
  );
  return Number(once) + GENES * Number(each);
}

export function reportMixed() {
  console.log(`\nMixed model, ${SAMPLES} × ${VARIANTS} × ${GENES}, every pair`);
  const [files, out] = [simulated('families', SAMPLES, VARIANTS, GENES), scratch('mixed')];
  const positions = join(files.genotypes, '../variant-positions.tsv');
  const { wall, megabytes } = alteqtl(['scan'], {
    ...files,
    'variant-positions': positions,
    relatedness: 'model',
    scope: 'all',
    threads: 1,
    out,
  });
  const found = new Set(readTable(join(out, 'loci.tsv')).map(({ gene }) => gene)).size;
  console.log(
    `  1 thread, with reading, kinship, eGenes and loci: ${wall.toFixed(1)} s, ${megabytes.toFixed(0)} MB; ${found} eGenes`,
  );
  for (const [peer, secondsOf] of [
    [PEERS.gemma, secondsOfGemma],
    [PEERS.qtl2, secondsOfQtl2],
  ]) {
    const installed = peer.find();
    const seconds = installed && secondsOf(installed, files);
    console.log(
      installed
        ? `  ${peer.name} ${installed.version}, scaled from ${GENES_TIMED} genes: ${seconds.toFixed(0)} s; ${(seconds / wall).toFixed(0)}× its speed`
        : `  ${peer.name} is not installed. To compare with it: ${peer.install}`,
    );
  }
}
