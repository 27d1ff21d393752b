// How significance is put, by every analysis alike.
import { counted } from '../../base/words';
import type { EGenes } from './egenes';
import { FAMILIES, familyLogPs, judgedAmong, thresholdsAt, type Family } from './thresholds';

export const EARLIER_RULE =
  'This result was judged by the earlier rule, which passes more false findings. Run it again.';

export const PCS_TEXT =
  'Trans eQTLs were judged without the expression PCs, which would absorb a hotspot and pass it on to unrelated genes.';

/** Whether a result is from a release with another rule. */
export function hasEarlierRule(eGenes: EGenes | null): boolean {
  return !eGenes || eGenes.isPooled === true;
}

export const SUPPORT_CITATION =
  'Ongen, Buil, Brown, Dermitzakis and Delaneau (2016). Fast and efficient QTL mapper for thousands of molecular phenotypes. Bioinformatics 32, 1479–1485.';

export const SIMES_CITATION =
  'Simes (1986). An improved Bonferroni procedure for multiple tests of significance. Biometrika 73, 751–754.';

export function genesAndLociText({ genes, loci }: Record<'genes' | 'loci', number>): string {
  return `${counted(genes, 'gene')} at ${counted(loci, 'locus', 'loci')}`;
}

/** How many of as many genes of pure noise would pass a result's thresholds, in one family or in any. */
export function expectedGenes(eGenes: EGenes, fdr: number, families: readonly Family[] = FAMILIES): string {
  const [thresholds, logPs] = [thresholdsAt(judgedAmong(eGenes), fdr), familyLogPs(eGenes)];
  let expected = 0;
  for (const family of families) {
    logPs[family].forEach((logP, row) => {
      const share = Number.isNaN(logPs.cis[row] + logPs.trans[row]) ? 1 : 0.5;
      if (!Number.isNaN(logP)) expected += Math.min(10 ** -thresholds[family], share * 10 ** -thresholds.gene);
    });
  }
  return counted(expected < 1 ? Number(expected.toPrecision(1)) : Math.round(expected), 'gene');
}

export function expectedText(eGenes: EGenes | null, fdr: number): string {
  if (!eGenes || eGenes.isPooled) return EARLIER_RULE;
  const expected = `If every gene were pure noise, about ${expectedGenes(eGenes, fdr)} would pass these thresholds.`;
  return eGenes.transLacksPcs ? `${expected} ${PCS_TEXT}` : expected;
}

/** For a methods paragraph, before the sentence that says what passes a gene's threshold. */
export function supportText(eGenes: EGenes | null, { fdr, seed }: { fdr: number; seed: number }): string {
  if (!eGenes) {
    return `This result is from alteqtl 0.1, where a test’s threshold was q ≤ ${fdr} over all tests, and not over genes.`;
  }
  const nulls =
    `To assess significance, each gene was rank-normalised, with ties broken at random (seed ${seed}). ` +
    'Its best variant was compared with the best variants of at least 1,024 simulated phenotypes that had no eQTL, and their distribution was smoothed (Ongen and others, 2016) to give a gene-level p-value.';
  if (eGenes.isPooled) {
    return `${nulls} By an earlier rule, the cis variants and all the variants each took half of that p-value, and genes with q ≤ ${fdr} were eGenes. A gene’s threshold was the p-value of a test that would just have made it one.`;
  }
  const { cis, trans, unplaced } = familyLogPs(eGenes);
  const apart = unplaced.some((logP) => logP >= 0) ? ', as were the genes with no position' : '';
  const rule = [cis, trans].every((logPs) => logPs.some((logP) => logP >= 0))
    ? `Cis and trans variants were judged separately${apart}, and a gene was an eGene if it had q ≤ ${fdr} both in one of those groups of tests and overall.`
    : `A gene was an eGene if it had q ≤ ${fdr} over all genes.`;
  return `${nulls} ${rule}${eGenes.transLacksPcs ? ` ${PCS_TEXT}` : ''} A gene’s threshold was the p-value of a single test that would just have made it an eGene.`;
}
