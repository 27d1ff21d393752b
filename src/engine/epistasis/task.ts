import { once } from '../../base/once';
import type { Task } from '../../base/work';
import { spanOf, type Basis } from '../../numerics/algebra/basis';
import { toLog } from '../../numerics/statistics/false-discovery';
import { indicesWhere } from '../../numerics/arrays/indices';
import { readRow } from '../../numerics/matrices/matrix-view';
import { correlation, fillWithMean } from '../../numerics/algebra/vectors';
import { WORKSPACES } from '../../numerics/wasm/workspace';
import { buffersOf, type Block } from '../../study/block';
import type { Cohort } from '../../study/cohort';
import { readMeasured } from '../../study/expression/read';
import type { MixedModel } from '../../study/relatedness/relatedness';
import { asSamples, interceptFor } from '../mixed/linear-mixed-model';
import { rotatingModelOf } from '../mixed/choose-model';
import type { RotatingModel } from '../mixed/rotating-model';
import { isInDoubt, type ScaleDoubt } from './doubt';
import { fillsCorners, locusTerms, raisingProduct, residualsOf, testTerm } from './model';
import { onRanks } from './rank-scale';
import { sharesAlone } from './shares';

export const HOLDS = toLog(0.05);
/** Weaker than this, a test cannot be supported at any rate on the slider, and its ranks are not worked out. */
const WORTH_RANKING = toLog(0.25);

/**
 * `interaction` is the coefficient of a·b on the measured scale, with both counted so that they raise expression. Each p is
 * two-sided. That on ranks is 1 if the sign turns there, and that before the log is NaN if no log was taken. The shares
 * are those of `sharesAlone`, and NaN unless the interaction is negative and could be significant.
 */
export const INTERACTION_FIELDS = [
  'genotypeR',
  'interaction',
  'logP',
  'logPOnRanks',
  'logPUnlogged',
  'shareA',
  'shareB',
] as const;
export type Interaction = Record<(typeof INTERACTION_FIELDS)[number], number>;

/** The genotypes of the pair, and of the gene's other loci. */
export interface PairGenotypes {
  pair: Float64Array[];
  others: Float64Array[];
  isOnX: boolean;
}

/** Over the samples that have both calls and a value. */
export interface PairModel {
  samples: Int32Array;
  pair: Float64Array[];
  measured: Float64Array;
  /** Before any log. */
  given: Float64Array;
  /** Spans the covariates and the other loci; and the same with the pair's own effects. */
  held: Basis;
  additive: Basis;
}

type Individuals = Pick<Cohort, 'expression' | 'scale' | 'adjustment' | 'sexLinked'>;

export function pairModel(from: Individuals, gene: number, { pair: calls, others, isOnX }: PairGenotypes): PairModel {
  const values = readMeasured(from, gene);
  const samples = indicesWhere(values.length, (i) => !Number.isNaN(values[i] + calls[0][i] + calls[1][i]));
  const within = (column: Float64Array): Float64Array => Float64Array.from(samples, (i) => column[i]);
  const loci = others.map(within);
  loci.forEach(fillWithMean);
  const covariates = [...from.adjustment.basis, ...(isOnX ? (from.sexLinked?.directions ?? []) : [])];
  const held = spanOf(
    samples.length === values.length ? covariates : spanOf([], covariates.map(within)),
    loci.flatMap(locusTerms),
  );
  const pair = calls.map(within);
  return {
    samples,
    pair,
    measured: within(values),
    given: within(readRow(from.expression, gene)),
    held,
    additive: spanOf(held, pair.flatMap(locusTerms)),
  };
}

/** By generalised least squares. A sample that was left out is given no residual, and no part in any term. */
function mixedLogP(
  rotation: RotatingModel,
  count: number,
  { samples, measured, additive }: PairModel,
  product: Float64Array,
): number {
  const rotated = (column: Float64Array): Float64Array => {
    const whole = new Float64Array(count).fill(NaN);
    samples.forEach((sample, i) => (whole[sample] = column[i]));
    return rotation.rotate(whole);
  };
  const level = rotation.heritabilityOf(rotated(residualsOf(additive, measured)));
  const whitened = (column: Float64Array): Float64Array => asSamples(rotation.whiten(rotated(column), level));
  // A covariate is nothing but rounding once it is rotated.
  const terms = additive.map(whitened).filter((term) => term.some((value) => Math.abs(value) > 1e-7));
  return testTerm(spanOf(interceptFor(rotation), terms), whitened(product), whitened(measured))?.ordinary ?? 0;
}

function testPair(
  block: Block,
  gene: number,
  genotypes: PairGenotypes,
  doubt: ScaleDoubt,
  rotation?: RotatingModel,
): Interaction | undefined {
  const model = pairModel(block, gene, genotypes);
  const { pair, measured, given, held, additive } = model;
  if (!fillsCorners(pair)) return undefined;
  const product = raisingProduct(held, pair, measured);
  // Either p alone is too lax somewhere.
  const testOn = (y: Float64Array): { coefficient: number; logP: number } => {
    const test = testTerm(additive, product, y);
    return { coefficient: test?.coefficient ?? NaN, logP: test ? Math.min(test.ordinary, test.robust) : 0 };
  };
  const { coefficient: interaction, logP: plain } = testOn(measured);
  if (Number.isNaN(interaction)) return undefined;
  const logP = rotation ? Math.min(plain, mixedLogP(rotation, block.expression.columns.length, model, product)) : plain;
  const ranked = logP >= WORTH_RANKING ? testOn(onRanks(additive, measured)) : undefined;
  const logPOnRanks = ranked && ranked.coefficient * interaction > 0 ? ranked.logP : 0;
  const failsOnRanks = logPOnRanks < HOLDS && isInDoubt(doubt, measured);
  return {
    genotypeR: correlation(pair[0], pair[1]),
    interaction,
    logP: failsOnRanks ? Math.min(logP, logPOnRanks) : logP,
    logPOnRanks,
    logPUnlogged: block.scale.isLog ? testOn(given).logP : NaN,
    ...(ranked && interaction < 0 ? sharesAlone(held, pair, measured) : { shareA: NaN, shareB: NaN }),
  };
}

export interface InteractionUnit {
  /** With a gene for each pair, and no variants. */
  block: Block;
  pairs: PairGenotypes[];
  mixed?: MixedModel;
}

export const interactionTask: Task<ScaleDoubt, InteractionUnit, (Interaction | undefined)[]> = {
  name: 'interactions',
  unitBuffers: ({ block }) => buffersOf(block),
  open(doubt, borrow) {
    const workspace = once(() => borrow(WORKSPACES));
    return ({ block, pairs, mixed }) => {
      const rotation = mixed && rotatingModelOf(mixed, workspace());
      return pairs.map((genotypes, gene) => testPair(block, gene, genotypes, doubt, rotation));
    };
  },
};
