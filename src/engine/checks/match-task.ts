// Scores each sample's expression against each sample's genotypes, at the study's strong eQTLs.
import type { Task } from '../../base/work';
import { projectOut } from '../../numerics/basis';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { rankNormalise } from '../../numerics/rank-normal';
import { centre, correlation, dot, rowOf } from '../../numerics/vectors';
import { buffersOf, readGenotypes, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';

export const MOST_EQTLS = 1000;
const CLOSE_PROXY = 0.8;
/** Of its variance, no gene is taken to be known better than this, or one wrong call would outweigh all else. */
const LEAST_NOISE = 0.05;
/** Two samples are one person if their calls differ this much less than those of two at random. */
const SAME_PERSON = 0.05;
const FEWEST_VARIANTS_TO_TELL = 100;

export interface MatchUnit {
  /** Gene i's eQTL is variant i, and the strongest come first. */
  block: Block;
  /** Variants from across the genome. */
  spread: MatrixView;
}

/** For each sample. */
export interface Matches {
  eqtls: number;
  /** Whose genotypes fit its expression best, and by how much better than its own, as a natural log-likelihood. */
  best: Int32Array;
  evidence: Float64Array;
  /** An earlier sample with the same genotypes, or −1. */
  twin: Int32Array;
}

function independentEqtls(block: Block): number[] {
  const chosen: { row: number; genotypes: Float64Array }[] = [];
  for (let row = 0; row < block.genotypes.rows.length && chosen.length < MOST_EQTLS; row++) {
    const genotypes = readGenotypes(block, row);
    if (chosen.every((other) => correlation(genotypes, other.genotypes) ** 2 < CLOSE_PROXY)) {
      chosen.push({ row, genotypes });
    }
  }
  return chosen.map(({ row }) => row);
}

/** Adds one eQTL's normal log-likelihoods: row i for the expression of sample i, column j for the genotype of sample j. */
function addScores(scores: Float64Array, block: Block, row: number): void {
  const [y, calls] = [readRow(block.expression, row), readGenotypes(block, row)];
  const samples = y.length;
  const isMeasured = y.map((value) => Number(!Number.isNaN(value)));
  const x = calls.slice();
  rankNormalise(y);
  for (const values of [x, y]) centre(values);
  const adjusted = x.slice();
  for (const values of [adjusted, y]) projectOut(block.adjustment.basis, values);
  const slope = dot(adjusted, y) / dot(adjusted, adjusted);
  const total = dot(y, y) / samples;
  const noise = Math.max(LEAST_NOISE * total, total - (slope * dot(adjusted, y)) / samples);
  // A missing call predicts the mean, with all the gene's variance.
  const variances = calls.map((call) => (Number.isNaN(call) ? total : noise));
  const [logs, precisions] = [
    variances.map((variance) => Math.log(variance) / 2),
    variances.map((variance) => 1 / (2 * variance)),
  ];
  for (let i = 0; i < samples; i++) {
    if (!isMeasured[i] || !Number.isFinite(slope)) continue;
    const [own, value] = [rowOf(scores, i, samples), y[i] + slope * (x[i] - adjusted[i])];
    for (let j = 0; j < samples; j++) {
      own[j] -= logs[j] + precisions[j] * (value - slope * x[j]) * (value - slope * x[j]);
    }
  }
}

function twinsIn(spread: MatrixView): Int32Array {
  const [variants, samples] = [spread.rows.length, spread.columns.length];
  const bySample = Array.from({ length: samples }, () => new Float64Array(variants));
  let expected = 0;
  for (let row = 0; row < variants; row++) {
    const calls = readRow(spread, row);
    calls.forEach((call, i) => (bySample[i][row] = call));
    centre(calls);
    expected += (2 * dot(calls, calls)) / samples;
  }
  function areSame(a: Float64Array, b: Float64Array): boolean {
    let [distance, shared] = [0, 0];
    for (let row = 0; row < variants && distance <= SAME_PERSON * expected; row++) {
      const difference = a[row] - b[row];
      if (Number.isNaN(difference)) continue;
      distance += difference * difference;
      shared++;
    }
    return (
      shared >= Math.max(FEWEST_VARIANTS_TO_TELL, variants / 2) &&
      distance <= (SAME_PERSON * expected * shared) / variants
    );
  }
  return Int32Array.from(bySample, (own, i) => bySample.findIndex((other, j) => j < i && areSame(own, other)));
}

export const matchTask: Task<null, MatchUnit, Matches> = {
  name: 'match-samples',
  unitBuffers: ({ block }) => buffersOf(block),
  open:
    () =>
    ({ block, spread }) => {
      const samples = sampleCount(block);
      const rows = independentEqtls(block);
      const scores = new Float64Array(samples * samples);
      for (const row of rows) addScores(scores, block, row);
      const best = Int32Array.from({ length: samples }, (_, i) =>
        rowOf(scores, i, samples).reduce((leader, score, j, own) => (score > own[leader] ? j : leader), i),
      );
      return {
        eqtls: rows.length,
        best,
        evidence: Float64Array.from(best, (j, i) => scores[i * samples + j] - scores[i * samples + i]),
        twin: twinsIn(spread),
      };
    },
};
