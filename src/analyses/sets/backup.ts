import { extendBasis, projectOut, type Basis } from '../../numerics/basis';
import { tUpperTail } from '../../numerics/distributions';
import { centre, dot } from '../../numerics/vectors';

export interface BackupTest {
  /** The coefficient of a·b, with both counted so that they raise expression. */
  interaction: number;
  /** One-sided, for an interaction below 0. */
  logP: number;
}

/** The slope of y on `column`, given `basis`, which gains the column. NaN if the column adds nothing. */
function addTerm(basis: Basis, column: Float64Array, y: Float64Array): number {
  if (!extendBasis(basis, column)) return NaN;
  const direction = basis[basis.length - 1];
  return dot(direction, y) / dot(direction, column);
}

/** Fits y ~ covariates + a + b + a·b. Undefined where the samples cannot show an interaction. */
export function testBackup(
  expression: Float64Array,
  genotypes: [Float64Array, Float64Array],
  covariates: Basis,
  transform: (values: Float64Array) => Float64Array = (values) => values,
): BackupTest | undefined {
  const [first, second, y] = [...genotypes, expression].map((values) => values.slice());
  [first, second, y].forEach(centre);
  const [a, b, both] = [first, second, first.map((value, i) => value * second[i])].map(transform);
  const slopes = [
    [b, a],
    [a, b],
  ].map(([other, own]) => {
    const basis = [...covariates];
    extendBasis(basis, other);
    return addTerm(basis, own, y);
  });
  const sign = Math.sign(slopes[0] * slopes[1]);
  const basis = [...covariates];
  for (const column of [a, b]) extendBasis(basis, column);
  const interaction = addTerm(
    basis,
    both.map((value) => sign * value),
    y,
  );
  const df = y.length - basis.length;
  if (Number.isNaN(interaction) || df < 1) return undefined;
  const explained = dot(basis[basis.length - 1], y) ** 2;
  projectOut(basis, y);
  const t = Math.sign(interaction) * Math.sqrt((df * explained) / Math.max(dot(y, y), 1e-15 * explained));
  return { interaction, logP: tUpperTail(-t, df) };
}
