// What a locus does to its gene, by least squares, given the covariates and the gene's other leads.
import { once } from '../../base/once';
import type { Task } from '../../base/work';
import { extendBasis, projectOut, type Basis } from '../../numerics/basis';
import { takeRows } from '../../numerics/columns';
import { rSquaredTail } from '../../numerics/distributions';
import { indicesWhere } from '../../numerics/indices';
import { dot, fillWithMean } from '../../numerics/vectors';
import { WORKSPACES } from '../../numerics/workspace';
import { buffersOf, readDosages, readGenotypes, sexGroupsAt, type Block } from '../../study/block';
import { readExpression, readMeasured } from '../../study/expression/read';
import type { MixedModel } from '../../study/relatedness/relatedness';
import { LARGEST_R_SQUARED } from '../association/census';
import { classColumnsWithin } from '../association/variant-model';
import { Slopes } from '../contrast/slopes';
import { asSamples, interceptFor, Rotation } from '../mixed/rotation';

/** `beta`, `se` and `logP` are of the transformed gene, as in a scan. `effect` is the slope on the measured scale. */
export const EFFECT_FIELDS = ['beta', 'se', 'logP', 'rSquared', 'effect', 'effectSe'] as const;
export type Effect = Record<(typeof EFFECT_FIELDS)[number], number>;

interface Fit {
  slope: number;
  se: number;
  logP: number;
  /** The share that the terms add, of the variance that the covariates leave. */
  rSquared: number;
}

/** Fits `terms` after the covariates and `others`, on the samples that have a value. `slope` is the first term's. */
function fit(values: Float64Array, terms: Float64Array[], others: Float64Array[], covariates: Basis): Fit {
  const used = indicesWhere(values.length, (i) => !Number.isNaN(values[i]));
  const within = (column: Float64Array): Float64Array =>
    used.length === column.length ? column.slice() : takeRows({ column }, used).column;
  const basis: Basis = used.length === values.length ? [...covariates] : [];
  if (basis.length === 0) for (const direction of covariates) extendBasis(basis, within(direction));
  const y = within(values);
  projectOut(basis, y);
  const [total, adjusted] = [dot(y, y), basis.length];
  for (const other of others) extendBasis(basis, within(other));
  const before = basis.length;
  for (const term of terms) extendBasis(basis, within(term));
  const [df1, df2] = [basis.length - before, used.length - basis.length];
  if (df1 === 0 || df2 < 1) return { slope: NaN, se: NaN, logP: 0, rSquared: 0 };
  const along = basis.slice(before).map((direction) => dot(direction, y));
  const explained = along.reduce((sum, value) => sum + value * value, 0);
  projectOut(basis.slice(adjusted), y);
  const [left, length] = [dot(y, y), dot(basis[before], within(terms[0]))];
  return {
    slope: along[0] / length,
    se: Math.sqrt(left / df2) / length,
    logP: rSquaredTail(df1, df2)(Math.min(LARGEST_R_SQUARED, explained / (explained + left))),
    rSquared: explained / total,
  };
}

/** The same by generalised least squares, at the heritability of these very values. A missing one takes the mean. */
function mixedFit(rotation: Rotation, values: Float64Array, terms: Float64Array[], others: Float64Array[]): Fit {
  fillWithMean(values);
  const level = rotation.levelOf(rotation.rotate(values));
  const whitened = (column: Float64Array): Float64Array => asSamples(rotation.whiten(rotation.rotate(column), level));
  return fit(whitened(values), terms.map(whitened), others.map(whitened), interceptFor(rotation));
}

export interface EffectUnit {
  block: Block;
  /** For each of the block's genes: the row of its lead, and the genotypes of the others. */
  leads: { row: number; others: Float64Array[] }[];
  mixed?: MixedModel;
}

export const effectTask: Task<{ byClass: boolean }, EffectUnit, Effect[]> = {
  name: 'effects',
  unitBuffers: ({ block }) => buffersOf(block),
  open({ byClass }, borrow) {
    const workspace = once(() => borrow(WORKSPACES));
    return ({ block, leads, mixed }) => {
      if (block.contrast) {
        const slopes = new Slopes(block, workspace());
        return leads.map(({ row }, gene) => {
          slopes.fill(gene, Int32Array.of(row, row + 1));
          const difference = slopes.differenceAt(row);
          return { ...difference, effect: difference.beta, effectSe: difference.se };
        });
      }
      const rotation = mixed && new Rotation(mixed, workspace());
      return leads.map(({ row, others: given }, gene) => {
        const sexes = sexGroupsAt(block, row);
        const basis = [...block.adjustment.basis, ...(sexes?.directions ?? [])];
        const [calls, lead, others] = [
          readGenotypes(block, row),
          readDosages(block, row),
          given.map((genotypes) => genotypes.slice()),
        ];
        [lead, ...others].forEach(fillWithMean);
        const fitTo = (values: Float64Array, terms: Float64Array[]): Fit =>
          rotation ? mixedFit(rotation, values, terms, others) : fit(values, terms, others, basis);
        const transformed = readExpression(block, gene);
        const [linear, measured] = [fitTo(transformed, [lead]), fitTo(readMeasured(block, gene), [lead])];
        const called = transformed.map((value, i) => (Number.isNaN(calls[i]) && !rotation ? NaN : value));
        const { logP, rSquared } = byClass ? fitTo(called, classColumnsWithin(calls, sexes)) : linear;
        return { beta: linear.slope, se: linear.se, logP, rSquared, effect: measured.slope, effectSe: measured.se };
      });
    };
  },
};
