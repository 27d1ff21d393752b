import { type Basis, COLLINEAR, projectOut } from '../../numerics/basis';
import { indicesWhere } from '../../numerics/indices';
import { dot, fillWithMean } from '../../numerics/vectors';
import { genotypeClasses } from '../../numerics/genotype-classes';
import type { SexGroups } from '../../study/covariates/sexes';

/**
 * A variant's test, as operations on y, the expression with the covariates projected out and unit
 * length. Let s be the products of y with `terms`, and z = `whitening` · s. Then
 *
 *   R² = Σ z² over the other terms / (1 − Σ y² over `missing` − Σ z² over the nuisance terms).
 *
 * As y sums to 0, a constant may be added to any term.
 */
export interface VariantModel {
  terms: Float64Array[];
  /** The first terms. They refit the covariates on the samples that have a call, and on X add sex to them. */
  nuisanceTerms: number;
  /** Lower triangular: row i has i + 1 entries. */
  whitening: number[][];
  missing: Int32Array;
  samples: number;
  df1: number;
  df2: number;
}

const NONE = new Int32Array(0);

/** The slope on the genotype, whose missing calls take the mean. Changes `genotypes`, which must be orthogonal to `nuisance`. */
export function linearModel(
  genotypes: Float64Array,
  covariateRank: number,
  adjustedLength: (values: Float64Array) => number,
  nuisance: Basis = [],
): VariantModel | undefined {
  fillWithMean(genotypes);
  const length = adjustedLength(genotypes);
  if (length === 0) return undefined;
  const samples = genotypes.length;
  const df2 = samples - covariateRank - nuisance.length - 1;
  if (df2 < 1) return undefined;
  const whitening = [...nuisance.map(() => 1), 1 / length].map((weight, row) => [
    ...Array<number>(row).fill(0),
    weight,
  ]);
  return {
    terms: [...nuisance, genotypes],
    nuisanceTerms: nuisance.length,
    whitening,
    missing: NONE,
    samples,
    df1: 1,
    df2,
  };
}

/** L⁻¹, where LLᵀ is the matrix. A row that depends on those before it is left as zeros. */
function whiten(size: number, entry: (row: number, column: number) => number): number[][] {
  const inverse: number[][] = [];
  for (let i = 0; i < size; i++) {
    const column = Array.from({ length: i }, (_, j) => entry(i, j));
    const along = inverse.map((row) => row.reduce((sum, weight, j) => sum + weight * column[j], 0));
    const remaining = along.reduce((left, value) => left - value * value, entry(i, i));
    const row = [...column, 0].fill(0);
    if (remaining > COLLINEAR * Math.max(1, entry(i, i))) {
      row[i] = 1 / Math.sqrt(remaining);
      inverse.forEach((earlier, k) => earlier.forEach((weight, j) => (row[j] -= row[i] * along[k] * weight)));
    }
    inverse.push(row);
  }
  return inverse;
}

/** The genotypes of each of the sexes' groups alone, with the other samples missing. */
function withinGroups(genotypes: Float64Array, sexes: SexGroups | undefined): Float64Array[] {
  if (!sexes) return [genotypes];
  return [...new Set(sexes.groups)].map((group) =>
    genotypes.map((call, i) => (sexes.groups[i] === group ? call : NaN)),
  );
}

/** One for each class but the commonest, with its number of samples. */
function classIndicators(genotypes: Float64Array): { indicator: Float64Array; size: number }[] {
  const { classOf, sizes, commonest } = genotypeClasses(genotypes);
  return sizes.flatMap((size, index) => {
    if (index === commonest) return [];
    const indicator = new Float64Array(classOf.length);
    for (let i = 0; i < classOf.length; i++) if (classOf[i] === index) indicator[i] = 1;
    return [{ indicator, size }];
  });
}

/** A mean for each genotype class, on the samples that have a call. On X, each of the `sexes` has classes of its own. */
export function classModel(genotypes: Float64Array, covariates: Basis, sexes?: SexGroups): VariantModel | undefined {
  const missing = genotypes.includes(NaN) ? indicesWhere(genotypes.length, (i) => Number.isNaN(genotypes[i])) : NONE;
  const classes = withinGroups(genotypes, sexes).flatMap(classIndicators);
  const indicators = classes.map(({ indicator }) => indicator);
  const basis = sexes ? [...covariates, ...sexes.directions] : covariates;
  const k = basis.length;
  const whitening = whiten(k + classes.length, (row, column) => {
    if (row < k) return missing.reduce((left, i) => left - basis[row][i] * basis[column][i], Number(row === column));
    if (column < k) return dot(indicators[row - k], basis[column]);
    return row === column ? classes[row - k].size : 0;
  });
  const rankOf = (rows: number[][]): number => rows.filter((row) => row.at(-1) !== 0).length;
  const samples = genotypes.length - missing.length;
  const [df1, df2] = [rankOf(whitening.slice(k)), samples - rankOf(whitening)];
  if (df1 === 0 || df2 < 1) return undefined;

  // y is orthogonal to each covariate, so their product over the called samples is minus that over the rest.
  const first = missing.length === 0 ? covariates.length : 0;
  const nuisance = basis
    .slice(first)
    .map((direction, j) =>
      direction.map(
        (value, i) => (Number.isNaN(genotypes[i]) ? 0 : value) - (first + j < covariates.length ? value : 0),
      ),
    );
  return {
    terms: [...nuisance, ...indicators],
    nuisanceTerms: nuisance.length,
    whitening: first === 0 ? whitening : whitening.slice(first).map((row) => row.slice(first)),
    missing,
    samples,
    df1,
    df2,
  };
}

/** A column for each genotype class but the commonest. A missing call takes the class's frequency. */
export function classColumns(genotypes: Float64Array): Float64Array[] {
  const { classOf, sizes, commonest, called } = genotypeClasses(genotypes);
  return sizes.flatMap((size, index) => {
    if (index === commonest) return [];
    const column = new Float64Array(classOf.length);
    for (let i = 0; i < classOf.length; i++) column[i] = classOf[i] < 0 ? size / called : Number(classOf[i] === index);
    return [column];
  });
}

/** As `classColumns`. On X each of the `sexes` has its own, and they are orthogonal to sex. */
export function classColumnsWithin(genotypes: Float64Array, sexes: SexGroups | undefined): Float64Array[] {
  if (!sexes) return classColumns(genotypes);
  return withinGroups(genotypes, sexes)
    .flatMap(classColumns)
    .map((column) => {
      projectOut(sexes.directions, column);
      return column;
    });
}

/** A mean for each genotype class, on all the samples, so that every variant can be set against the same null genes. */
export function filledClassModel(genotypes: Float64Array, basis: Basis, sexes?: SexGroups): VariantModel | undefined {
  const whiteningOf = (columns: Float64Array[]): number[][] => {
    const along = columns.map((column) => Float64Array.from(basis, (direction) => dot(direction, column)));
    return whiten(columns.length, (row, column) => dot(columns[row], columns[column]) - dot(along[row], along[column]));
  };
  const columns = classColumnsWithin(genotypes, sexes);
  const first = whiteningOf(columns);
  const terms = columns.filter((_, row) => first[row][row] !== 0);
  const samples = genotypes.length;
  const df2 = samples - basis.length - terms.length;
  if (terms.length === 0 || df2 < 1) return undefined;
  const whitening = terms.length === columns.length ? first : whiteningOf(terms);
  return { terms, nuisanceTerms: 0, whitening, missing: NONE, samples, df1: terms.length, df2 };
}
