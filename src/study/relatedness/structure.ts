// Whether samples are related, or of several ancestries. If so, two who are alike on the odd chromosomes are alike on the even.
import { extendBasis, type Basis } from '../../numerics/basis';
import { evenlySpaced, indices, pick } from '../../numerics/indices';
import { readRow, type MatrixView } from '../../numerics/matrix-view';
import { addOuterProducts, projectBothSides, similarity, traceOf } from '../../numerics/similarity';
import { correlation } from '../../numerics/vectors';
import { withWorkspace } from '../../numerics/workspace';

/** In standard errors. Three real crosses give at most 2, and pairs of sibs about 60. */
export const CLEAR_STRUCTURE = 5;
const MOST_VARIANTS_IN_A_HALF = 4000;
/** A large study is checked on runs of neighbours, since relatives tend to be named alike. */
const RUNS = { count: 40, samples: 20 };

function samplesChecked(count: number): Int32Array {
  if (count <= RUNS.count * RUNS.samples) return indices(count);
  return Int32Array.from([...evenlySpaced(count, RUNS.count)].flatMap((first) => [...indices(RUNS.samples, first)]));
}

/** For each pair of samples, MKM − M·tr(MKM)/tr(M). Without the second term, the covariates would look like structure. */
function excessKinship(view: MatrixView, basis: Basis): Float64Array {
  const size = view.columns.length;
  const rows = evenlySpaced(view.rows.length, MOST_VARIANTS_IN_A_HALF);
  const kinship = withWorkspace((workspace) => similarity(size, rows.length, (i) => readRow(view, rows[i]), workspace));
  projectBothSides(kinship, basis);
  addOuterProducts(kinship, traceOf(kinship, size) / (size - basis.length), basis);
  const pairs = new Float64Array((size * (size - 1)) / 2);
  for (let i = 1; i < size; i++) pairs.set(kinship.subarray(i * size, i * size + i), (i * (i - 1)) / 2);
  return pairs;
}

/** The correlation of the two halves' kinships, times the root of the number of pairs. */
export function structureIn(halves: [MatrixView, MatrixView], covariates: Basis): number {
  const samples = samplesChecked(covariates[0].length);
  const basis: Basis = [];
  for (const direction of covariates) extendBasis(basis, Float64Array.from(pick(direction, samples)));
  const [odd, even] = halves.map((view) =>
    excessKinship({ ...view, columns: samples.map((sample) => view.columns[sample]) }, basis),
  );
  return correlation(odd, even) * Math.sqrt(odd.length);
}
