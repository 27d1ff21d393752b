// What the readers get out of files, before anything is joined.
import { pick } from '../numerics/arrays/indices';
import type { PackedRows } from '../numerics/matrices/packed-rows';
import type { Texts } from '../numerics/arrays/texts';
import { selectRows } from '../numerics/matrices/row-operations';
import type { FileIndex } from './disk/file-index';
import type { People } from './variants/people';

interface FromFile {
  /** The file's name, for messages. */
  source: string;
}

/** Something that was repaired, assumed or left out, which the user should know. */
export interface Note extends FromFile {
  text: string;
}

/** A row for each locus. An ID may have several. */
export interface Positions extends FromFile {
  ids: string[];
  chromosomes: string[];
  /** 1-based and inclusive, start ≤ end. */
  starts: number[];
  ends: number[];
  /** Empty, or one for each row. */
  symbols: string[];
  unit: 'bp' | 'cM';
  /** The genetic map, where the file has one: one for each row, NaN where unknown. */
  centimorgans?: number[];
  /** For genes, where the file says: 1 for the forward strand, −1 for the reverse, and 0 where unknown. */
  strands?: number[];
  /** For genes, from an annotation: each row's exons over all its transcripts, as start, end, start, end and so on. */
  exons?: number[][];
}

/** What expression is measured in. Abundances, such as TPM, already allow for the size of each library. Shares are of a group's total. */
export type Quantity = 'counts' | 'abundances' | 'intensities' | 'shares';

/** What a file of a cross says of it. */
export interface DeclaredCross {
  /** R/qtl2's name for it. R/qtl's files leave it to be seen from the calls. */
  type?: string;
  /** The founders' own genotypes, with a founder in each column. */
  founders?: Pick<Matrix, 'ids' | 'samples' | 'values'>[];
  /** R/qtl2's cross_info, by individual. */
  information?: [sample: string, numbers: number[]][];
}

/** Genotypes or expression, with a variant or gene in each row. */
export interface Matrix extends FromFile, People {
  ids: string[];
  values: PackedRows;
  /** True where the format leaves open whether rows or columns are the samples. */
  mayBeTransposed?: boolean;
  /** True where no filter left anything out while it was read. */
  isComplete?: boolean;
  symbols?: string[];
  /** Each phenotype's group, such as an intron's gene. Empty where it has none. */
  groups?: string[];
  /** The tissue or condition that the user has said it is of. */
  context?: string;
  /** The allele that each row counts. */
  alleles?: string[];
  /** The allele that it is counted against. Empty where unknown. */
  otherAlleles?: string[];
  /** One for each row, with an empty chromosome where there is none. */
  positions?: Positions;
  /** Where the genotypes stay on disk, this lists them all. The matrix itself then has only a few of its rows. */
  index?: FileIndex;
  /** Set where the calls spell out more than two alleles. */
  ploidy?: number;
  /** Set where the file says what its expression is. */
  quantity?: Quantity;
  cross?: DeclaredCross;
  /** Where some calls are dominant, and so missing in `values`: 0 if one has the first allele, 2 if the second, and else NaN. */
  dominant?: PackedRows;
  /** Where another tool's probabilities were given: for each row, a row with each founder's expected copies. */
  founderDosages?: { names: string[]; values: PackedRows };
  /** From STAR, whose `values` are the unstranded counts: a row for each of the two strands, with a column for each gene. */
  strandCounts?: PackedRows;
}

/** Covariates, traits, a sample map or phenotype groups: text, in either orientation. Missing cells are empty. */
export interface Sheet extends FromFile {
  rows: string[][];
  /** Set for covariates of one context. */
  context?: string;
}

export interface StudyContents {
  genotypes: Matrix[];
  expression: Matrix[];
  variantPositions: Positions[];
  genePositions: Positions[];
  covariates: Sheet[];
  traitTables: Sheet[];
  sampleMaps: Sheet[];
  phenotypeGroups: Sheet[];
  /** Square. One with no names has the samples of the genotypes, in order. */
  kinships: Matrix[];
  notes: Note[];
}

export function allIdsOf({ ids, index }: Matrix): Texts {
  return index?.variants.ids ?? ids;
}

export function emptyPositions(source: string, unit: Positions['unit'] = 'bp'): Positions {
  return { source, ids: [], chromosomes: [], starts: [], ends: [], symbols: [], unit };
}

export function addPosition(positions: Positions, id: string, chromosome: string, from: number, to: number): void {
  positions.ids.push(id);
  positions.chromosomes.push(chromosome);
  positions.starts.push(Math.min(from, to));
  positions.ends.push(Math.max(from, to));
}

/** From + and −, BioMart's 1 and −1, or featureCounts' list of them. */
export function strandFrom(cell = ''): number {
  return /^\s*(\+|1\s*$)/.test(cell) ? 1 : /^\s*-(1|;.*)?\s*$/.test(cell) ? -1 : 0;
}

export function mergeContents(parts: Partial<StudyContents>[]): StudyContents {
  return {
    genotypes: parts.flatMap((part) => part.genotypes ?? []),
    expression: parts.flatMap((part) => part.expression ?? []),
    variantPositions: parts.flatMap((part) => part.variantPositions ?? []),
    genePositions: parts.flatMap((part) => part.genePositions ?? []),
    covariates: parts.flatMap((part) => part.covariates ?? []),
    traitTables: parts.flatMap((part) => part.traitTables ?? []),
    sampleMaps: parts.flatMap((part) => part.sampleMaps ?? []),
    phenotypeGroups: parts.flatMap((part) => part.phenotypeGroups ?? []),
    kinships: parts.flatMap((part) => part.kinships ?? []),
    notes: parts.flatMap((part) => part.notes ?? []),
  };
}

export function pickPositions(positions: Positions, rows: ArrayLike<number>): Positions {
  const { ids, chromosomes, starts, ends, symbols, centimorgans, strands, exons } = positions;
  return {
    ...positions,
    ids: pick(ids, rows),
    chromosomes: pick(chromosomes, rows),
    starts: pick(starts, rows),
    ends: pick(ends, rows),
    symbols: symbols.length > 0 ? pick(symbols, rows) : [],
    centimorgans: centimorgans && pick(centimorgans, rows),
    strands: strands && pick(strands, rows),
    exons: exons && pick(exons, rows),
  };
}

export function pickPhenotypes(matrix: Matrix, rows: Int32Array): Matrix {
  const { ids, values, symbols, groups, positions } = matrix;
  return {
    ...matrix,
    ids: pick(ids, rows),
    values: selectRows(values, rows),
    symbols: symbols && pick(symbols, rows),
    groups: groups && pick(groups, rows),
    positions: positions && pickPositions(positions, rows),
  };
}
