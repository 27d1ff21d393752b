// How much of two loci's joint effect each gives alone.
import { spanOf, type Basis } from '../../numerics/algebra/basis';
import { dot } from '../../numerics/algebra/vectors';
import { genotypeClasses } from '../../numerics/matrices/genotype-classes';
import { residualsOf, testTerm } from './model';

/** A pair is redundant if each locus alone gives at least this share of the joint effect, and else only partly so. */
export const ENOUGH = 0.7;

/**
 * 1 for each sample whose genotype raises y, and else 0. A heterozygote goes with the homozygote that it resembles: the
 * genotypes are cut in two wherever that explains most of y.
 */
export function raisingGenotypes(held: Basis, genotypes: Float64Array, y: Float64Array): Float64Array {
  const { classOf, values } = genotypeClasses(genotypes);
  let best = { isAbove: new Float64Array(y.length), along: 0 };
  for (let cut = 1; cut < values.length; cut++) {
    const isAbove = Float64Array.from(classOf, (index) => Number(index >= cut));
    const adjusted = residualsOf(held, isAbove);
    const along = dot(adjusted, y) / Math.sqrt(dot(adjusted, adjusted));
    if (Math.abs(along) > Math.abs(best.along)) best = { isAbove, along };
  }
  return best.along < 0 ? best.isAbove.map((value) => 1 - value) : best.isAbove;
}

/** With m the class means given `held`: (m₁₀ − m₀₀)/(m₁₁ − m₀₀), and the same for the second locus. NaN if a class is empty. */
export function sharesAlone(held: Basis, pair: Float64Array[], y: Float64Array): Record<'shareA' | 'shareB', number> {
  const [a, b] = pair.map((genotypes) => raisingGenotypes(held, genotypes, y));
  const classes = [1, 2, 3].map((code) => a.map((ofA, i) => Number(ofA + 2 * b[i] === code)));
  const [aAlone, bAlone, both] = classes.map(
    (indicator, k) => testTerm(spanOf(held, classes.toSpliced(k, 1)), indicator, y)?.coefficient ?? NaN,
  );
  return { shareA: aAlone / both, shareB: bAlone / both };
}
