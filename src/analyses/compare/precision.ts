import { InputError } from '../../base/input-error';
import { someOf } from '../../base/words';
import { lodAt, type RankedTests } from '../../engine/association/q-values';
import type { Truth } from '../../formats/references/references';
import { byName } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { indices, positionIn } from '../../numerics/arrays/indices';
import { largestFirst } from '../../numerics/arrays/order';
import { variantId, type Catalog } from '../../study/genome/catalog';
import { geneFinder, indexOfId } from '../../study/genome/feature-ids';
import { pairsIn, ScopeMap } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import { COMPARED, type Compared, type CompareResult } from './overlap';

export interface PrecisionCurve {
  /** At each score that adds a true pair, the highest score first. */
  points: [recall: number, precision: number][];
  /** Average precision: Σ (the rise in recall) · precision. */
  area: number;
}

/**
 * `scores` and `isTrue` cover the pairs that a method scored. The rest of all `pairs`, holding the rest of
 * all `truths`, tie for last place.
 */
export function precisionCurve(
  scores: Float64Array,
  isTrue: (index: number) => boolean,
  truths: number,
  pairs: number,
): PrecisionCurve {
  const order = largestFirst(scores);
  const curve: PrecisionCurve = { points: [], area: 0 };
  let counted = 0;
  const step = (found: number, called: number): void => {
    if (found === counted) return;
    curve.area += ((found - counted) / truths) * (found / called);
    curve.points.push([found / truths, found / called]);
    counted = found;
  };
  for (let i = 0, found = 0; i < order.length; i++) {
    if (isTrue(order[i])) found++;
    if (scores[order[i + 1]] !== scores[order[i]]) step(found, i + 1);
  }
  step(truths, pairs);
  return curve;
}

export interface MatchedTruth {
  /** True pairs that the study could find. */
  count: number;
  /** Rows of the table whose variant or gene is not in the study, or the two were not tested together. */
  unmatched: number;
  has(variant: number, gene: number): boolean;
}

export function matchTruth(catalog: Catalog, scope: Scope, tables: Truth[]): MatchedTruth {
  const genesNamed = geneFinder(catalog.genes);
  const scopeMap = new ScopeMap(catalog, scope);
  const geneCount = catalog.genes.ids.length;
  const keys = new Set<number>();
  let unmatched = 0;
  for (const { variants, genes } of tables) {
    variants.forEach((id, row) => {
      const variant = indexOfId(catalog.variants, id);
      const inScope =
        variant < 0 ? [] : genesNamed(genes[row]).filter((gene) => positionIn(scopeMap.genesOf(variant), gene) >= 0);
      if (inScope.length === 0) unmatched++;
      for (const gene of inScope) keys.add(variant * geneCount + gene);
    });
  }
  if (keys.size === 0) {
    const [{ source, variants, genes }] = tables;
    throw new InputError(
      `${source}: none of its pairs was tested in this study. It names ${someOf([variants[0], genes[0]])}, where the study has ${someOf([variantId(catalog, 0), catalog.genes.ids[0]])}.`,
    );
  }
  return { count: keys.size, unmatched, has: (variant, gene) => keys.has(variant * geneCount + gene) };
}

/** Each method's own ranking, whatever the cutoffs: relevance, LOD, or −log10 p. */
export function precisionCurves(
  catalog: Catalog,
  { mrmr, linear, classes }: CompareResult,
  truth: MatchedTruth,
): Record<Compared, PrecisionCurve> {
  const pairs = pairsIn(catalog, mrmr.scope);
  // Tests kept only because mRMR asked for them are left out: they are no fair sample of the weak ones.
  const scored = (
    { tests, keptUpTo }: RankedTests,
    score: (row: number) => number,
  ): { variant: Float64Array; gene: Float64Array; scores: Float64Array } => ({
    ...tests,
    scores: Float64Array.from(indices(tests.logP.findLastIndex((logP) => logP >= toLog(keptUpTo)) + 1), score),
  });
  const rankings = {
    mrmr: { ...mrmr.steps, scores: mrmr.steps.relevance.map((bits) => Math.round(1e12 * bits)) },
    lod: scored(classes, (row) => lodAt(classes.tests, row)),
    linear: scored(linear, (row) => linear.tests.logP[row]),
    anova: scored(classes, (row) => classes.tests.logP[row]),
  };
  return byName(COMPARED, (method) => {
    const { variant, gene, scores } = rankings[method];
    return precisionCurve(scores, (row) => truth.has(variant[row], gene[row]), truth.count, pairs);
  });
}
