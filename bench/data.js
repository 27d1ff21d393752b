// The benchmark's studies. They are generated once, and kept beside the installed packages.
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runnerImport } from 'vite';
import { bgzip } from '../scripts/bgzip.js';
import { alteqtl } from './measure.js';

const ROOT = resolve('node_modules/.cache/alteqtl-bench');

export const { permutation, randomStream } = (await runnerImport('./src/numerics/random.ts', { configFile: false }))
  .module;

export function scratch(name) {
  mkdirSync(join(ROOT, 'out'), { recursive: true });
  return join(ROOT, 'out', name);
}

export function cached(name, make) {
  const folder = join(ROOT, name);
  if (!existsSync(folder)) {
    mkdirSync(`${folder}.new`, { recursive: true });
    make(`${folder}.new`);
    renameSync(`${folder}.new`, folder);
  }
  return folder;
}

export function simulated(design, samples, variants, genes) {
  const folder = cached([design, samples, variants, genes].join('-'), (out) =>
    alteqtl(['simulate', design], { samples, variants, genes, out }),
  );
  return { genotypes: join(folder, 'genotypes.tsv'), expression: join(folder, 'expression.tsv') };
}

/** Unlinked calls 100 bases apart, with mostly rare alleles, and one gene of noise. */
export function vcfStudy(samples, variants) {
  const folder = cached(`vcf-${samples}-${variants}`, (out) => {
    const random = randomStream(['vcf']);
    const names = Array.from({ length: samples }, (_, i) => `s${i + 1}`);
    const lines = [
      Buffer.from(
        `##fileformat=VCFv4.2\n##contig=<ID=22>\n##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\t${names.join('\t')}\n`,
      ),
    ];
    for (let variant = 1; variant <= variants; variant++) {
      const frequency = 0.005 + 0.5 * random() ** 3;
      const calls = Buffer.from('\t0|0'.repeat(samples) + '\n');
      for (let at = 1; at < 4 * samples; at += 2) if (random() < frequency) calls[at]++;
      lines.push(Buffer.from(`22\t${100 * variant}\trs${variant}\tA\tG\t.\tPASS\t.\tGT`), calls);
    }
    writeFileSync(join(out, 'genotypes.vcf.gz'), bgzip(Buffer.concat(lines)));
    const values = names.map(() => random().toFixed(4));
    writeFileSync(join(out, 'expression.tsv'), `id\t${names.join('\t')}\ngene\t${values.join('\t')}\n`);
    writeFileSync(
      join(out, 'phenotype.txt'),
      `#IID\tgene\n${names.map((name, i) => `${name}\t${values[i]}\n`).join('')}`,
    );
  });
  return {
    files: { genotypes: join(folder, 'genotypes.vcf.gz'), expression: join(folder, 'expression.tsv') },
    phenotype: join(folder, 'phenotype.txt'),
  };
}
