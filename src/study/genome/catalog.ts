import { remembered } from '../../base/remembered';
import { isNumbered } from '../../formats/variants/chromosomes';
import type { Places } from '../../formats/references/references';
import { byName, type Columns } from '../../numerics/matrices/columns';
import { pick } from '../../numerics/arrays/indices';
import { pickNumbers, type Numbers } from '../../numerics/arrays/numbers';
import { codeTexts, selectTexts, textAt, type Texts } from '../../numerics/arrays/texts';
import type { CrossSummary } from '../cross/probabilities';

export interface Locus {
  /** An index into the catalog's chromosomes. */
  chromosome: number;
  start: number;
  end: number;
}

/** The loci of feature i are entries first[i] up to first[i + 1]. Most have one; some none, or several. */
export interface Loci {
  first: Int32Array;
  chromosome: Numbers;
  start: Numbers;
  end: Numbers;
}

export interface Features {
  ids: Texts;
  /** A gene's symbol, or the gene that a variant overlaps. Empty where there is none. */
  symbols: Texts;
  loci: Loci;
}

export interface Genes extends Features {
  ids: string[];
  symbols: string[];
  /** 1 for the forward strand, −1 for the reverse, and 0 where unknown. Absent if no file gives any. */
  strands?: number[];
  /** Each gene's exons, as start, end, start, end and so on. Absent without an annotation. */
  exons?: number[][];
  /** Where the phenotypes are introns, transcripts or the like: each one's group, or nothing if it stands alone. */
  groups?: string[];
}

export interface Variants extends Features {
  /** The counted allele. Empty where the file does not say. */
  alleles: Texts;
  /** The allele that it is counted against. Empty where unknown, and absent if none is known. */
  otherAlleles?: Texts;
  /** One for each variant. NaN where unknown, and absent if none is known. */
  centimorgans?: Numbers;
}

/** What a study's variants and genes are, and where. It holds nothing about any individual. */
export interface Catalog {
  variants: Variants;
  genes: Genes;
  /** Every gene with a position, measured or not. */
  landmarks: Genes;
  chromosomes: string[];
  /** Those that have only variants, or only genes. Two of them may be one chromosome under two names. */
  unshared?: number[];
  /** Of the variants' positions. Centimorgans cannot be compared with the genes' bases. */
  unit: 'bp' | 'cM';
  cisDistance: number;
  /** Where the user gave no distance: for each gene, the stretch of its chromosome that is cis. NaN for a gene in several places. */
  cisSpans?: Columns<'start' | 'end'>;
  /** Whether, on a map in centimorgans, another chromosome is trans. It is absent from studies that version 2 stored. */
  isTransByChromosome?: boolean;
  /** Set for a cross with genotype probabilities, whose variants are its markers and the positions between them. */
  cross?: CrossSummary;
}

export type Location = 'cis' | 'trans' | 'ambiguous';

export function buildLoci(count: number, lociOf: (feature: number) => Locus[]): Loci {
  const first = new Int32Array(count + 1);
  const chromosome: number[] = [];
  const start: number[] = [];
  const end: number[] = [];
  for (let feature = 0; feature < count; feature++) {
    for (const locus of lociOf(feature)) {
      chromosome.push(locus.chromosome);
      start.push(locus.start);
      end.push(locus.end);
    }
    first[feature + 1] = start.length;
  }
  return {
    first,
    chromosome: Int32Array.from(chromosome),
    start: Float64Array.from(start),
    end: Float64Array.from(end),
  };
}

export function lociOf({ loci }: Pick<Features, 'loci'>, feature: number): Locus[] {
  const found: Locus[] = [];
  for (let i = loci.first[feature]; i < loci.first[feature + 1]; i++) {
    found.push({ chromosome: loci.chromosome[i], start: loci.start[i], end: loci.end[i] });
  }
  return found;
}

/** The locus at which a feature is drawn. */
export function firstLocus(features: Pick<Features, 'loci'>, feature: number): Locus | undefined {
  return lociOf(features, feature)[0];
}

/** That of its first locus, or −1. */
export function chromosomeOf({ loci: { first, chromosome } }: Pick<Features, 'loci'>, feature: number): number {
  return first[feature + 1] > first[feature] ? chromosome[first[feature]] : -1;
}

export function hasPositions(features: Features): boolean {
  return features.loci.start.length > 0;
}

/** Whether every feature has one locus, which then has the feature's own number. */
export const isOneEach = remembered(({ first }: Loci): boolean => first.every((locus, feature) => locus === feature));

/** `chosen` ascend. */
export function selectLoci(loci: Loci, chosen: Int32Array): Loci {
  if (chosen.length === loci.first.length - 1) return loci;
  const first = new Int32Array(chosen.length + 1);
  chosen.forEach((feature, i) => (first[i + 1] = first[i] + loci.first[feature + 1] - loci.first[feature]));
  const rows = isOneEach(loci) ? chosen : new Int32Array(first[chosen.length]);
  chosen.forEach((feature, i) => {
    for (let at = first[i]; at < first[i + 1]; at++) rows[at] = loci.first[feature] + at - first[i];
  });
  return { first, ...byName(['chromosome', 'start', 'end'], (column) => pickNumbers(loci[column], rows)) };
}

export function selectGenes({ ids, symbols, loci, strands, exons, groups }: Genes, chosen: Int32Array): Genes {
  return {
    ids: pick(ids, chosen),
    symbols: pick(symbols, chosen),
    loci: selectLoci(loci, chosen),
    ...(strands && { strands: pick(strands, chosen) }),
    ...(exons && { exons: pick(exons, chosen) }),
    ...(groups && { groups: pick(groups, chosen) }),
  };
}

export function selectVariants(variants: Variants, chosen: Int32Array): Variants {
  if (chosen.length === variants.ids.length) return variants;
  const { otherAlleles, centimorgans } = variants;
  return {
    ...byName(['ids', 'symbols', 'alleles'], (column) => selectTexts(variants[column], chosen)),
    loci: selectLoci(variants.loci, chosen),
    ...(otherAlleles && { otherAlleles: selectTexts(otherAlleles, chosen) }),
    ...(centimorgans && { centimorgans: pickNumbers(centimorgans, chosen) }),
  };
}

export function variantId({ variants }: Pick<Catalog, 'variants'>, variant: number): string {
  return textAt(variants.ids, variant);
}

export function otherAlleleOf({ otherAlleles }: Variants, variant: number): string {
  return otherAlleles ? textAt(otherAlleles, variant) : '';
}

/** The bases between two loci: 0 if they overlap, and infinite across chromosomes. */
export function distanceBetween(a: Locus, b: Locus): number {
  return a.chromosome === b.chromosome ? Math.max(0, a.start - b.end, b.start - a.end) : Infinity;
}

/** Positions this close are one. Mapping programs move markers that share a place on a genetic map slightly apart. */
export function samePlace({ unit }: Pick<Catalog, 'unit'>): number {
  return unit === 'cM' ? 0.01 : 0;
}

/** The stretches in which a variant is cis to a gene: one for each of its places. */
export function cisSpansOf({ genes, cisDistance, cisSpans }: Catalog, gene: number): Locus[] {
  const loci = lociOf(genes, gene);
  if (cisSpans && !Number.isNaN(cisSpans.start[gene])) {
    return [{ ...loci[0], start: cisSpans.start[gene], end: cisSpans.end[gene] }];
  }
  return loci.map((locus) => ({ ...locus, start: locus.start - cisDistance, end: locus.end + cisDistance }));
}

function mayBeOneChromosome({ chromosomes, unshared = [] }: Catalog, a: number, b: number): boolean {
  const arePlainlyTwo =
    (isNumbered(chromosomes[a]) && isNumbered(chromosomes[b])) ||
    [a, b].every((index) => /^([IVX]+|Y|MT)$/.test(chromosomes[index]));
  return a !== b && unshared.includes(a) && unshared.includes(b) && !arePlainlyTwo;
}

export function locationOf(catalog: Catalog, variant: number, gene: number): Location {
  const isMap = catalog.unit === 'cM';
  if (isMap && !catalog.isTransByChromosome) return 'ambiguous';
  let near = false;
  let far = false;
  for (const span of cisSpansOf(catalog, gene)) {
    for (const locus of lociOf(catalog.variants, variant)) {
      if (isMap && locus.chromosome === span.chromosome) return 'ambiguous';
      if (distanceBetween(locus, span) === 0) near = true;
      else if (mayBeOneChromosome(catalog, locus.chromosome, span.chromosome)) return 'ambiguous';
      else far = true;
    }
  }
  if (near === far) return 'ambiguous';
  return near ? 'cis' : 'trans';
}

/** Whether two variants are known to share no chromosome. */
export function areApart({ variants }: Pick<Catalog, 'variants'>, a: number, b: number): boolean {
  const [ofA, ofB] = [lociOf(variants, a), lociOf(variants, b)];
  return (
    ofA.length > 0 &&
    ofB.length > 0 &&
    !ofA.some(({ chromosome }) => ofB.some((other) => other.chromosome === chromosome))
  );
}

/** A gene's symbol, or else its ID. */
export function geneName({ genes }: Catalog, gene: number): string {
  return genes.symbols[gene] || genes.ids[gene];
}

export function placesIn({ variants, chromosomes, unit }: Pick<Catalog, 'variants' | 'chromosomes' | 'unit'>): Places {
  const { ids, loci } = variants;
  const placeOf = (variant: number): number => (unit === 'bp' ? chromosomeOf(variants, variant) : -1);
  return {
    ids,
    chromosomes: codeTexts(ids.length, (variant) => chromosomes[placeOf(variant)] ?? ''),
    positions: new Float64Array(ids.length).map((_, variant) =>
      placeOf(variant) < 0 ? NaN : loci.start[loci.first[variant]],
    ),
  };
}

/** The founders' names, where each test is of their haplotypes. */
export function foundersIn({ cross }: Pick<Catalog, 'cross'>): string[] | undefined {
  return cross?.isOnMarkers ? undefined : cross?.founders;
}
