// How calls and suggestions are put, on the screen and in the summary alike.
import { counted, thousands } from '../../base/words';
import { countGenes, STRICT_P12, type Colocalisation } from './posteriors';
import type { ColocResult } from './run';

export const EARLIER_COLOC_RULE =
  'This result was judged by an earlier rule, under which a window’s H4 made a call without a credible set. Many such calls are false where the GWAS lacks most variants. Run it again.';

export const STRICT_PRIOR = `p12 = ${STRICT_P12.toExponential()}`;

function posteriorText(probability: number): string {
  return probability >= 0.9995
    ? '>0.999'
    : probability > 0 && probability < 0.001
      ? probability.toExponential(1)
      : probability.toFixed(3);
}

/** What a row is of, within its gene. */
export function partOf({ set }: Colocalisation): string {
  return set ? `set ${set}` : 'window';
}

export function h4Text(own: Colocalisation): string {
  return `H4 = ${posteriorText(own.posteriors[4])} (${partOf(own)})`.replace('= >', '> ');
}

export function sharedText(found: Colocalisation[]): string {
  return `${counted(countGenes(found, 'colocalised'), 'gene shares', 'genes share')} a cause with the trait`;
}

/** What made a call, and how many genes fell short of one. */
export function ruleText({ callsBy }: ColocResult, found: Colocalisation[]): string {
  if (!callsBy) return EARLIER_COLOC_RULE;
  const [genes, withSet] = [found, found.filter(({ set }) => set > 0)].map(
    (rows) => new Set(rows.map(({ gene }) => gene)).size,
  );
  const rule =
    `Only a significant credible set makes a call. ${counted(genes, 'gene has', 'genes have')} variants that the GWAS has too, ` +
    (withSet > 0
      ? `and ${thousands(withSet)} of them ${withSet === 1 ? 'has' : 'have'} such a set that the GWAS covers.`
      : 'but none has such a set that the GWAS covers, so no call was possible.');
  const suggestive = countGenes(found, 'suggestive');
  return suggestive === 0
    ? rule
    : `${rule} For ${counted(suggestive, 'other gene')}, only the whole window reaches the H4 cutoff, which is suggestive and is not counted.`;
}

export function evidenceText({ posteriors, strictH4, variants, windowVariants, verdict }: Colocalisation): string {
  const caveat =
    verdict === 'suggestive' ? ' No credible set of this gene confirms the window’s H4, so it is only suggestive.' : '';
  return (
    `One shared cause (H4): ${posteriorText(posteriors[4])}, or ${posteriorText(strictH4)} with the stricter prior ${STRICT_PRIOR}. ` +
    `An eQTL distinct from the strongest GWAS signal (H3): ${posteriorText(posteriors[3])}. ` +
    `A signal for the trait, but no eQTL among these variants (H2): ${posteriorText(posteriors[2])}. ` +
    `The GWAS has ${thousands(variants)} of the window’s ${counted(windowVariants, 'variant')}.${caveat}`
  );
}
