import type { Task } from '../../base/work';
import { fillGaps, gapsIn } from '../../engine/association/expression-gaps';
import { LeastSquares } from '../../engine/association/null-model';
import { scratchVector } from '../../numerics/arrays/scratch';
import { genotypeClasses, type GenotypeClasses } from '../../numerics/matrices/genotype-classes';
import { indicesWhere, pick } from '../../numerics/arrays/indices';
import { standardise } from '../../numerics/algebra/standardise';
import { WORKSPACES, type Workspace } from '../../numerics/wasm/workspace';
import { buffersOf, readGenotypes, type Block } from '../../study/block';
import { sampleCount } from '../../study/cohort';
import { readMeasured } from '../../study/expression/read';
import type { MrmrSettings } from './settings';
import { shapeFinder } from './shape';
import { featureOf } from './states';

export interface IfsCurve {
  /** Leave-one-out accuracy with the first 1, 2, 3… genes. */
  accuracies: Float64Array;
  /** The fewest genes that reach the peak. */
  chosen: number;
  /** The accuracy of always guessing the commonest genotype. */
  baseline: number;
  samples: number;
  /** At the peak: for each true class, the votes for each class. */
  confusion: Float64Array;
  /** Of each gene's mean. See `shapeFinder`. */
  shapes: number[];
}

export interface IfsUnit {
  block: Block;
  /** For each of the block's variants, its ranked genes, as rows of the block. */
  rankings: Int32Array[];
}

function curveOf(
  workspace: Workspace,
  { classOf, sizes, commonest, called: samples }: GenotypeClasses,
  features: Float64Array[],
  isCosine: boolean,
): Omit<IfsCurve, 'shapes'> {
  const called = indicesWhere(classOf.length, (sample) => classOf[sample] >= 0);
  const { kernels } = workspace;
  const [steps, stride, cells] = [features.length, kernels.voteStride(samples), sizes.length ** 2];
  const { values, inverseLengths, classes, scratch, votes } = workspace.arrange({
    values: [Float64Array, steps * stride],
    inverseLengths: [Float64Array, isCosine ? steps * stride : 0],
    classes: [Int32Array, samples],
    scratch: [Float64Array, kernels.voteScratchDoubles(samples, steps)],
    votes: [Float64Array, steps * cells],
  });
  classes.set(called.map((sample) => classOf[sample]));
  const squares = new Float64Array(samples);
  features.forEach((feature, step) => {
    for (let i = 0; i < samples; i++) values[step * stride + i] = feature[called[i]];
    for (let i = 0; isCosine && i < samples; i++) {
      squares[i] += feature[called[i]] ** 2;
      inverseLengths[step * stride + i] = squares[i] && 1 / Math.sqrt(squares[i]);
    }
  });
  kernels.countVotes(
    values.byteOffset,
    isCosine ? inverseLengths.byteOffset : 0,
    steps,
    classes.byteOffset,
    samples,
    sizes.length,
    scratch.byteOffset,
    votes.byteOffset,
  );
  const accuracies = new Float64Array(steps).map((_, step) => {
    const right = sizes.reduce((total, __, index) => total + votes[step * cells + index * (sizes.length + 1)], 0);
    // To twelve decimals, so that shared votes which add up to the same accuracy tie.
    return Math.round((1e12 * right) / samples) / 1e12;
  });
  const chosen = accuracies.indexOf(Math.max(...accuracies)) + 1;
  return {
    accuracies,
    chosen,
    baseline: sizes[commonest] / samples,
    samples,
    confusion: votes.slice((chosen - 1) * cells, chosen * cells),
  };
}

/** Step 4: incremental feature selection, by the nearest neighbour. */
export const ifsTask: Task<Pick<MrmrSettings, 'distance'>, IfsUnit, IfsCurve[]> = {
  name: 'ifs',
  unitBuffers: ({ block }) => buffersOf(block),
  open({ distance }, borrow) {
    const [workspace, ofModel] = [borrow(WORKSPACES), borrow(WORKSPACES)];
    const isCosine = distance === 'cosine';
    return ({ block, rankings }) => {
      const features = Array.from(block.expression.rows, (_, gene) => {
        const values = featureOf(block, gene, scratchVector(sampleCount(block)));
        if (!isCosine) standardise(values, []);
        return values;
      });
      const model = new LeastSquares(block.adjustment.basis, ofModel);
      const adjusted = Array.from(block.expression.rows, (_, gene) => {
        const values = readMeasured(block, gene, scratchVector(model.samples));
        fillGaps(values, gapsIn(values), model.basis);
        model.residualise(values);
        return values;
      });
      return rankings.map((genes, variant) => {
        const classes = genotypeClasses(readGenotypes(block, variant));
        const shapes = pick(adjusted, genes).map(shapeFinder(classes));
        return { ...curveOf(workspace, classes, pick(features, genes), isCosine), shapes };
      });
    };
  },
};
