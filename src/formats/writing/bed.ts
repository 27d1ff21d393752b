import { CellWriter } from './cells';

export const BED_FILE = 'loci.bed';

/** 1-based and inclusive. */
export interface Interval {
  chromosome: string;
  start: number;
  end: number;
  name: string;
  /** The lead variant's position. */
  peak: number;
  logP: number;
}

/**
 * BED with eight columns, in order of position: 0-based and half-open. The score is −10·log10 p, up to 1,000, and the
 * thick part is the lead variant.
 */
export function bedOf(intervals: Interval[]): string {
  const writer = new CellWriter();
  const sorted = intervals.toSorted((a, b) =>
    a.chromosome === b.chromosome ? a.start - b.start : a.chromosome < b.chromosome ? -1 : 1,
  );
  for (const { chromosome, start, end, name, peak, logP } of sorted) {
    writer.text(chromosome);
    for (const position of [Math.max(0, Math.round(start) - 1), Math.round(end)]) writer.count(position);
    writer.text(name.replaceAll(/\s+/g, '_'));
    writer.count(Math.min(1000, Math.round(10 * logP)));
    writer.text('.');
    for (const position of [Math.max(0, Math.round(peak) - 1), Math.round(peak)]) writer.count(position);
    writer.endRow();
  }
  return writer.takeText();
}
