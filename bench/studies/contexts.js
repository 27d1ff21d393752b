// The human-like genome, measured in several contexts.
import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { randomLcg, randomNormal, range } from 'd3';
import { cached } from '../cache.js';
import { writeRows } from './common.js';
import { genomeStudy } from './genome.js';

const OWN_COVARIATES = 15;
const PLACE_COLUMNS = 4;

/**
 * Each context has 70% to 100% of the individuals, and covariates of its own. Its genes are the genome's plus noise, which
 * correlates the contexts' errors; but one gene in three keeps its eQTL in only a third of the contexts.
 */
function write(folder, count, lines) {
  const [heading, ...genes] = lines.map((line) => line.split('\t'));
  const values = genes.map((cells) => Float64Array.from(cells.slice(PLACE_COLUMNS), Number));
  const random = randomLcg(0.4);
  const normal = randomNormal.source(random)();
  for (const context of range(count)) {
    const share = 0.7 + 0.3 * random();
    const members = range(values[0].length).filter(() => random() < share);
    const names = members.map((i) => heading[PLACE_COLUMNS + i]);
    const file = openSync(join(folder, `c${context + 1}.bed`), 'w');
    writeSync(file, `${[...heading.slice(0, PLACE_COLUMNS), ...names].join('\t')}\n`);
    genes.forEach((cells, gene) => {
      const weight = Number(gene % 3 > 0 || (gene + context) % 9 < 3);
      const row = members.map((i) => Math.round(1e4 * (weight * values[gene][i] + 1.5 * normal())) / 1e4);
      writeSync(file, `${cells.slice(0, PLACE_COLUMNS).join('\t')}\t${row.join('\t')}\n`);
    });
    closeSync(file);
    const factors = range(OWN_COVARIATES).map((k) => [`factor${k + 1}`, ...names.map(() => normal().toFixed(4))]);
    writeRows(folder, `c${context + 1}.covariates.tsv`, [['id', ...names], ...factors]);
  }
}

export async function contextsStudy(count, ...sizes) {
  const { genotypes, expression } = await genomeStudy(...sizes);
  const folder = await cached(`${basename(dirname(expression))}-in-${count}-contexts`, (out) =>
    write(out, count, readFileSync(expression, 'latin1').trimEnd().split('\n')),
  );
  const named = (ending) => range(1, count + 1).map((number) => `c${number}=${join(folder, `c${number}.${ending}`)}`);
  return { genotypes, context: named('bed'), contextCovariates: named('covariates.tsv') };
}
