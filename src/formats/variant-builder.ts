import { addCounts } from '../numerics/columns';
import { unpackCalls } from '../numerics/packed-rows';
import { chromosomeName, plinkName } from './chromosomes';
import { ALLELE_COUNTS, minorFrequency } from './coding';
import { type Matrix, type Note, type Positions, addPosition, emptyPositions } from './contents';
import { tallyOf } from '../numerics/tally';
import { overlaps } from './variant-filters';
import { counted, quoted } from '../base/words';
import { MatrixBuilder } from './matrix-builder';
import type { ReadOptions } from './settings';
import { fileError } from './source';
import { copyOf } from './text/copy';

const LONGEST_ALLELE = 20;

/** Stands for the counted allele where the values are copy numbers, which have no other allele. */
export const COPY_NUMBER = 'CN';

export interface Site {
  /** '.' or empty where the file gives none. */
  id: string;
  /** Empty where there is no position. */
  chromosome: string;
  start: number;
  end: number;
  other: string;
  counted: string;
  centimorgans?: number;
}

export function shortAllele(allele: string): string {
  return allele.length > LONGEST_ALLELE
    ? `${allele.slice(0, LONGEST_ALLELE / 2)}+${allele.length - LONGEST_ALLELE / 2}`
    : allele;
}

/** VCF and PLINK 2 write '.' for an unknown allele, and PLINK 1 writes '0'. */
export function knownAllele(allele: string): string {
  return allele === '.' || allele === '0' ? '' : copyOf(shortAllele(allele));
}

/** What a builder has gathered, to be added to another. */
export interface VariantsPart
  extends Pick<Matrix, 'values'>, Pick<Positions, 'ids' | 'chromosomes' | 'starts' | 'ends'> {
  alleles: string[];
  otherAlleles: string[];
  counts: Record<'unnamed' | 'outside' | 'rare', number>;
  lastChromosome: string;
}

/** Gathers variants that come with positions and alleles, leaving out those that the filters exclude. */
export class VariantBuilder {
  /** Fill this, then call `add`. */
  readonly row: Float64Array;
  private readonly source: string;
  private readonly filters: ReadOptions;
  private readonly matrix: MatrixBuilder;
  private readonly positions;
  private readonly alleles: string[] = [];
  private readonly otherAlleles: string[] = [];
  private readonly counts = { unnamed: 0, outside: 0, rare: 0 };
  private chromosome = { asWritten: '', name: '' };

  constructor(source: string, samples: string[], filters: ReadOptions, shareRead: () => number) {
    this.source = source;
    this.filters = filters;
    this.matrix = new MatrixBuilder(source, samples, filters.region || filters.holds ? () => 1 : shareRead);
    this.row = this.matrix.row;
    this.positions = emptyPositions(source);
  }

  /** Ask this first: a variant outside the region need not be parsed. */
  wants(chromosome: string, start: number, end: number): boolean {
    this.moveTo(chromosome);
    const { region } = this.filters;
    const { name } = this.chromosome;
    if (!region || overlaps(region, name, start, end) || overlaps(region, plinkName(name), start, end)) return true;
    this.counts.outside++;
    return false;
  }

  /** With `calls`, in two bits each, `row` need not be filled. */
  add(site: Site, ploidy = 2, calls?: Uint8Array): void {
    const { minFrequency, holds } = this.filters;
    if (calls && (minFrequency > 0 || holds)) unpackCalls(calls, 0, this.row.length, this.row);
    if (minFrequency > 0 && !(minorFrequency(tallyOf(this.row), { ...ALLELE_COUNTS, most: ploidy }) >= minFrequency)) {
      this.counts.rare++;
      return;
    }
    const isNamed = site.id !== '.' && site.id !== '';
    if (!isNamed) this.counts.unnamed++;
    const allele = copyOf(shortAllele(site.counted));
    const id = copyOf(isNamed ? site.id : `${site.chromosome}:${site.start}:${shortAllele(site.other)}:${allele}`);
    this.matrix.add(id, holds?.(this.row, this.alleles.length) === false ? null : calls);
    this.place(id, allele, allele === COPY_NUMBER ? '' : knownAllele(site.other), site.start, site.end);
    if (site.centimorgans !== undefined) (this.positions.centimorgans ??= []).push(site.centimorgans);
  }

  part(): VariantsPart {
    const { positions, alleles, otherAlleles, counts, chromosome } = this;
    return {
      ...positions,
      values: this.matrix.packed(),
      alleles,
      otherAlleles,
      counts,
      lastChromosome: chromosome.asWritten,
    };
  }

  addPart({
    ids,
    values,
    alleles,
    otherAlleles,
    chromosomes,
    starts,
    ends,
    counts,
    lastChromosome,
  }: VariantsPart): void {
    this.matrix.addRows(ids, values);
    ids.forEach((id, i) => {
      this.moveTo(chromosomes[i]);
      this.place(id, alleles[i], otherAlleles[i], starts[i], ends[i]);
    });
    if (lastChromosome) this.moveTo(lastChromosome);
    addCounts(this.counts, counts);
  }

  /** `hasMap` is of the whole file: the variants that the filters leave may all be at 0 cM. */
  finish(notes: Note[], hasMap = false): Matrix {
    const { source, counts, filters } = this;
    if (!hasMap) delete this.positions.centimorgans;
    const leftOut = [
      counts.outside > 0 && `${counted(counts.outside, 'record')} outside the region`,
      counts.rare > 0 && `${counted(counts.rare, 'variant')} with an allele frequency under ${filters.minFrequency}`,
    ]
      .filter(Boolean)
      .join(' and ');
    if (leftOut && this.alleles.length === 0) {
      throw fileError(
        source,
        `no variant is left after leaving out ${leftOut}. Its last chromosome is ${quoted(this.chromosome.asWritten)}.`,
      );
    }
    if (leftOut) notes.push({ source, text: `Left out while reading: ${leftOut}.` });
    if (counts.unnamed > 0) {
      notes.push({ source, text: `${counted(counts.unnamed, 'variant')} had no ID: named by position and alleles.` });
    }
    return {
      ...this.matrix.finish(),
      alleles: this.alleles,
      otherAlleles: this.otherAlleles,
      positions: this.positions,
    };
  }

  /** Variants on one chromosome use one string for its name. */
  private moveTo(chromosome: string): void {
    if (chromosome === this.chromosome.asWritten) return;
    this.chromosome = { asWritten: copyOf(chromosome), name: chromosomeName(chromosome) };
  }

  private place(id: string, allele: string, other: string, start: number, end: number): void {
    this.alleles.push(allele);
    this.otherAlleles.push(other);
    addPosition(this.positions, id, this.chromosome.asWritten, start, end);
  }
}
