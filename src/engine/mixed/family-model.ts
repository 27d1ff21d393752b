// The null model with V = h·K + (1 − h)·I, where K holds only the kinship of close relatives, as in fastGWA (Jiang and
// others, 2019). K is then block-diagonal, and each family is rotated by its own eigenvectors. Projecting the covariates
// C out of K would fill it in, so they are fitted after rotating, with weights W = V⁻¹: aᵀPb = aᵀWb − aᵀWC·(CᵀWC)⁻¹·CᵀWb.
import { COLLINEAR } from '../../numerics/algebra/basis';
import { portable } from '../../numerics/statistics/elementary';
import { scratchCopy, scratchVector } from '../../numerics/arrays/scratch';
import { centre, dot, fillWithMean, rowOf } from '../../numerics/algebra/vectors';
import { padded, type Workspace } from '../../numerics/wasm/workspace';
import type { FamilyModel, Families } from '../../study/relatedness/relatedness';
import { RotatingModel } from './rotating-model';

/** Uᵀx: the relatives' coordinates come first, family by family. */
export function rotateByFamily({ order, sizes, vectors }: Families, values: Float64Array): Float64Array {
  const rotated = scratchVector(order.length);
  let [first, at] = [0, 0];
  for (const size of sizes) {
    for (let k = first; k < first + size; k++) {
      let sum = 0;
      for (let i = first; i < first + size; i++) sum += vectors[at++] * values[order[i]];
      rotated[k] = sum;
    }
    first += size;
  }
  for (let i = first; i < order.length; i++) rotated[i] = values[order[i]];
  return rotated;
}

/**
 * A rotated vector has the covariates projected out, and someone without relatives has a weight of 1. So CᵀWb is a sum
 * over the relatives alone, with the weights' excess over 1.
 */
export class FamilyMixedModel extends RotatingModel {
  readonly samples: number;
  readonly dimension: number;
  readonly df: number;
  readonly heritabilities: number[];
  private readonly model: FamilyModel;
  private readonly kernels: Workspace['kernels'];
  private readonly related: number;
  private readonly arrays: Record<'covariates' | 'vector' | 'along' | 'excess' | 'terms' | 'sums', Float64Array>;

  /** Takes over the workspace. */
  constructor(model: FamilyModel, workspace: Workspace) {
    super();
    const { families, covariates, heritabilities } = (this.model = model);
    const samples = (this.samples = this.dimension = families.order.length);
    const related = (this.related = families.values.length);
    [this.df, this.heritabilities, this.kernels] = [samples - covariates.length, heritabilities, workspace.kernels];
    const arrays = (this.arrays = workspace.arrange({
      covariates: [Float64Array, covariates.length * padded(samples)],
      vector: [Float64Array, padded(samples)],
      along: [Float64Array, covariates.length],
      excess: [Float64Array, heritabilities.length * padded(related)],
      terms: [Float64Array, padded(related)],
      sums: [Float64Array, heritabilities.length],
    }));
    covariates.forEach((direction, k) => arrays.covariates.set(direction, k * padded(samples)));
    model.levels.forEach(({ excess }, h) => arrays.excess.set(excess, h * padded(related)));
  }

  gram(columns: Float64Array[], triangles: Float64Array[], totals: Float64Array): void {
    const rotated = columns.map((column) => this.rotate(column));
    const loadings = rotated.map((z) => this.loadingsOf(z));
    for (let i = 0, at = 0; i < columns.length; i++) {
      for (let j = 0; j <= i; j++, at++) {
        const products = this.products(rotated[i], rotated[j], loadings[i], loadings[j]);
        for (let h = 0; h < triangles.length; h++) triangles[h][at] = products[h];
      }
      const centred = scratchCopy(columns[i]);
      centre(centred);
      totals[i] = dot(centred, centred);
    }
  }

  protected rotateOver(column: Float64Array): Float64Array {
    const values = scratchCopy(column);
    fillWithMean(values);
    const z = this.withoutCovariates(rotateByFamily(this.model.families, values));
    return dot(z, z) > COLLINEAR ** 2 * dot(values, values) ? z : z.fill(0);
  }

  rotateBack(z: Float64Array): Float64Array {
    const { order, sizes, vectors } = this.model.families;
    const values = scratchVector(order.length);
    let [first, at] = [0, 0];
    for (const size of sizes) {
      for (let k = first; k < first + size; k++) {
        for (let i = first; i < first + size; i++) values[order[i]] += vectors[at++] * z[k];
      }
      first += size;
    }
    for (let i = first; i < order.length; i++) values[order[i]] = z[i];
    return values;
  }

  heritabilityOf(z: Float64Array): number {
    const { log } = portable();
    const loadings = this.loadingsOf(z);
    const deviances = this.products(z, z, loadings, loadings).map(
      (squares, h) => this.model.levels[h].logDeterminant + this.df * log(squares),
    );
    return Math.max(0, deviances.indexOf(Math.min(...deviances)));
  }

  /** W^½·(z − C·γ), with γ by generalised least squares. */
  whiten(z: Float64Array, heritability: number): Float64Array {
    const { covariates, levels } = this.model;
    const { excess, inverse } = levels[heritability];
    const { along, terms } = this.arrays;
    for (let i = 0; i < excess.length; i++) terms[i] = excess[i] * z[i];
    const loadings = scratchVector(along.length);
    for (let k = 0; k < covariates.length; k++) {
      const direction = this.arrays.covariates.byteOffset + 8 * k * padded(this.samples);
      loadings[k] = this.kernels.dot(direction, terms.byteOffset, terms.byteLength);
    }
    for (let k = 0; k < along.length; k++) along[k] = dot(rowOf(inverse, k, along.length), loadings);
    return this.weigh(this.lessCovariates(scratchCopy(z)), heritability);
  }

  colour(whitened: Float64Array, heritability: number): Float64Array {
    const { roots } = this.model.levels[heritability];
    const coloured = scratchCopy(whitened);
    for (let i = 0; i < roots.length; i++) coloured[i] /= roots[i];
    return this.withoutCovariates(coloured);
  }

  protected weigh(z: Float64Array, heritability: number): Float64Array {
    const [{ roots }, weighed] = [this.model.levels[heritability], scratchCopy(z)];
    for (let i = 0; i < roots.length; i++) weighed[i] *= roots[i];
    return weighed;
  }

  /** Changes z to z − C·Cᵀz. */
  private withoutCovariates(z: Float64Array): Float64Array {
    const { covariates, vector, along } = this.arrays;
    vector.set(z);
    this.kernels.productsWith(covariates.byteOffset, along.length, this.samples, vector.byteOffset, along.byteOffset);
    return this.lessCovariates(z);
  }

  /** Changes z to z − C·`along`. */
  private lessCovariates(z: Float64Array): Float64Array {
    const { covariates, vector, along } = this.arrays;
    this.kernels.combineColumns(covariates.byteOffset, along.length, this.samples, along.byteOffset, vector.byteOffset);
    for (let i = 0; i < z.length; i++) z[i] -= vector[i];
    return z;
  }

  /** aᵀ(W − I)b at each heritability. The next call writes over it. */
  private excessProducts(a: Float64Array, b: Float64Array): Float64Array {
    const { related } = this;
    const { excess, terms, sums } = this.arrays;
    for (let i = 0; i < related; i++) terms[i] = a[i] * b[i];
    this.kernels.productsWith(excess.byteOffset, sums.length, related, terms.byteOffset, sums.byteOffset);
    return sums;
  }

  /** CᵀWz, with a row for each heritability. */
  private loadingsOf(z: Float64Array): Float64Array {
    const { covariates } = this.model;
    const loadings = scratchVector(this.heritabilities.length * covariates.length);
    covariates.forEach((direction, k) => {
      const sums = this.excessProducts(direction, z);
      for (let h = 0; h < sums.length; h++) loadings[h * covariates.length + k] = sums[h];
    });
    return loadings;
  }

  /** aᵀPb at each heritability, given the loadings of both. The next call writes over it. */
  private products(a: Float64Array, b: Float64Array, ofA: Float64Array, ofB: Float64Array): Float64Array {
    const [plain, sums, size] = [dot(a, b), this.excessProducts(a, b), this.model.covariates.length];
    this.model.levels.forEach(({ inverse }, h) => {
      let explained = 0;
      for (let k = 0, at = 0; k < size; k++) {
        for (let l = 0; l < size; l++) explained += ofA[h * size + k] * inverse[at++] * ofB[h * size + l];
      }
      sums[h] += plain - explained;
    });
    return sums;
  }
}
