import { counted, listOf, percent } from '../../base/words';
import { PCS_TEXT, SIMES_CITATION } from '../../engine/egenes/words';
import { contextsText } from '../../study/contexts/summary';
import { COMPARABLE } from '../../study/covariates/comparable';
import { describeContrastScale } from '../../study/expression/pseudocount';
import { describeScale } from '../../study/expression/scale';
import { describeScope } from '../../study/genome/scope';
import { findingsAt, type ContextsResult, type Findings } from './finish';

export const CITATIONS = [
  SIMES_CITATION,
  'Urbut, Wang, Carbonetto and Stephens (2019). Flexible statistical methods for estimating and testing effects in genomic studies with multiple conditions. Nature Genetics 51, 187–195.',
];

export function scaleText({ contexts }: ContextsResult): string {
  const [{ scale, comparedOn }] = contexts;
  if (comparedOn.name !== 'measured') return describeContrastScale(comparedOn);
  return scale.isLog ? 'log2' : describeScale(scale);
}

export function countsText({ jointGenes, differingGenes }: Findings): string {
  return `${counted(jointGenes, 'joint eGene')}, and ${counted(differingGenes, 'gene')} whose eQTL differs`;
}

/** What the reader must know about how the contexts were compared. */
export function caveatsOf({ contexts, joint, differing, isStandardised }: ContextsResult): string[] {
  const untested = joint.genes.gene.length - differing.genes.gene.length;
  const unpaired = contexts.filter(({ isUnpaired }) => isUnpaired).map(({ name }) => name);
  return [
    isStandardised &&
      'Each context was standardised apart, so only standardised effects are compared, and a gene that merely varies more in one context will seem to differ. To compare the effects themselves, give the expression as it was before it was standardised.',
    untested > 0 &&
      `${counted(untested, 'gene was', 'genes were')} not tested for a difference, which needs two contexts that express the gene in ${percent(1 - COMPARABLE.shareAtFloor)} of their samples.`,
    unpaired.length > 0 &&
      `Few individuals of ${listOf(unpaired)} were measured in another context, so their slopes were compared with other individuals’ by Welch’s test.`,
    joint.transLacksPcs && PCS_TEXT,
  ].filter((sentence) => typeof sentence === 'string');
}

export function summaryText(result: ContextsResult, fdr: number): string {
  const names = contextsText(result.contexts.map(({ name }) => name));
  return [
    `${countsText(findingsAt(result, fdr))} between ${names}, at q ≤ ${fdr}.`,
    `Effects are compared in ${scaleText(result)}.`,
    ...caveatsOf(result),
  ].join(' ');
}

export function methodsText(result: ContextsResult, { fdr, seed }: { fdr: number; seed: number }): string {
  return [
    `Each gene was tested against ${describeScope(result.scope)} in every context, in each individual’s mean over its standardised contexts, and in each context minus the mean of the individual’s others.`,
    `Each of these phenotypes was rank-normalised, and its best variant was compared with those of at least 1,024 simulated phenotypes that had no eQTL (seed ${seed}; Ongen and others, 2016), in cis and in trans separately.`,
    'The joint p-value was twice the smaller of the mean’s p-value and the combination of the contexts’ p-values by the rule of Simes (1986).',
    `The p-value of a difference was the same combination over the contrasts, which were taken in ${scaleText(result)}.`,
    `Each of the two tests was significant at q ≤ ${fdr} over all genes.`,
    ...caveatsOf(result).filter((sentence) => !sentence.includes('To compare')),
    `For joint eGenes, the effects were shrunk by multivariate adaptive shrinkage (Urbut and others, 2019), with canonical covariances and the principal components of the leads’ effects, and with weights from ${counted(result.random.gene.length, 'random test')}.`,
  ].join(' ');
}
