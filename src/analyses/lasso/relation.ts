// How a pair's two variants are related, from testing each given the other.
import { areAdjacent, mayTagOneCause } from '../../engine/egenes/locus-models';
import { tailOf } from '../../numerics/statistics/distributions';
import { toLog } from '../../numerics/statistics/false-discovery';
import { firstLocus, samePlace, type Catalog, type Locus } from '../../study/genome/catalog';
import { LocusIndex } from '../../study/genome/locus-index';
import type { Columns } from '../../numerics/matrices/columns';

export const RELATIONS = ['redundant', 'partial', 'additive', 'flanking', 'proxy', 'interchangeable'] as const;
export type Relation = (typeof RELATIONS)[number];

export const RELATION_MEANINGS: Record<Relation, string> = {
  redundant: 'Either variant is enough: each allele alone gives at least 70% of the joint effect.',
  partial: 'Together the two give less than their sum, but one alone gives under 70% of the joint effect.',
  additive: 'Each variant has an effect given the other, and they are not shown to be redundant.',
  flanking: 'Each variant adds to the other, but they are in close LD, so both may tag one untyped cause between them.',
  proxy: 'One variant explains the other, which adds nothing to it.',
  interchangeable: 'Neither variant adds anything to the other, so the data cannot tell them apart.',
};

/** What a result stores. `bothAgree` becomes `flanking` or `additive` once positions are known. */
export const TESTED = { interchangeable: 0, proxyOfA: 1, proxyOfB: 2, additive: 3, flanking: 4, bothAgree: 5 };
export const TESTED_RELATIONS: Relation[] = ['interchangeable', 'proxy', 'proxy', 'additive', 'flanking'];

const ADDS = toLog(0.05);

/** From the adjusted correlations of each variant with the gene and with the other. `df` is the null model's. */
export function testRelation(ay: number, by: number, ab: number, df: number): number {
  const [aGivenB, bGivenA, left] = [ay - ab * by, by - ab * ay, 1 - ab * ab];
  const adds = (partial: number, other: number): boolean =>
    left > 1e-9 &&
    df > 2 &&
    tailOf(1, df - 2).logP(Math.min(0.999_999, partial ** 2 / (left * (1 - other ** 2)))) >= ADDS;
  const [aAdds, bAdds] = [adds(aGivenB, by), adds(bGivenA, ay)];
  if (aAdds && bAdds) return ab * aGivenB * bGivenA > 0 ? TESTED.bothAgree : TESTED.additive;
  return aAdds ? TESTED.proxyOfA : bAdds ? TESTED.proxyOfB : TESTED.interchangeable;
}

/** Two variants whose effects agree are flanking where a scan would merge them into one locus. */
export function withFlanking(
  catalog: Catalog,
  { a, b, genotypeR, relation }: Columns<'a' | 'b' | 'genotypeR' | 'relation'>,
): Float64Array {
  const index = new LocusIndex(catalog.variants);
  const places = {
    placeOf: (variant: number) => firstLocus(catalog.variants, variant),
    widened: (stretch: Locus) => index.widened(stretch, samePlace(catalog)),
  };
  return relation.map((tested, row) => {
    if (tested !== TESTED.bothAgree) return tested;
    const isOneChromosome = places.placeOf(a[row])?.chromosome === places.placeOf(b[row])?.chromosome;
    const isOneLocus = isOneChromosome && mayTagOneCause(genotypeR[row], () => areAdjacent(places, a[row], b[row]));
    return isOneLocus ? TESTED.flanking : TESTED.additive;
  });
}
