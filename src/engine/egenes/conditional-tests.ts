import { LARGEST_R_SQUARED } from '../association/census';
import type { WholeProgram } from './program';

/** A variant with less of its variance left than this, once the given ones are out, repeats them. */
const REPEATS = 1e-6;

/** Of tests this close, the first is the strongest: rounding must not choose among identical variants. */
export const SAME_STRENGTH = 1 + 1e-9;

/** A probe's tests, worked out from the products of each variant's terms with the gene and with the given directions. */
export class ConditionalTests {
  readonly rSquared: Float64Array;
  readonly df1: Int32Array;
  private readonly firstTerm: Int32Array;
  private readonly factor: Float64Array;
  private readonly solved: Float64Array;

  constructor({ firstTerm, mostTerms }: WholeProgram) {
    this.firstTerm = firstTerm;
    this.rSquared = new Float64Array(firstTerm.length);
    this.df1 = new Int32Array(firstTerm.length);
    this.factor = new Float64Array(mostTerms * mostTerms);
    this.solved = new Float64Array(mostTerms);
  }

  /**
   * With u the whitened terms' products with the gene, and U those with the given directions, R² = uᵀ(I − UUᵀ)⁻¹u.
   * `products` holds u from `lanes[0]` on, and U from the others. Under a mixed model, the `gram` of its level stands for I.
   */
  fill(products: Float64Array, lanes: number[], runs: Int32Array, gram?: Float64Array[]): void {
    if (lanes.length === 1 && !gram) return this.fillUnconditioned(products, lanes[0], runs);
    if (this.solved.length === 1) return this.fillSlopes(products, lanes, runs, gram?.[0]);
    const { firstTerm, rSquared, df1, factor, solved } = this;
    const [own, size] = [lanes[0], solved.length];
    for (let run = 0; run < runs.length; run += 2) {
      for (let row = runs[run], end = runs[run + 1]; row < end; row++) {
        const first = firstTerm[row];
        const terms = firstTerm[row + 1] - firstTerm[row];
        let explained = 0;
        let rank = 0;
        for (let i = 0; i < terms; i++) {
          const at = first + i;
          let value = products[at + own];
          let left = gram ? gram[0][at] : 1;
          // Row i of the Cholesky factor, and its step of the forward substitution.
          for (let j = 0; j < i; j++) {
            let entry = gram ? gram[i - j][at] : 0;
            for (let k = 1; k < lanes.length; k++) entry -= products[at + lanes[k]] * products[first + j + lanes[k]];
            for (let k = 0; k < j; k++) entry -= factor[i * size + k] * factor[j * size + k];
            factor[i * size + j] = entry *= factor[j * size + j];
            left -= entry * entry;
            value -= entry * solved[j];
          }
          for (let k = 1; k < lanes.length; k++) left -= products[at + lanes[k]] * products[at + lanes[k]];
          solved[i] = value *= factor[i * size + i] = left > REPEATS ? 1 / Math.sqrt(left) : 0;
          explained += value * value;
          if (left > REPEATS) rank++;
        }
        rSquared[row] = explained < LARGEST_R_SQUARED ? explained : LARGEST_R_SQUARED;
        df1[row] = rank;
      }
    }
  }

  /** With nothing given, R² = uᵀu. Every gene is tested so, and few in any other way. */
  private fillUnconditioned(products: Float64Array, own: number, runs: Int32Array): void {
    const { firstTerm, rSquared, df1 } = this;
    for (let run = 0; run < runs.length; run += 2) {
      let at = own + firstTerm[runs[run]];
      for (let row = runs[run], end = runs[run + 1]; row < end; row++) {
        const next = own + firstTerm[row + 1];
        let explained = 0;
        df1[row] = next - at;
        for (; at < next; at++) explained += products[at] * products[at];
        rSquared[row] = explained < LARGEST_R_SQUARED ? explained : LARGEST_R_SQUARED;
      }
    }
  }

  /** The same where no variant has more than one term, as in every linear scan. */
  private fillSlopes(products: Float64Array, lanes: number[], runs: Int32Array, lengths?: Float64Array): void {
    const { firstTerm, rSquared, df1 } = this;
    const [own, count] = [lanes[0], lanes.length];
    for (let run = 0; run < runs.length; run += 2) {
      for (let row = runs[run], end = runs[run + 1]; row < end; row++) {
        const at = firstTerm[row];
        let left = firstTerm[row + 1] - at;
        if (lengths && left) left = lengths[at];
        for (let k = 1; k < count; k++) left -= products[at + lanes[k]] * products[at + lanes[k]];
        const explained = (products[at + own] * products[at + own]) / left;
        rSquared[row] = explained < LARGEST_R_SQUARED ? explained : LARGEST_R_SQUARED;
        df1[row] = left > REPEATS ? 1 : 0;
      }
    }
  }

  /** The strongest row for each number of degrees of freedom. */
  strongestIn(runs: Int32Array): number[] {
    const { rSquared, df1 } = this;
    const rows: number[] = [];
    for (let df = 1; df <= this.solved.length; df++) {
      let strongest = -1;
      let bar = -1;
      for (let run = 0; run < runs.length; run += 2) {
        for (let row = runs[run], end = runs[run + 1]; row < end; row++) {
          if (rSquared[row] <= bar || df1[row] !== df) continue;
          bar = rSquared[row] * SAME_STRENGTH;
          strongest = row;
        }
      }
      if (strongest >= 0) rows.push(strongest);
    }
    return rows;
  }
}
