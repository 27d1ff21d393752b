// What each founder's haplotype does to a phenotype at one position, and the two groups of founders that seem to share an allele.
import { absorb, COLLINEAR, projectOut, type Basis } from '../../numerics/algebra/basis';
import { applyTriangle, triangle, whitenGram } from '../../numerics/algebra/cholesky';
import { dot } from '../../numerics/algebra/vectors';
import { addInto } from '../../numerics/matrices/columns';
import { commonestOf, copiesOf } from './encoding';
import type { NullFit } from './null-model';

/** A founder with fewer copies than this in all the individuals has no effect of its own to show. */
const FEWEST_COPIES = 1;

export interface FounderEffects {
  /** Of an individual with two copies of the founder's haplotype, about the founders' mean. NaN where it cannot be told. */
  effects: number[];
  errors: number[];
  /** The founders that seem to carry the allele which raises the phenotype. */
  isHigh: boolean[];
}

/** Each individual's expected copies of that allele. */
export function highAlleleDosages(founders: Float64Array[], { isHigh }: Pick<FounderEffects, 'isHigh'>): Float64Array {
  const dosages = new Float64Array(founders[0].length);
  for (const [founder, own] of founders.entries()) if (isHigh[founder]) addInto(dosages, own);
  return dosages;
}

/** Of the ways to cut the founders in two by their effects, the one whose allele explains the most. */
function bestSplit(effects: number[], columns: Float64Array[], y: Float64Array): boolean[] {
  const order = [...effects.keys()]
    .filter((founder) => !Number.isNaN(effects[founder]))
    .sort((a, b) => effects[b] - effects[a]);
  const allele = new Float64Array(y.length);
  const explained = order.slice(0, -1).map((founder) => {
    addInto(allele, columns[founder]);
    return dot(allele, y) ** 2 / dot(allele, allele) || 0;
  });
  const high = order.slice(0, 1 + explained.indexOf(Math.max(...explained)));
  return effects.map((_, founder) => high.includes(founder));
}

/**
 * With Z the whitened dosages of all founders but the commonest, and W whitening ZᵀZ, a contrast c of their slopes has the
 * estimate (Wc)ᵀ(WZᵀy) and the variance σ²‖Wc‖².
 */
export function founderEffects(
  nullFit: NullFit,
  founders: Float64Array[],
  others: Float64Array[] = [],
): FounderEffects {
  const held: Basis = [];
  for (const other of others) absorb(held, nullFit.whiten(other));
  const [y, ...columns] = [nullFit.residuals.slice(), ...founders.map((dosages) => nullFit.whiten(dosages))];
  const least = columns.map((column) => COLLINEAR * dot(column, column) || Infinity);
  for (const column of [y, ...columns]) projectOut(held, column);
  const [count, reference] = [founders.length, commonestOf(founders)];
  least[reference] = Infinity;
  const whitening = Float64Array.from(columns.flatMap((a, i) => columns.slice(0, i + 1).map((b) => dot(a, b))));
  const rank = whitenGram(whitening, count, least);
  const along = Float64Array.from(columns, (column) => dot(column, y));
  applyTriangle(along, 0, count, whitening);
  const variance = Math.max(0, dot(y, y) - dot(along, along)) / (nullFit.df - held.length - rank);
  const isKnown = founders.map(
    (dosages, i) => copiesOf(dosages) >= FEWEST_COPIES && (i === reference || whitening[triangle(i) + i] > 0),
  );
  const known = isKnown.filter(Boolean).length;
  const contrasts = founders.map((_, founder) => {
    const contrast = Float64Array.from(isKnown, (own, i) => 2 * (Number(i === founder) - Number(own) / known));
    applyTriangle(contrast, 0, count, whitening);
    return isKnown[founder] ? contrast : contrast.fill(NaN);
  });
  const effects = contrasts.map((contrast) => dot(contrast, along));
  return {
    effects,
    errors: contrasts.map((contrast) => Math.sqrt(variance * dot(contrast, contrast))),
    isHigh: bestSplit(effects, columns, y),
  };
}
