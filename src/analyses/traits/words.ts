import { counted, exactPercent, someOf } from '../../base/words';
import { calledAt, cutText, mediationMethod, namesOfRows, powerText } from '../../engine/mediation/report';
import { placeText } from '../../engine/reporting/columns';
import { pick } from '../../numerics/arrays/indices';
import { regressionText } from '../../study/cross/describe';
import type { Catalog } from '../../study/genome/catalog';
import type { TraitSettings } from './settings';
import { significantLoci, type TraitsResult } from './work';

const MOST_LOCI_NAMED = 3;

export const PERMUTATION_CITATION =
  'Churchill and Doerge (1994). Empirical threshold values for quantitative trait mapping. Genetics 138, 963–971.';

export function countsOf(
  result: TraitsResult,
  alpha: number,
): Record<'loci' | 'traitsWithALocus' | 'calledCausal', number> {
  const loci = significantLoci(result, alpha);
  return {
    loci: loci.length,
    traitsWithALocus: new Set(pick(result.loci.target, loci)).size,
    calledCausal: loci.reduce((total, locus) => total + calledAt(result.mediation, locus).length, 0),
  };
}

export function countsText(result: TraitsResult, alpha: number): string {
  const { loci, traitsWithALocus } = countsOf(result, alpha);
  const { names } = result;
  return `${counted(loci, 'locus', 'loci')} for ${names.length === 1 ? names[0] : `${traitsWithALocus} of ${counted(names.length, 'trait')}`}`;
}

/** How far the thresholds can be trusted, and what could not be done. */
export function caveatsText({ names, nullLods, mediation }: TraitsResult, alpha: number): string {
  const untested = names.filter((_, trait) => nullLods[trait].length === 0);
  const [tested, permutations] = [names.length - untested.length, Math.max(...nullLods.map(({ length }) => length))];
  return [
    tested > 1
      ? `Each trait has its own threshold, so of ${tested} traits with no locus, about ${Number((alpha * tested).toPrecision(2))} would still pass.`
      : `A trait with no locus passes its threshold ${exactPercent(alpha)} of the time.`,
    tested > 0 && alpha * (permutations + 1) < 1 && `${permutations} permutations are too few to show a p of ${alpha}.`,
    untested.length > 0 && `Too few individuals have ${someOf(untested)} for a scan with these covariates.`,
    cutText(mediation),
  ]
    .filter(Boolean)
    .join(' ');
}

export function summaryText(catalog: Catalog, result: TraitsResult, alpha: number): string {
  const { names, loci, mediation } = result;
  const significant = significantLoci(result, alpha).sort((a, b) => loci.lod[b] - loci.lod[a]);
  const top = significant.at(0);
  const carried = significant.filter((locus) => calledAt(mediation, locus).length > 0);
  const calls = Array.from(carried.subarray(0, MOST_LOCI_NAMED), (locus) => {
    const genes = namesOfRows(catalog, mediation, calledAt(mediation, locus));
    return `${genes} for ${names[loci.target[locus]]} at ${placeText(catalog, loci.variant[locus])}`;
  });
  return [
    `${countsText(result, alpha)}, at a genome-wide p ≤ ${alpha}.`,
    top !== undefined &&
      `The strongest is for ${names[loci.target[top]]}, at ${placeText(catalog, loci.variant[top])}, with a LOD of ${loci.lod[top].toFixed(1)}.`,
    top !== undefined &&
      result.hasExpression &&
      (carried.length > 0
        ? `Genes are called causal at ${counted(carried.length, 'locus', 'loci')}${carried.length > MOST_LOCI_NAMED ? ', among them' : ':'} ${calls.join('; ')}.`
        : `No gene is called causal. ${powerText(mediation, significant)}`.trim()),
    caveatsText(result, alpha),
  ]
    .filter(Boolean)
    .join(' ');
}

export function methodsText(
  catalog: Catalog,
  result: TraitsResult,
  { model, permutations, seed, alpha }: TraitSettings & { alpha: number },
): string {
  const regression = regressionText(catalog, model === 'anova');
  const test = regression
    ? `position by ${regression}`
    : `variant ${model === 'anova' ? 'by genotype class' : 'with an additive model'}`;
  return [
    `${result.names.length === 1 ? 'The trait' : `Each of ${counted(result.names.length, 'trait')}`} was tested against every ${test}, in the individuals measured for it${result.hasExpression ? ', and with the same transform as the expression' : ''}.`,
    `A locus was significant at a genome-wide p ≤ ${alpha}, from ${permutations} permutations (seed ${seed}) of the trait’s own adjusted values (Churchill and Doerge, 1994).`,
    'Further loci on a chromosome were sought given those found, and intervals are of 1.5 LOD, widened to the next variant.',
    result.hasExpression && mediationMethod(catalog),
  ]
    .filter(Boolean)
    .join(' ');
}
