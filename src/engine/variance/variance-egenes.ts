// A locus that moves a gene's mean often seems to move its variance too, through the scale or an untyped variant. Such loci
// are counted apart, and have no say in the thresholds of the others.
import * as v from 'valibot';
import { joinByGene, rowsOfGene } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { chromosomeOf, type Catalog } from '../../study/genome/catalog';
import type { Subject } from '../../study/study';
import { finishEGenes, nullsIn, workEGenes, type EGenes } from '../egenes/egenes';
import type { GeneNull } from '../egenes/gene-null';
import { GenePlan, type GeneRequest } from '../egenes/plan';
import type { EGenesPart } from '../egenes/stepwise';
import { columnsSchema, type Bounds } from '../reporting/result-schema';
import type { Runner } from '../running/runner';
import { MEAN_LEAD_FIELDS, withDeviations, type MeanLeads } from './deviations';

/** A lead of the mean with a larger gene-level p than this is too weak to make a variance locus. */
const MEAN_LOCUS_P = 0.01;

export const BESIDE_MEAN_MEANING =
  'The gene has a locus for its mean on the same chromosome, so the scale or an untyped variant may explain the difference in variance.';

export const VARIANCE_CITATION =
  'Brown and Forsythe (1974). Robust tests for the equality of variances. Journal of the American Statistical Association 69, 364–367.';

export const VARIANCE_METHOD =
  'For variance eQTLs, each gene was adjusted on the measured scale for any covariates and for the loci of its mean, and the absolute deviation of each sample from the median of its genotype class (Brown and Forsythe, 1974) was rank-normalised and mapped by ANOVA. ' +
  `A variance locus was counted apart if the gene had a locus for its mean on that chromosome (gene-level p ≤ ${MEAN_LOCUS_P}), and such genes did not loosen the other genes’ threshold.`;

/** @internal */
export function meanLeadsSchema({ variants, genes }: Bounds): v.GenericSchema<unknown, MeanLeads> {
  return columnsSchema(MEAN_LEAD_FIELDS, { gene: genes, variant: variants });
}

/** The subject whose phenotypes are the deviations, with the leads of the means that they were taken about. */
export interface VarianceSubject {
  subject: Subject;
  meanLeads: MeanLeads;
  /** Those of the means, where they serve the deviations too. */
  nulls?: Map<number, GeneNull>;
}

/** `ofMeans` are the subject's eGenes by ANOVA, where the caller has them. */
export async function varianceSubject(
  subject: Subject,
  request: Omit<GeneRequest, 'byClass'>,
  run: Runner,
  ofMeans?: EGenesPart,
): Promise<VarianceSubject> {
  ofMeans ??= await workEGenes(new GenePlan(subject, { ...request, byClass: true }), run, 'leads');
  const { gene, variant, logGeneP } = ofMeans.leads;
  const meanLeads = { gene, variant, logGeneP };
  return {
    subject: await withDeviations(subject, meanLeads, run),
    meanLeads,
    nulls: ofMeans.transLacksPcs ? undefined : nullsIn(ofMeans),
  };
}

export function joinMeanLeads(parts: MeanLeads[]): MeanLeads {
  return joinByGene(MEAN_LEAD_FIELDS, parts);
}

/** Whether the gene has a locus for its mean on the variant's chromosome. Variants with no position count as one chromosome. */
export function isBesideMean({ variants }: Catalog, meanLeads: MeanLeads, gene: number, variant: number): boolean {
  return rowsOfGene(meanLeads, gene).some(
    (row) =>
      meanLeads.logGeneP[row] >= toLog(MEAN_LOCUS_P) &&
      chromosomeOf(variants, meanLeads.variant[row]) === chromosomeOf(variants, variant),
  );
}

/** A gene is counted apart if its first lead is beside a locus for its mean. */
export function finishVarianceEGenes(catalog: Catalog, parts: EGenesPart[], meanLeads: MeanLeads): EGenes {
  const eGenes = finishEGenes(parts);
  const { leads } = eGenes;
  const countedApart = eGenes.genes.gene.map((gene) => {
    const first = rowsOfGene(leads, gene).at(0);
    return Number(first !== undefined && isBesideMean(catalog, meanLeads, gene, leads.variant[first]));
  });
  return { ...eGenes, countedApart };
}
