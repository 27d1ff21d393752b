import type { References } from './references/references';

/** What a file is for. The key is the command's option. */
export const ROLES = {
  genotypes: {
    label: 'Genotypes',
    help: 'A matrix of numbers or letters, a VCF or BCF, PLINK files, HapMap or a .geno.',
  },
  genotypeProbabilities: {
    label: 'Founder probabilities',
    help: 'In place of genotypes: a table with a row for each individual and position, and a column for each founder.',
  },
  expression: {
    label: 'Expression',
    help: 'A matrix of genes by samples, a phenotype BED, a GCT, a GEO series matrix, or a count file for each sample.',
  },
  cross: {
    label: 'Genotypes and expression',
    help: 'An R/qtl csv or csvr, or an R/qtl2 control file or zip, which holds both.',
  },
  covariates: { label: 'Covariates', help: 'Numbers or categories for each sample, in rows or columns.' },
  traits: {
    label: 'Traits',
    help: 'A table of measurements of the individuals, such as weight or yield, perhaps among IDs, dates and comments; or a cross file.',
  },
  variantPositions: { label: 'Variant positions', help: 'id, chr and pos; id, chr, start and end; or a .bim.' },
  genePositions: { label: 'Gene positions', help: 'id, chr, start and end, perhaps with symbols; or a GTF or GFF3.' },
  kinship: {
    label: 'Kinship',
    help: 'A square table with the samples’ names, or the matrix that GEMMA, PLINK or GCTA writes, at any scale.',
  },
  sampleMap: {
    label: 'Sample map',
    help: 'Two columns that pair the sample names of the genotypes with those of the expression or the traits.',
  },
  phenotypeGroups: {
    label: 'Phenotype groups',
    help: 'Two columns that give each intron, transcript or probe its gene, as tensorQTL takes them.',
  },
};

export type Role = keyof typeof ROLES;

/** The same roles, for a file that is of one context. The key is the command's option. */
export const CONTEXT_ROLES = {
  context: {
    role: 'expression',
    help: 'The expression in each tissue or condition, in place of --expression. Without NAME=, the names come from the files.',
  },
  contextCovariates: { role: 'covariates', help: 'The covariates of one context, such as its expression PCs.' },
} as const;

/** A file that a study was made from. A companion, such as a .bim, is found by the file that needs it. */
export interface InputRecord {
  role: Role | keyof References | 'companion';
  name: string;
  bytes: number;
  sha256: string;
  /** Set for the expression or the covariates of one context. */
  context?: string;
}

export const REFERENCE_ROLES: Record<keyof References, { label: string; help: string }> = {
  gwas: {
    label: 'GWAS',
    help: 'Summary statistics from the GWAS Catalog, FinnGen, Pan-UKB, OpenGWAS or a program such as PLINK, REGENIE or METAL, whole and perhaps gzipped.',
  },
  truth: { label: 'Truth table', help: 'The true eQTLs, with the columns variant and gene.' },
  interactions: {
    label: 'Interactions',
    help: 'STRING’s links and info files, an edge list, a gene list, or gene sets.',
  },
};
