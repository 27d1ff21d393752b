import { EigenvalueDecomposition } from 'ml-matrix';
import { type Basis, extendBasis } from './basis';
import { addInto } from './columns';
import { randomStream } from './random';
import { centre, dot, rowOf } from './vectors';
import { Workspace } from './workspace';

export interface PrincipalComponent {
  /** One score for each sample, with unit length. */
  scores: Float64Array;
  /** The share of the total variance. */
  explained: number;
}

const FEATURES_AT_ONCE = 256;
const SPARE_VECTORS = 12;
const MOST_ROUNDS = 300;
const CONVERGED = 1e-10;

/** Σ zzᵀ over the features z, each centred and scaled to unit length. */
function similarity(samples: number, features: number, read: (feature: number) => Float64Array): Float64Array {
  const workspace = new Workspace();
  const { block, product } = workspace.arrange({
    block: [Float64Array, samples * FEATURES_AT_ONCE],
    product: [Float64Array, samples * samples],
  });
  const total = new Float64Array(samples * samples);
  for (let first = 0; first < features; first += FEATURES_AT_ONCE) {
    block.fill(0);
    for (let j = 0; j < Math.min(FEATURES_AT_ONCE, features - first); j++) {
      const values = read(first + j);
      centre(values);
      const length = Math.sqrt(dot(values, values)) || 1;
      for (let i = 0; i < samples; i++) block[i * FEATURES_AT_ONCE + j] = values[i] / length;
    }
    workspace.kernels.crossProducts(block.byteOffset, samples, FEATURES_AT_ONCE, 1, product.byteOffset, samples);
    addInto(total, product);
  }
  return total;
}

function orthonormal(vectors: Float64Array[]): Basis {
  const basis: Basis = [];
  for (const vector of vectors) extendBasis(basis, vector);
  return basis;
}

/** The leading components of the standardised features, by subspace iteration. */
export function principalComponents(
  samples: number,
  features: number,
  read: (feature: number) => Float64Array,
  count: number,
): PrincipalComponent[] {
  const matrix = similarity(samples, features, read);
  const multiply = (vector: Float64Array): Float64Array => vector.map((_, i) => dot(rowOf(matrix, i, samples), vector));
  const random = randomStream(['principal components']);
  let images: Float64Array[] = Array.from({ length: count + SPARE_VECTORS }, () =>
    multiply(Float64Array.from({ length: samples }, () => random() - 0.5)),
  );
  for (let round = 1, before = 0; ; round++) {
    const basis = orthonormal(images);
    images = basis.map(multiply);
    const projected = basis.map((a, j) => basis.map((_, k) => (dot(a, images[k]) + dot(basis[k], images[j])) / 2));
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(projected, { assumeSymmetric: true });
    const leading = realEigenvalues
      .map((value, k) => ({ value, k }))
      .toReversed()
      .slice(0, count);
    const captured = leading.reduce((sum, { value }) => sum + value, 0);
    if (captured - before <= CONVERGED * captured || round === MOST_ROUNDS) {
      return leading.map(({ value, k }) => ({
        scores: basis[0].map((_, i) => basis.reduce((sum, b, j) => sum + b[i] * eigenvectorMatrix.get(j, k), 0)),
        explained: value / features,
      }));
    }
    before = captured;
  }
}
