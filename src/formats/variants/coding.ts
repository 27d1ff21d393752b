import { readRow, type MatrixView } from '../../numerics/matrices/matrix-view';
import { tallyOf, type Tally } from '../../numerics/matrices/tally';

const VARIANTS_SAMPLED = 5000;

/** How a matrix writes its genotypes. */
export interface Coding {
  least: number;
  most: number;
  isWhole: boolean;
  /** Set for polyploids. */
  ploidy?: number;
}

export const ALLELE_COUNTS: Coding = { least: 0, most: 2, isWhole: true };

/** From evenly spaced variants. */
export function codingOf(view: MatrixView, ploidy?: number): Coding {
  const coding = { least: Infinity, most: -Infinity, isWhole: true, ...(ploidy && { ploidy }) };
  const step = Math.ceil(view.rows.length / VARIANTS_SAMPLED);
  for (let row = 0; row < view.rows.length; row += step) {
    for (const value of readRow(view, row)) {
      if (Number.isNaN(value)) continue;
      coding.least = Math.min(coding.least, value);
      coding.most = Math.max(coding.most, value);
      coding.isWhole &&= Number.isInteger(value);
    }
  }
  return coding;
}

export function describeCoding({ least, most, isWhole, ploidy }: Coding): string {
  if (ploidy) return `${isWhole ? 'calls' : 'dosages'} from ${least} to ${most}, at a ploidy of ${ploidy}`;
  if (!isWhole) return `dosages from ${least} to ${most}`;
  if (most - least > 2) return `whole numbers from ${least} to ${most}, as copy numbers are`;
  return `calls coded ${Array.from({ length: most - least + 1 }, (_, i) => least + i).join(' / ')}`;
}

/** The value that stands for no copy of the effect allele, and the copies that a sample can have. */
function scaleOf({ least, most, ploidy }: Coding): Record<'zero' | 'copies', number> {
  if (ploidy) return { zero: least < 0 ? -ploidy / 2 : 0, copies: ploidy };
  const span = most - least;
  return span <= 2 && Number.isInteger(least)
    ? { zero: least, copies: Math.max(1, Math.ceil(span)) }
    : { zero: 0, copies: 2 };
}

/** Of the effect allele. NaN where a variant's values run past the study's ploidy. */
export function alleleFrequency(tally: Tally, coding: Coding): number {
  const { zero, copies } = scaleOf(coding);
  return tally.least < zero || tally.most > zero + copies ? NaN : (tally.mean - zero) / copies;
}

/**
 * The frequency of the rarer allele. Where a variant's values run past the ploidy, as copy numbers
 * do, each sample outside the commonest class is taken to carry one other allele.
 */
export function minorFrequency(tally: Tally, coding: Coding): number {
  const frequency = alleleFrequency(tally, coding);
  if (Number.isNaN(frequency)) return tally.carriers / (2 * tally.called);
  // To twelve decimals, so that a frequency on the threshold passes whichever allele is counted.
  return Math.round(1e12 * Math.min(frequency, 1 - frequency)) / 1e12;
}

/** The copies of the effect allele and of both, and the samples with a minor allele. NaN where the values run past the ploidy. */
export function alleleCounts(
  genotypes: Float64Array,
  coding: Coding,
): Record<'effect' | 'total' | 'minorCarriers' | 'minorFrequency', number> {
  const [tally, { zero, copies }] = [tallyOf(genotypes), scaleOf(coding)];
  const [frequency, total] = [alleleFrequency(tally, coding), copies * tally.called];
  if (Number.isNaN(frequency)) return { effect: NaN, total: NaN, minorCarriers: NaN, minorFrequency: NaN };
  const withoutMinor = frequency > 0.5 ? zero + copies : zero;
  const minorCarriers = genotypes.reduce((count, call) => count + Number(Math.abs(call - withoutMinor) >= 0.5), 0);
  return { effect: Math.round(frequency * total), total, minorCarriers, minorFrequency: minorFrequency(tally, coding) };
}
