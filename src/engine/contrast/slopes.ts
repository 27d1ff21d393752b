// Welch's test of whether a variant's slope differs between two groups. Each group has its own covariates' effects and its
// own variance. It is on the measured scale, where a slope that is the same in both stays the same.
import { projectOut, type Basis } from '../../numerics/basis';
import { rSquaredTail } from '../../numerics/distributions';
import { indicesWhere } from '../../numerics/indices';
import { tallyOf } from '../../numerics/tally';
import { centre, dot, rowOf } from '../../numerics/vectors';
import { padded, type Workspace } from '../../numerics/workspace';
import { readGenotypes, type Block } from '../../study/block';
import { readMeasured } from '../../study/expression/read';
import { LARGEST_R_SQUARED } from '../association/census';
import { spanOf } from '../interaction/model';

export const FEWEST_CARRIERS_IN_A_GROUP = 5;
/** For support, residuals are drawn in to this many SDs, so that one outlier in a small group makes no eGene. */
const FURTHEST = 3;

interface Side extends Record<'x' | 'y' | 'products', Float64Array> {
  samples: Int32Array;
  basis: Basis;
  /** Each variant's sum of squares; 0 if it cannot be tested. */
  squares: Float64Array;
}

export interface Difference {
  beta: number;
  se: number;
  df: number;
  /** t²/(t² + df). */
  rSquared: number;
  logP: number;
}

/** Wallace (1959): t on `df` degrees of freedom has the tail of a normal whose square is this times ln(1 + t²/df). */
const normalising = (df: number): number => df * ((8 * df + 1) / (8 * df + 3)) ** 2;

export class Slopes {
  /** The R² that would give each variant's p on `df` degrees of freedom, so that tests can be compared and counted. */
  readonly rSquared: Float64Array;
  /** 1, or 0 for a variant that could not be tested. */
  readonly df1: Uint8Array;
  readonly df: number;
  readonly samples: number;
  private readonly block: Block;
  private readonly kernels: Workspace['kernels'];
  private readonly sides: Side[];
  private totals = [0, 0];

  constructor(block: Block, workspace: Workspace) {
    const { contrast = new Uint8Array(0), adjustment, sexLinked } = block;
    const variants = block.genotypes.rows.length;
    const members = [0, 1].map((group) => indicesWhere(contrast.length, (i) => contrast[i] === group));
    const [first, second] = members.map(({ length }) => padded(length));
    const arrays = workspace.arrange({
      x: [Float64Array, variants * (first + second)],
      y: [Float64Array, first + second],
      products: [Float64Array, 2 * variants],
    });
    this.sides = members.map((samples, group) => ({
      samples,
      basis: spanOf(
        [],
        [...adjustment.basis, ...(sexLinked?.directions ?? [])].map((column) =>
          Float64Array.from(samples, (i) => column[i]),
        ),
      ),
      x: arrays.x.subarray(group * variants * first),
      y: arrays.y.subarray(group * first, first + group * second),
      products: rowOf(arrays.products, group, variants),
      squares: new Float64Array(variants),
    }));
    for (let row = 0; row < variants; row++) {
      const genotypes = readGenotypes(block, row);
      for (const { samples, basis, x, y, squares } of this.sides) {
        const own = rowOf(x, row, y.length).subarray(0, samples.length);
        samples.forEach((sample, i) => (own[i] = genotypes[sample]));
        const isCommon = tallyOf(own).carriers >= FEWEST_CARRIERS_IN_A_GROUP;
        centre(own);
        projectOut(basis, own);
        if (isCommon && basis.length + 2 < samples.length && dot(own, own) > 1e-8) squares[row] = dot(own, own);
      }
    }
    [this.block, this.kernels] = [block, workspace.kernels];
    [this.rSquared, this.df1] = [new Float64Array(variants), new Uint8Array(variants)];
    this.samples = members[0].length + members[1].length;
    this.df = this.samples - 4;
  }

  /** Tests a gene against these runs of variants. */
  fill(gene: number, runs: Int32Array, isDrawnIn = false): void {
    const values = readMeasured(this.block, gene);
    this.totals = this.sides.map(({ samples, basis, x, y, products }) => {
      const own = y.subarray(0, samples.length);
      samples.forEach((sample, i) => (own[i] = values[sample]));
      centre(own);
      projectOut(basis, own);
      if (isDrawnIn) {
        const bound = FURTHEST * Math.sqrt(dot(own, own) / own.length);
        own.set(own.map((value) => Math.max(-bound, Math.min(bound, value))));
        projectOut(basis, own);
      }
      for (let run = 0; run < runs.length; run += 2) {
        this.kernels.productsWith(
          x.byteOffset + 8 * runs[run] * y.length,
          runs[run + 1] - runs[run],
          y.length,
          y.byteOffset,
          products.byteOffset + 8 * runs[run],
        );
      }
      return dot(own, own);
    });
    for (let run = 0; run < runs.length; run += 2) {
      for (let row = runs[run]; row < runs[run + 1]; row++) {
        const { beta, variance, df } = this.estimate(row);
        const exponent = (Math.log1p((beta * beta) / variance / df) * normalising(df)) / normalising(this.df);
        this.df1[row] = Number(Number.isFinite(exponent) && variance > 1e-20 * beta * beta + 1e-24);
        this.rSquared[row] = this.df1[row] && Math.min(LARGEST_R_SQUARED, -Math.expm1(-exponent));
      }
    }
  }

  strongestIn(runs: Int32Array): number[] {
    let best = -1;
    for (let run = 0; run < runs.length; run += 2) {
      for (let row = runs[run]; row < runs[run + 1]; row++) {
        if (this.df1[row] && (best < 0 || this.rSquared[row] > this.rSquared[best])) best = row;
      }
    }
    return best < 0 ? [] : [best];
  }

  /** The exact test. */
  differenceAt(row: number): Difference {
    const { beta, variance, df } = this.estimate(row);
    const rSquared = Math.min(LARGEST_R_SQUARED, (beta * beta) / (beta * beta + variance * df));
    return {
      beta,
      se: Math.sqrt(variance),
      df,
      rSquared,
      logP: Number.isNaN(rSquared) ? 0 : rSquaredTail(1, df)(rSquared),
    };
  }

  private estimate(row: number): { beta: number; variance: number; df: number } {
    let [beta, variance, spread] = [0, 0, 0];
    for (let group = 0; group < 2; group++) {
      const { samples, basis, products, squares } = this.sides[group];
      const [slope, df] = [squares[row] ? products[row] / squares[row] : NaN, samples.length - basis.length - 1];
      const own = Math.max(0, this.totals[group] - slope * products[row]) / df / squares[row];
      beta = slope - beta;
      variance += own;
      spread += (own * own) / df;
    }
    return { beta, variance, df: (variance * variance) / spread };
  }
}
