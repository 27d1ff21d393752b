// Scores each sample's expression against each sample's genotypes, at the study's significant eQTLs.
import type { Task } from '../../base/work';
import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';
import { rankNormalise } from '../../numerics/statistics/rank-normal';
import { centre, dot, toUnitLength } from '../../numerics/algebra/vectors';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import { buffersOf, readDosages, readGenotypes, type Block } from '../../study/block';
import { fit } from '../association/fit';
import { LeastSquares } from '../association/null-model';
import { bestMatches, type BestMatches, type Prediction } from './best-matches';

export const MOST_EQTLS = 1000;
/** Bounds on the r² between two variants. */
const [CLOSE_PROXY, IN_LD] = [0.8, 0.2];
/** Of its variance, no gene is taken to be known better than this, or one wrong call would outweigh all else. */
const LEAST_NOISE = 0.05;
/** Two samples are one person if their calls differ this much less than those of two at random. */
const SAME_PERSON = 0.05;
const FEWEST_VARIANTS_TO_TELL = 100;

export interface MatchUnit {
  /** Gene i's eQTL is variant i, and the strongest come first. */
  block: Block;
  /** For each of the block's samples, the sample under whose name its expression stands in the file. */
  labels: Int32Array;
  /** Variants from across the genome. */
  spread: MatrixView;
  /** How many unlinked loci it takes to tell one individual from another. */
  lociNeeded: number;
}

/** For each sample. */
export interface Matches extends BestMatches {
  eqtls: number;
  /** How many of those are unlinked to each other, counted no further than `lociNeeded`. */
  unlinked: number;
  lociNeeded: number;
  /** An earlier sample with the same genotypes, or −1. */
  twin: Int32Array;
}

/** Up to `most` of the variants, each with an r² under `bound` with all the earlier ones that were taken. */
function pruned(variants: MatrixView, bound: number, most: number): number[] {
  const chosen: { row: number; direction: Float64Array }[] = [];
  for (let row = 0; row < variants.rows.length && chosen.length < most; row++) {
    const genotypes = readRow(variants, row);
    centre(genotypes);
    const direction = toUnitLength(genotypes);
    if (chosen.every((other) => dot(direction, other.direction) ** 2 < bound)) chosen.push({ row, direction });
  }
  return chosen.map(({ row }) => row);
}

/** With y = Cγ + βx + e, what is observed is βx + e, and a genotype predicts βx. None if the covariates explain x. */
function predictionOf(block: Block, model: LeastSquares, row: number): Prediction[] {
  const [y, x, calls] = [readRow(block.expression, row), readDosages(block, row), readGenotypes(block, row)];
  rankNormalise(y);
  centre(x);
  const nullFit = model.fit(y);
  const { slope, rSquared } = fit(nullFit, [x]);
  if (!Number.isFinite(slope)) return [];
  const { residuals } = nullFit;
  const adjusted = nullFit.whiten(x);
  const errors = nullFit.asWeights(residuals.map((residual, i) => residual - slope * adjusted[i]));
  const total = dot(residuals, residuals) / residuals.length;
  return [
    {
      observed: y.map((value, i) => (Number.isNaN(value) ? NaN : slope * x[i] + errors[i])),
      predicted: calls.map((call, i) => (Number.isNaN(call) ? NaN : slope * x[i])),
      noise: total * Math.max(LEAST_NOISE, 1 - rSquared),
      total,
    },
  ];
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
  open(_, borrow) {
    const workspace = borrow(WORKSPACES);
    return ({ block, labels, spread, lociNeeded }) => {
      const model = new LeastSquares(block.adjustment.basis, workspace);
      const predictions = pruned(block.genotypes, CLOSE_PROXY, MOST_EQTLS).flatMap((row) =>
        predictionOf(block, model, row),
      );
      const canTellTwins = pruned(spread, IN_LD, lociNeeded).length === lociNeeded;
      return {
        eqtls: predictions.length,
        unlinked: pruned(block.genotypes, IN_LD, lociNeeded).length,
        lociNeeded,
        ...bestMatches(predictions, labels, workspace),
        twin: canTellTwins ? twinsIn(spread) : labels.map(() => -1),
      };
    };
  },
};
