// Chooses, at any FDR, among the models of each gene's loci that a run has kept.
import { remembered } from '../../base/remembered';
import { byName, rowsOfGene } from '../../numerics/matrices/columns';
import { benjaminiHochberg, bhThreshold, countAtLeast, toLog } from '../../numerics/statistics/false-discovery';
import { pick } from '../../numerics/arrays/indices';
import { largestFirst } from '../../numerics/arrays/order';
import { locationOf, type Catalog, type Location } from '../../study/genome/catalog';
import type { EGenes } from './egenes';
import type { LocusModels } from './locus-models';
import { FAMILIES, familyOf, significanceAt, type Family, type Significance } from './thresholds';

export interface WithLoci {
  eGenes: EGenes | null;
  /** In order of genes. */
  loci: LocusModels;
}

export interface ChosenLoci {
  /** Rows of the models: the strongest gene first, and within a gene the strongest locus. */
  candidates: Int32Array;
  supported: Int32Array;
  /** By row: the locus's number in its gene, from 1, and whether it is significant. */
  numbers: Int32Array;
  isSupported: Uint8Array;
  /** How many genes have a locus. */
  genes: number;
  /** In each family: how many genes have a locus, and the `logGeneP` that a gene's second, third… locus there needs. */
  families: Record<Family, { genes: number; laterThresholds: number[] }>;
}

/** A lead in LD with its gene's cis variants is cis, wherever it lies. */
export function locationOfLocus(
  catalog: Catalog,
  loci: Pick<LocusModels, 'variant' | 'gene' | 'isCis'>,
  row: number,
): Location {
  const location = locationOf(catalog, loci.variant[row], loci.gene[row]);
  return location === 'trans' && loci.isCis[row] ? 'cis' : location;
}

/** The rows of the smallest model that has all of a gene's passing leads, less those that no longer pass. Strongest first. */
function lociPassing(eGenes: EGenes, loci: LocusModels, significance: Significance, gene: number): number[] {
  const { leads, transLacksPcs } = eGenes;
  const passing = significance.leadsOf(gene);
  // Where the families had different covariates, each has models of its own.
  const sizes = [0, 1].map(
    (isCis) => leads.step[passing.findLast((row) => !transLacksPcs || leads.isCis[row] === isCis) ?? -1],
  );
  return Array.from(rowsOfGene(loci, gene))
    .filter((row) => loci.size[row] === sizes[loci.isCis[row]])
    .filter((row) => significance.passes(gene, loci.logGeneP[row], loci.isCis[row]))
    .sort((a, b) => loci.logGeneP[b] - loci.logGeneP[a])
    .filter((row, i, all) => all.findIndex((other) => loci.variant[other] === loci.variant[row]) === i);
}

/** A k-th locus gets a Benjamini–Hochberg check of its own, over the genes with k − 1: most of those have no more. */
function laterThresholds(lists: number[][], { logGeneP }: LocusModels, fdr: number): number[] {
  const thresholds: number[] = [];
  for (let k = 1, genes = lists; genes.length > 0; k++) {
    const tested = genes.filter((rows) => rows.length > k);
    const logQ = benjaminiHochberg(
      Float64Array.from(tested, (rows) => logGeneP[rows[k]]),
      genes.length,
    );
    const threshold = bhThreshold(fdr, countAtLeast(logQ, toLog(fdr)), genes.length);
    thresholds.push(threshold);
    genes = tested.filter((rows) => logGeneP[rows[k]] >= threshold);
  }
  return thresholds;
}

/** A shuffled control is held to the thresholds of the `real` run. */
export const chooseLoci = remembered(({ eGenes, loci }: WithLoci, fdr: number, real?: WithLoci): ChosenLoci => {
  const significance = significanceAt(eGenes, fdr, real?.eGenes);
  const lists = eGenes
    ? pick(eGenes.genes.gene, largestFirst(eGenes.genes.logGeneP))
        .filter((gene) => significance.isEGene(gene))
        .map((gene) => lociPassing(eGenes, loci, significance, gene))
    : [];
  const [numbers, isSupported] = [new Int32Array(loci.gene.length), new Uint8Array(loci.gene.length)];
  for (const rows of lists) rows.forEach((row, k) => (numbers[row] = k + 1));
  const families = byName(FAMILIES, (family) => {
    const isOwn = (row: number): boolean => !eGenes || familyOf(eGenes, loci.gene[row], loci.isCis[row]) === family;
    // Under the earlier rule an eGene could lose all its loci, and still counted among those with one.
    const own = lists
      .map((rows) => rows.filter(isOwn))
      .filter((rows) => rows.length > 0 || (eGenes?.isPooled && family === 'unplaced'));
    const later = real ? chooseLoci(real, fdr).families[family].laterThresholds : laterThresholds(own, loci, fdr);
    for (const rows of own) {
      rows.every((row, k) => (isSupported[row] = Number(k === 0 || loci.logGeneP[row] >= later[k - 1])));
    }
    return { genes: own.length, laterThresholds: later };
  });
  const candidates = Int32Array.from(lists.flat());
  const supported = candidates.filter((row) => isSupported[row]);
  return { candidates, supported, numbers, isSupported, genes: lists.length, families };
});
