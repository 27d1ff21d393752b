// Reads a finished result at any FDR. Nothing here tests again.
//
// Many genes have a cis eQTL and few a trans one, so one threshold for both would let through many false trans loci. Each
// family of variants has a Benjamini–Hochberg threshold of its own, and a gene must pass both that and the one over genes.
import { remembered } from '../../base/remembered';
import { byName, rowAt, rowsOfGene, type Columns } from '../../numerics/matrices/columns';
import { benjaminiHochberg, bhThreshold, countAtLeast, toLog } from '../../numerics/statistics/false-discovery';
import { pick, positionIn } from '../../numerics/arrays/indices';
import { distanceBetween, firstLocus, type Catalog } from '../../study/genome/catalog';
import type { EGenes } from './egenes';
import { logPNeeded } from './gene-null';

/** The variants of a gene with no usable position cannot be told apart, and are the third family. */
export const FAMILIES = ['cis', 'trans', 'unplaced'] as const;
export type Family = (typeof FAMILIES)[number];

/** For each gene that was tested, its −log10 p in a family; NaN if it has no variant there. */
export const familyLogPs = remembered(({ genes }: Pick<EGenes, 'genes'>): Columns<Family> => {
  const { logCisP: cis, logTransP: trans, logGeneP } = genes;
  const unplaced = logGeneP.map((logP, row) => (Number.isNaN(cis[row]) && Number.isNaN(trans[row]) ? logP : NaN));
  return { cis, trans, unplaced };
});

/** The same as −log10 q, over the genes that have the family. */
export const familyLogQs = remembered((eGenes: Pick<EGenes, 'genes'>): Columns<Family> => {
  const [cis, trans, unplaced] = FAMILIES.map((family) => {
    const logP = familyLogPs(eGenes)[family];
    const logQ = benjaminiHochberg(logP.filter((own) => !Number.isNaN(own)));
    let next = 0;
    return logP.map((own) => (Number.isNaN(own) ? NaN : logQ[next++]));
  });
  return { cis, trans, unplaced };
});

const withoutThoseApart = remembered(({ countedApart, ...eGenes }: EGenes): EGenes => {
  const masked = byName(['logGeneP', 'logCisP', 'logTransP'] as const, (name) =>
    eGenes.genes[name].map((logP, row) => (countedApart?.[row] && !Number.isNaN(logP) ? 0 : logP)),
  );
  return { ...eGenes, genes: { ...eGenes.genes, ...masked, logGeneQ: benjaminiHochberg(masked.logGeneP) } };
});

/** The genes among which a gene is judged. Unless it is counted apart itself, those that are have p = 1 there. */
export function judgedAmong(eGenes: EGenes, isApart = 0): EGenes {
  return eGenes.countedApart && !isApart ? withoutThoseApart(eGenes) : eGenes;
}

/** The −log10 p that a gene needs in each family, and overall: that of a gene which would just pass. */
export type Thresholds = Record<Family | 'gene', number>;

export const thresholdsAt = remembered((eGenes: EGenes, fdr: number): Thresholds => {
  const over = (logQ: Float64Array): number => bhThreshold(fdr, countAtLeast(logQ, toLog(fdr)), countAtLeast(logQ, 0));
  const { cis, trans, unplaced } = familyLogQs(eGenes);
  return { cis: over(cis), trans: over(trans), unplaced: over(unplaced), gene: over(eGenes.genes.logGeneQ) };
});

/** The −log10 p that a test needs in cis and outside it, for a row of the genes. With one family, both are that one's. */
export function testThresholds(eGenes: EGenes, fdr: number, row: number): Record<'cis' | 'trans', number> {
  const [own, thresholds] = [
    rowAt(eGenes.genes, row),
    thresholdsAt(judgedAmong(eGenes, eGenes.countedApart?.[row]), fdr),
  ];
  const [hasCis, hasTrans] = [!Number.isNaN(own.cisPower), !Number.isNaN(own.logTransP)];
  const forGene = thresholds.gene + (hasCis && (hasTrans || eGenes.isPooled) ? Math.log10(2) : 0);
  const needed = (family: Family): number =>
    eGenes.isPooled ? forGene : Math.max(thresholds[family], own.logGeneP >= thresholds.gene ? 0 : forGene);
  const [cis, other] = [logPNeeded(own, needed('cis'), 1), logPNeeded(own, needed(hasTrans ? 'trans' : 'unplaced'), 0)];
  if (!hasCis) return { cis: other, trans: other };
  return eGenes.isPooled ? { cis: Math.min(cis, other), trans: other } : { cis, trans: hasTrans ? other : cis };
}

/** Which genes and findings are significant. `isCis` is 1 or 0. */
export class Significance {
  private readonly eGenes: EGenes | null;
  /** By gene, for its findings outside cis and in it: the `logGeneP` that they need. */
  private readonly needed: Float64Array;
  private readonly fdr: number;

  /** A shuffled control is held to the thresholds of the `real` run. */
  constructor(eGenes: EGenes | null, fdr: number, real: EGenes | null) {
    [this.eGenes, this.fdr] = [eGenes, fdr];
    this.needed = new Float64Array(2 * (eGenes?.genes.gene.at(-1) ?? -1) + 2).fill(Infinity);
    if (!eGenes) return;
    const { gene, logGeneP } = eGenes.genes;
    const byApartness = [0, 1].map((isApart) => thresholdsAt(judgedAmong(real ?? eGenes, isApart), fdr));
    for (const family of FAMILIES) {
      familyLogPs(eGenes)[family].forEach((logP, row) => {
        const thresholds = byApartness[eGenes.countedApart?.[row] ?? 0];
        if (!(logP >= thresholds[family] && logGeneP[row] >= thresholds.gene)) return;
        this.needed[2 * gene[row] + Number(family === 'cis')] = thresholds[family];
      });
    }
  }

  /** A result from version 1 has each finding's own q in place of its `logGeneP`, and so keeps the rule that it was judged by. */
  passes(gene: number, logGeneP: number, isCis: number): boolean {
    return logGeneP >= (this.eGenes ? this.needed[2 * gene + isCis] : toLog(this.fdr));
  }

  isEGene(gene: number): boolean {
    return this.needed[2 * gene] < Infinity || this.needed[2 * gene + 1] < Infinity;
  }

  /** The rows of a gene's leads that pass, up to the first in each family that does not. */
  leadsOf(gene: number): number[] {
    if (!this.eGenes || !this.isEGene(gene)) return [];
    const { leads } = this.eGenes;
    const isOpen = [true, true];
    return [...rowsOfGene(leads, gene)].filter(
      (row) => (isOpen[leads.isCis[row]] &&= this.passes(gene, leads.logGeneP[row], leads.isCis[row])),
    );
  }
}

const significanceOf = remembered(
  (eGenes: EGenes, fdr: number, real: EGenes | null) => new Significance(eGenes, fdr, real),
);

export function significanceAt(eGenes: EGenes | null, fdr: number, real: EGenes | null = null): Significance {
  return eGenes ? significanceOf(eGenes, fdr, real) : new Significance(null, fdr, null);
}

/** The family of a gene's finding. */
export function familyOf({ genes }: EGenes, gene: number, isCis: number): Family {
  return isCis ? 'cis' : Number.isNaN(genes.logTransP[positionIn(genes.gene, gene)]) ? 'unplaced' : 'trans';
}

/** A gene's own `logGeneP`, or 0 if it was not tested. */
export function logGenePOfGene({ genes }: EGenes, gene: number): number {
  return genes.logGeneP[positionIn(genes.gene, gene)] ?? 0;
}

/**
 * Makes a function that names the locus of a finding, so that variants in LD count once: the nearest of its gene's leads on
 * its chromosome, or else that chromosome. Without positions, nearness is in the order of the file.
 */
export function locusNamer(
  { variants }: Catalog,
  eGenes: EGenes | null,
  significance: Significance,
): (variant: number, gene: number) => string {
  const leadsOf = new Map<number, number[]>();
  return (variant, gene) => {
    const own = firstLocus(variants, variant);
    const leads = leadsOf.get(gene) ?? pick(eGenes?.leads.variant ?? [], significance.leadsOf(gene));
    leadsOf.set(gene, leads);
    let nearest = { key: `chromosome ${own?.chromosome}`, distance: Infinity };
    for (const lead of leads) {
      const other = firstLocus(variants, lead);
      const distance = own && other ? distanceBetween(own, other) : Math.abs(lead - variant);
      if (distance < nearest.distance) nearest = { key: String(lead), distance };
    }
    return `${gene} ${nearest.key}`;
  };
}

/** How many genes, and how many loci, some findings are in. */
export function genesAndLoci(
  locusOf: (variant: number, gene: number) => string,
  table: Columns<'gene' | 'variant'>,
  rows: Int32Array,
): Record<'genes' | 'loci', number> {
  return {
    genes: new Set(pick(table.gene, rows)).size,
    loci: new Set(Array.from(rows, (row) => locusOf(table.variant[row], table.gene[row]))).size,
  };
}
