// The measurements behind the estimate in docs/cluster.md.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, vcfStudy } from './data.js';
import { alteqtl } from './measure.js';

/** A window of 6,500 variants: what 1 Mb on each side holds, with 10 million in a human genome. */
const WINDOW = 325_000;
const GENES_IN_A_SHARD = { scan: 20, sets: 20, mrmr: 4, lasso: 4 };

export function reportShards() {
  console.log('\nOne shard on one core, with 1,000 samples and 6,500 variants for each gene');
  const out = scratch('shard');
  for (const [command, variants] of [
    ...Object.keys(GENES_IN_A_SHARD).map((name) => [name, 50_000]),
    ['scan', 500_000],
  ]) {
    const { files, genes } = vcfStudy(1000, variants);
    const share = GENES_IN_A_SHARD[command];
    const count = variants / 500 / share;
    const { megabytes } = alteqtl([command], {
      ...files,
      expression: genes,
      scope: WINDOW,
      shard: `${Math.ceil(count / 2)}/${count}`,
      threads: 1,
      out,
    });
    const { seconds, counts } = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8'));
    console.log(
      `  ${command}, ${share} genes’ share of ${variants} variants (${counts.variantsHeld} held): read ${seconds.read.toFixed(1)} s, ` +
        `compute ${seconds.compute.toFixed(1)} s, ${megabytes.toFixed(0)} MB; writes ${(statSync(join(out, 'shard.bin')).size / 1e6).toFixed(2)} MB`,
    );
  }
}
