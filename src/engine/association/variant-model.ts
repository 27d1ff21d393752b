import { type Basis, COLLINEAR } from '../../numerics/basis';
import { indicesWhere } from '../../numerics/indices';
import { dot, fillWithMean } from '../../numerics/vectors';
import { genotypeClasses } from '../../numerics/genotype-classes';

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
  /** The first terms. They refit the covariates on the samples that have a call. */
  nuisanceTerms: number;
  /** Lower triangular: row i has i + 1 entries. */
  whitening: number[][];
  missing: Int32Array;
  samples: number;
  df1: number;
  df2: number;
}

const NONE = new Int32Array(0);

/** The slope on the genotype, whose missing calls take the mean. Changes `genotypes`. */
export function linearModel(
  genotypes: Float64Array,
  covariateRank: number,
  adjustedLength: (values: Float64Array) => number,
): VariantModel | undefined {
  fillWithMean(genotypes);
  const length = adjustedLength(genotypes);
  if (length === 0) return undefined;
  const samples = genotypes.length;
  const df2 = samples - covariateRank - 1;
  return { terms: [genotypes], nuisanceTerms: 0, whitening: [[1 / length]], missing: NONE, samples, df1: 1, df2 };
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

/** A mean for each genotype class, on the samples that have a call. */
export function classModel(genotypes: Float64Array, basis: Basis): VariantModel | undefined {
  const { classOf, sizes, commonest, called } = genotypeClasses(genotypes);
  const missing = called === genotypes.length ? NONE : indicesWhere(classOf.length, (i) => classOf[i] < 0);
  const classes = [...sizes.keys()].filter((index) => index !== commonest);
  const indicators = classes.map((index) => {
    const indicator = new Float64Array(classOf.length);
    for (let i = 0; i < classOf.length; i++) if (classOf[i] === index) indicator[i] = 1;
    return indicator;
  });

  const k = basis.length;
  const whitening = whiten(k + classes.length, (row, column) => {
    if (row < k) return missing.reduce((left, i) => left - basis[row][i] * basis[column][i], Number(row === column));
    if (column < k) return dot(indicators[row - k], basis[column]);
    return row === column ? sizes[classes[row - k]] : 0;
  });
  const rankOf = (rows: number[][]): number => rows.filter((row) => row.at(-1) !== 0).length;
  const df1 = rankOf(whitening.slice(k));
  const df2 = called - rankOf(whitening);
  if (df1 === 0 || df2 < 1) return undefined;

  const sized = { missing, samples: called, df1, df2 };
  if (missing.length === 0) {
    return { ...sized, terms: indicators, nuisanceTerms: 0, whitening: whitening.slice(k).map((row) => row.slice(k)) };
  }
  // y is orthogonal to each covariate, so their product over the called samples is minus that over the rest.
  const overMissing = basis.map((direction) => direction.map((value, i) => (classOf[i] < 0 ? -value : 0)));
  return { ...sized, terms: [...overMissing, ...indicators], nuisanceTerms: k, whitening };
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

/** A mean for each genotype class, on all the samples, so that every variant can be set against the same null genes. */
export function filledClassModel(genotypes: Float64Array, basis: Basis): VariantModel | undefined {
  const whiteningOf = (columns: Float64Array[]): number[][] => {
    const along = columns.map((column) => Float64Array.from(basis, (direction) => dot(direction, column)));
    return whiten(columns.length, (row, column) => dot(columns[row], columns[column]) - dot(along[row], along[column]));
  };
  const columns = classColumns(genotypes);
  const first = whiteningOf(columns);
  const terms = columns.filter((_, row) => first[row][row] !== 0);
  const samples = genotypes.length;
  const df2 = samples - basis.length - terms.length;
  if (terms.length === 0 || df2 < 1) return undefined;
  const whitening = terms.length === columns.length ? first : whiteningOf(terms);
  return { terms, nuisanceTerms: 0, whitening, missing: NONE, samples, df1: terms.length, df2 };
}
