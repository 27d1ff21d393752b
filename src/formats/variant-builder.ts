import { addCounts } from '../numerics/columns';
import { unpackCalls } from '../numerics/packed-rows';
import { ALLELE_COUNTS, minorFrequency } from './coding';
import { type Matrix, type Note, type Positions, addPosition, emptyPositions } from './contents';
import { tallyOf } from '../numerics/tally';
import { counted } from '../base/words';
import { MatrixBuilder } from './matrix-builder';
import type { ReadOptions } from './settings';
import { mayBeBackground, mayLieInRegion, type People } from './sieve';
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

/** `*` stands for a deletion that has its own record, and the others for any allele not listed. */
export function isRealAllele(allele: string): boolean {
  return allele !== '*' && allele !== '<*>' && allele !== '<NON_REF>';
}

/** A site's variant for each real one of its other alleles. `index` is that allele's place among them. */
export function variantsAt(site: Omit<Site, 'counted'>, alternatives: string[]): { site: Site; index: number }[] {
  const isSplit = alternatives.filter(isRealAllele).length > 1 && site.id !== '.' && site.id !== '';
  return alternatives.flatMap((allele, index) =>
    isRealAllele(allele)
      ? [{ site: { ...site, id: isSplit ? `${site.id}:${shortAllele(allele)}` : site.id, counted: allele }, index }]
      : [],
  );
}

function idOf({ id, chromosome, start, other, counted: allele }: Site): string {
  return id !== '.' && id !== '' ? id : `${chromosome}:${start}:${shortAllele(other)}:${shortAllele(allele)}`;
}

/** What a builder has gathered, to be added to another. */
export interface VariantsPart
  extends Pick<Matrix, 'values'>, Pick<Positions, 'ids' | 'chromosomes' | 'starts' | 'ends'> {
  alleles: string[];
  otherAlleles: string[];
  counts: Record<'unnamed' | 'outside' | 'rare' | 'spanning', number>;
}

/** Gathers variants that come with positions and alleles, leaving out those that the sieve lets go. */
export class VariantBuilder {
  /** Fill this, then call `add`. */
  readonly row: Float64Array;
  private readonly source: string;
  private readonly people: People;
  private readonly options: ReadOptions;
  private readonly matrix: MatrixBuilder;
  private readonly positions;
  private readonly alleles: string[] = [];
  private readonly otherAlleles: string[] = [];
  private readonly counts = { unnamed: 0, outside: 0, rare: 0, spanning: 0 };
  /** Where variants are sieved by frequency. */
  private readonly analysed: { columns: Int32Array; calls: Float64Array; most: number } | undefined;
  private seen = 0;
  /** Variants on one chromosome use one string for its name. */
  private chromosome = '';

  constructor(source: string, people: People, options: ReadOptions, shareRead: () => number) {
    const { sieve, holds } = options;
    this.source = source;
    this.people = people;
    this.options = options;
    // A sieve keeps more of a file's start than of the rest.
    this.matrix = new MatrixBuilder(source, people.samples, sieve || holds ? () => 1 : shareRead);
    this.row = this.matrix.row;
    this.positions = emptyPositions(source);
    const columns = sieve?.minFrequency ? sieve.analysed(people) : undefined;
    this.analysed = columns && { columns, calls: new Float64Array(columns.length), most: 1 };
  }

  /** Ask this first, once for each variant: one that is not wanted need not be parsed. */
  wants(site: Site): boolean {
    const { sieve } = this.options;
    if (!isRealAllele(site.counted) || site.other === '*') {
      this.counts.spanning++;
      return false;
    }
    this.seen++;
    if (!sieve || this.isBackground(site) || mayLieInRegion(sieve, site.chromosome, site.start, site.end)) return true;
    this.counts.outside++;
    return false;
  }

  /** With `calls`, in two bits each, `row` need not be filled. */
  add(site: Site, calls?: Uint8Array): void {
    const { holds } = this.options;
    if (calls && (this.analysed || holds)) unpackCalls(calls, 0, this.row.length, this.row);
    if (this.isRare() && !this.isBackground(site)) {
      this.counts.rare++;
      return;
    }
    const id = copyOf(idOf(site));
    if (id !== site.id) this.counts.unnamed++;
    const allele = copyOf(shortAllele(site.counted));
    this.matrix.add(id, holds?.(this.row, this.alleles.length) === false ? null : calls);
    this.place(
      id,
      site.chromosome,
      allele,
      allele === COPY_NUMBER ? '' : knownAllele(site.other),
      site.start,
      site.end,
    );
    if (site.centimorgans !== undefined) (this.positions.centimorgans ??= []).push(site.centimorgans);
  }

  part(): VariantsPart {
    const { positions, alleles, otherAlleles, counts } = this;
    return { ...positions, values: this.matrix.packed(), alleles, otherAlleles, counts };
  }

  addPart({ ids, values, alleles, otherAlleles, chromosomes, starts, ends, counts }: VariantsPart): void {
    this.matrix.addRows(ids, values);
    ids.forEach((id, i) => this.place(id, chromosomes[i], alleles[i], otherAlleles[i], starts[i], ends[i]));
    addCounts(this.counts, counts);
  }

  finish(notes: Note[]): Matrix {
    const { source, counts, positions } = this;
    // Without a genetic map, PLINK puts every variant at 0 cM.
    if (!positions.centimorgans?.some(Boolean)) delete positions.centimorgans;
    const leftOut = [
      counts.outside > 0 && `${counted(counts.outside, 'variant')} outside the region`,
      counts.rare > 0 &&
        `${counted(counts.rare, 'variant')} with an allele frequency under ${this.options.sieve?.minFrequency}`,
    ].filter(Boolean);
    const texts = [
      leftOut.length > 0 && `Left out while reading: ${leftOut.join(' and ')}.`,
      counts.spanning > 0 &&
        `Left out: ${counted(counts.spanning, 'variant')} of the allele *, which marks a deletion that has its own record.`,
      counts.unnamed > 0 && `${counted(counts.unnamed, 'variant')} had no ID: named by position and alleles.`,
    ];
    for (const text of texts) if (text) notes.push({ source, text });
    const { alleles, otherAlleles } = this;
    return {
      ...this.matrix.finish(),
      ...this.people,
      alleles,
      otherAlleles,
      positions,
      isComplete: leftOut.length === 0,
    };
  }

  private isBackground(site: Site): boolean {
    return mayBeBackground(idOf(site), this.seen, this.row.length);
  }

  private isRare(): boolean {
    const { analysed, row } = this;
    if (!analysed) return false;
    const { columns, calls } = analysed;
    for (let i = 0; i < columns.length; i++) calls[i] = row[columns[i]];
    const tally = tallyOf(calls);
    if (tally.most > 1) analysed.most = 2;
    return minorFrequency(tally, { ...ALLELE_COUNTS, most: analysed.most }) < (this.options.sieve?.minFrequency ?? 0);
  }

  private place(id: string, chromosome: string, allele: string, other: string, start: number, end: number): void {
    if (chromosome !== this.chromosome) this.chromosome = copyOf(chromosome);
    this.alleles.push(allele);
    this.otherAlleles.push(other);
    addPosition(this.positions, id, this.chromosome, start, end);
  }
}
