import { addCounts } from '../../numerics/columns';
import type { Matrix, Note } from '../contents';
import { counted, quoted } from '../../base/words';
import type { ReadOptions } from '../settings';
import { fileError, lineError } from '../source';
import type { TextFile } from '../text/lines';
import type { LoadedBytes } from '../text/loaded-bytes';
import { COPY_NUMBER, VariantBuilder, shortAllele, type VariantsPart } from '../variant-builder';
import { decode } from './bytes';
import { BadCall, CallReader, TAB } from './calls';

export const FIXED_COLUMNS = 9;
const FIELDS = ['GT', 'DS', 'CN'] as const;
type Field = (typeof FIELDS)[number];

function endOf(start: number, reference: string, alternative: string, info: string): number {
  if (!alternative.startsWith('<')) return start + reference.length - 1;
  const end = /(?:^|;)END=(\d+)/.exec(info);
  const length = alternative.startsWith('<INS') ? null : /(?:^|;)SVLEN=-?(\d+)/.exec(info);
  return end ? Number(end[1]) : start + Number(length?.[1] ?? 0);
}

export interface RecordsPart {
  variants: VariantsPart;
  counts: Record<Field | 'noField' | 'noAlternative' | 'split' | 'filtered', number>;
}

/** Turns a VCF's records into variants, one for each ALT. */
export class RecordReader {
  readonly samples: string[];
  private readonly source: string;
  private readonly fields: readonly Field[];
  private readonly variants: VariantBuilder;
  private readonly calls: CallReader;
  private readonly counts = { GT: 0, DS: 0, CN: 0, noField: 0, noAlternative: 0, split: 0, filtered: 0 };

  constructor(file: Pick<TextFile, 'name' | 'share'>, samples: string[], settings: ReadOptions) {
    this.source = file.name;
    this.samples = samples;
    this.fields = settings.vcfField === 'auto' ? FIELDS : [settings.vcfField];
    this.variants = new VariantBuilder(file.name, samples, settings, () => file.share);
    this.calls = new CallReader(this.variants.row);
  }

  /** The record is bytes[from] up to its newline at `to`. */
  read(bytes: Uint8Array, loaded: LoadedBytes, from: number, to: number, line: number): void {
    let start = from;
    let tabs = 0;
    while (tabs < FIXED_COLUMNS && start < to) if (bytes[start++] === TAB) tabs++;
    const fixed = decode(bytes.subarray(from, start)).split('\t');
    if (tabs < FIXED_COLUMNS) {
      if (fixed.join('').trim() === '') return;
      throw lineError(
        this.source,
        line,
        `the record has ${counted(tabs + 1, 'column')} and no calls. Its columns must have tabs between them; it may also be cut short.`,
      );
    }
    if (!/^\d{1,15}$/.test(fixed[1])) throw lineError(this.source, line, `${quoted(fixed[1])} is not a position.`);
    const count = this.samples.length;
    const mayBePlain =
      fixed[8] === 'GT' && this.fields[0] === 'GT' && to + 1 - start === 4 * count && !/^\.$|,/.test(fixed[4]);
    try {
      this.addVariants(fixed, bytes, start, mayBePlain ? loaded.plainCalls(start, count) : undefined);
    } catch (error) {
      throw error instanceof BadCall ? lineError(this.source, line, this.explain(error, fixed[4])) : error;
    }
  }

  part(): RecordsPart {
    return { variants: this.variants.part(), counts: this.counts };
  }

  addPart({ variants, counts }: RecordsPart): void {
    this.variants.addPart(variants);
    addCounts(this.counts, counts);
  }

  finish(notes: Note[]): Matrix {
    const { source, counts, fields } = this;
    const used = FIELDS.filter((field) => counts[field] > 0);
    if (used.length === 0 && counts.noField > 0) {
      throw fileError(source, `no record has a value in ${fields.join(' or ')}.`);
    }
    const matrix = this.variants.finish(notes);
    const texts = [
      `Genotypes are from ${used.map((field) => (used.length > 1 ? `${field} in ${counted(counts[field], 'record')}` : field)).join(', and ')}.`,
      counts.split > 0 && `${counted(counts.split, 'record')} with several ALT alleles gave a variant for each.`,
      counts.noAlternative > 0 && `Left out: ${counted(counts.noAlternative, 'record')} with no ALT allele.`,
      counts.noField > 0 && `Left out: ${counted(counts.noField, 'record')} with no value in ${fields.join(' or ')}.`,
      counts.filtered > 0 && `Kept although their FILTER is not PASS: ${counted(counts.filtered, 'record')}.`,
    ];
    for (const text of texts) if (text) notes.push({ source, text });
    return matrix;
  }

  private addVariants(
    [chromosome, position, id, reference, alternative, , filter, info, format]: string[],
    bytes: Uint8Array,
    start: number,
    plainCalls: Uint8Array | undefined,
  ): void {
    const { variants, calls, counts } = this;
    const site = {
      id,
      chromosome,
      start: Number(position),
      end: endOf(Number(position), reference, alternative, info),
      other: reference,
      counted: alternative,
    };
    if (!variants.wants(chromosome, site.start, site.end)) return;
    const isFiltered = Number(filter !== 'PASS' && filter !== '.');
    if (plainCalls) {
      counts.GT++;
      counts.filtered += isFiltered;
      variants.add(site, 2, plainCalls);
      return;
    }
    const alternatives = alternative === '.' ? [] : alternative.split(',');
    const keys = format.split(':');
    const read = (field: Field, index: number): number => {
      if (field === 'GT') calls.genotypes(bytes, start, keys.indexOf(field), index + 1, alternatives.length + 1);
      else calls.numbers(bytes, start, keys.indexOf(field), index);
      return calls.called;
    };

    const present = this.fields.filter((field) => keys.includes(field) && (field === 'CN' || alternatives.length > 0));
    // A copy-number caller may give GT only for the samples whose alleles it can tell.
    const prefersCopies =
      alternative.startsWith('<') && present[0] === 'GT' && present.includes('CN') && read('CN', 0) > read('GT', 0);
    const field = (prefersCopies ? (['CN'] as const) : present).find((candidate) => read(candidate, 0) > 0);
    if (!field) {
      counts[alternatives.length > 0 ? 'noField' : 'noAlternative']++;
      return;
    }
    counts[field]++;
    counts.filtered += isFiltered;
    if (field === 'CN' || alternatives.length === 1) {
      variants.add(field === 'CN' ? { ...site, counted: COPY_NUMBER } : site, calls.ploidy);
      return;
    }
    counts.split++;
    alternatives.forEach((allele, index) => {
      if (index > 0) read(field, index);
      variants.add({ ...site, id: id === '.' ? id : `${id}:${shortAllele(allele)}`, counted: allele }, calls.ploidy);
    });
  }

  private explain({ sample, text }: BadCall, alternative: string): string {
    const named = counted(this.samples.length, 'sample');
    if (text !== undefined) {
      return `the call of ${quoted(this.samples[sample])} is ${quoted(text)}, which cannot be read for ALT ${quoted(alternative)}. Mend it, or write "." for a missing call.`;
    }
    return sample < this.samples.length
      ? `the record has ${counted(sample, 'call')} for ${named}. The file may be cut short.`
      : `the record has more calls than the header’s ${named}.`;
  }
}
