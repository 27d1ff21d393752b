import { type Basis, COLLINEAR } from '../../numerics/basis';
import { padded, type Arrays, type Workspace } from '../../numerics/workspace';

type Layout = Record<'y' | 'directions', [typeof Float64Array, number]>;

/** What an adjuster needs of a workspace. */
export function adjusterLayout(basis: Basis): Layout {
  const stride = padded(basis[0].length);
  return { y: [Float64Array, stride], directions: [Float64Array, basis.length * stride] };
}

/** Makes a function that leaves in `y` what the covariates do not explain of some values, and gives its length, or 0. */
export function adjuster(
  { kernels }: Workspace,
  { y, directions }: Arrays<Layout>,
  basis: Basis,
): (values: Float64Array) => number {
  basis.forEach((direction, k) => directions.set(direction, k * y.length));
  return (values) => {
    y.set(values);
    return kernels.adjust(y.byteOffset, values.length, directions.byteOffset, basis.length, COLLINEAR);
  };
}
