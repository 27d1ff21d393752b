// The samples' part of a VCF record, read as bytes: a large file has a billion calls, so these loops allocate nothing.
import { EXACT_DIGITS, POWERS_OF_TEN } from '../table/numbers';
import { NEWLINE, decode } from './bytes';

export const TAB = 9;
const COMMA = 44;
const DOT = 46;
const SLASH = 47;
const ZERO = 48;
const COLON = 58;
const BAR = 124;
/** A fault in the calls, at a sample. With no text, the record has too few or too many. */
export class BadCall extends Error {
  readonly sample: number;
  readonly text: string | undefined;

  constructor(sample: number, text?: string) {
    super('A call could not be read.');
    this.sample = sample;
    this.text = text;
  }
}

function endsField(byte: number): boolean {
  return byte === TAB || byte === COLON || byte === NEWLINE;
}

function fieldText(bytes: Uint8Array, from: number): string {
  let to = from;
  while (!endsField(bytes[to])) to++;
  return decode(bytes.subarray(from, to));
}

/** Reads one FORMAT field of every sample into `out`. The bytes must end with a newline. */
export class CallReader {
  /** Of the last record read: the samples with a value, and the most alleles in one call. */
  called = 0;
  ploidy = 2;
  private readonly out: Float64Array;

  constructor(out: Float64Array) {
    this.out = out;
  }

  /** Counts the copies of one allele, of `alleles` in all, in GT. A call with an unknown allele is missing. */
  genotypes(bytes: Uint8Array, start: number, field: number, allele: number, alleles: number): void {
    const { out } = this;
    const singleDigits = Math.min(alleles, 10);
    let at = start;
    let missing = 0;
    let ploidy = 0;
    for (let sample = 0; sample < out.length; sample++) {
      const first = bytes[at] - ZERO;
      const second = bytes[at + 2] - ZERO;
      const between = bytes[at + 1];
      // Nearly every call is like "0|1" and a tab.
      if (
        field === 0 &&
        bytes[at + 3] === TAB &&
        first >>> 0 < singleDigits &&
        second >>> 0 < singleDigits &&
        (between === BAR || between === SLASH)
      ) {
        out[sample] = Number(first === allele) + Number(second === allele);
        ploidy ||= 2;
        at += 4;
        continue;
      }
      const from = (at = this.seek(bytes, at, field, sample));
      let copies = 0;
      let seen = 0;
      // VCF 4.4 may put a phasing mark before the first allele.
      if (bytes[at] === BAR || bytes[at] === SLASH) at++;
      while (!endsField(bytes[at])) {
        let index = bytes[at] === DOT ? NaN : bytes[at] - ZERO;
        if (index < 0 || index > 9) throw new BadCall(sample, fieldText(bytes, from));
        for (at++; (bytes[at] - ZERO) >>> 0 < 10; at++) index = 10 * index + bytes[at] - ZERO;
        if (index >= alleles) throw new BadCall(sample, fieldText(bytes, from));
        copies += Number.isNaN(index) ? NaN : Number(index === allele);
        seen++;
        if ((bytes[at] === BAR || bytes[at] === SLASH) && !endsField(bytes[at + 1])) at++;
        else if (!endsField(bytes[at])) throw new BadCall(sample, fieldText(bytes, from));
      }
      out[sample] = seen > 0 ? copies : NaN;
      if (Number.isNaN(out[sample])) missing++;
      else ploidy = Math.max(ploidy, seen);
      at = this.nextSample(bytes, at);
    }
    this.finish(bytes, at, missing);
    this.ploidy = ploidy;
  }

  /** Reads value number `item` of a numeric field, such as DS, which has one for each ALT. */
  numbers(bytes: Uint8Array, start: number, field: number, item: number): void {
    const { out } = this;
    let at = start;
    let missing = 0;
    for (let sample = 0; sample < out.length; sample++) {
      at = this.seek(bytes, at, field, sample);
      for (let skipped = 0; skipped < item && !endsField(bytes[at]); at++) if (bytes[at] === COMMA) skipped++;
      const from = at;
      let whole = 0;
      let point = -1;
      for (let byte = bytes[at]; (byte - ZERO) >>> 0 < 10 || (byte === DOT && point < 0); byte = bytes[++at]) {
        if (byte === DOT) point = at;
        else whole = 10 * whole + byte - ZERO;
      }
      const digits = at - from - Number(point >= 0);
      if (digits > EXACT_DIGITS || (!endsField(bytes[at]) && bytes[at] !== COMMA)) {
        const text = fieldText(bytes, from).split(',')[0];
        out[sample] = text.trim() === '' ? Infinity : Number(text);
        if (!Number.isFinite(out[sample]) && !/^nan?$/i.test(text)) throw new BadCall(sample, text);
      } else {
        out[sample] = digits === 0 ? NaN : point < 0 ? whole : whole / POWERS_OF_TEN[at - point - 1];
      }
      // Callers write −1 for a dosage or copy number that they could not give.
      if (!(out[sample] >= 0)) {
        out[sample] = NaN;
        missing++;
      }
      at = this.nextSample(bytes, at);
    }
    this.finish(bytes, at, missing);
    this.ploidy = 2;
  }

  /** The start of a sample's field, or the sample's end if its trailing fields were dropped. */
  private seek(bytes: Uint8Array, start: number, field: number, sample: number): number {
    if (bytes[start - 1] === NEWLINE) throw new BadCall(sample);
    let at = start;
    for (let passed = 0; passed < field && bytes[at] !== TAB && bytes[at] !== NEWLINE; at++) {
      if (bytes[at] === COLON) passed++;
    }
    return at;
  }

  private nextSample(bytes: Uint8Array, start: number): number {
    let at = start;
    while (bytes[at] !== TAB && bytes[at] !== NEWLINE) at++;
    return at + 1;
  }

  private finish(bytes: Uint8Array, end: number, missing: number): void {
    let at = end - 1;
    while (bytes[at] === TAB) at++;
    if (bytes[at] !== NEWLINE) throw new BadCall(this.out.length);
    this.called = this.out.length - missing;
  }
}
