// The measurements behind the estimate in docs/cluster.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './data.js';
import { genomeStudy } from './genome-data.js';
import { alteqtl } from './measure.js';

const GENES = 20_000;
const SHARDS = { scan: 100, sets: 500, mrmr: 2000, lasso: 1000 };

export function reportShards() {
  console.log('\nOne shard on one core, of 500 samples × 5 million variants × 20,000 genes in a .bed');
  const { genotypes, expression } = genomeStudy(500, 5_000_000, GENES);
  const [study, out] = [{ genotypes: genotypes[0], expression, scope: '1Mb', threads: 1 }, scratch('shard')];
  const indexing = alteqtl(['scan', '--write-index'], { ...study, out });
  console.log(`  the index: ${indexing.wall.toFixed(0)} s, ${indexing.megabytes.toFixed(0)} MB`);
  for (const [command, count] of Object.entries(SHARDS)) {
    const words = command === 'mrmr' ? [command, '--supported-only'] : [command];
    const { megabytes } = alteqtl(words, {
      ...study,
      index: join(out, 'index.alteqtl'),
      shard: `${count / 2}/${count}`,
      out,
    });
    const { seconds } = JSON.parse(readFileSync(join(out, 'run.json'), 'utf8'));
    console.log(
      `  ${words.join(' ')}, 1 of ${count}: read ${seconds.read.toFixed(1)} s, compute ${seconds.compute.toFixed(1)} s, ${megabytes.toFixed(0)} MB`,
    );
  }
}
