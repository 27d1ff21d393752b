import type { GenotypeClasses } from '../../numerics/genotype-classes';

export const [LOW, HIGH, MIDDLE] = [0, 1, 2];

/** Writes samples as bits, stratum by stratum, in the records that kernels/information.ts reads. */
export class StrataLayout {
  /** The words and the samples of each stratum, in turn. */
  readonly sizes: Int32Array;
  /** k·log2 k, for each count k. */
  readonly entropies: Float64Array;
  /** Of a three-state record. */
  readonly recordBytes: number;
  private readonly strata: Int32Array;
  private readonly placeInStratum: Int32Array;
  /** Where each stratum starts in a three-state record, in units of 32 bits. */
  private readonly starts: number[] = [];

  constructor(strata: Int32Array) {
    const counts: number[] = [];
    this.strata = strata;
    this.placeInStratum = strata.map((stratum) => (counts[stratum] = (counts[stratum] ?? 0) + 1) - 1);
    this.sizes = Int32Array.from(counts.flatMap((count) => [Math.ceil(count / 64), count]));
    this.entropies = Float64Array.from({ length: strata.length + 1 }, (_, k) => k && k * Math.log2(k));
    let end = 0;
    for (const count of counts) {
      this.starts.push(end);
      end += 2 + 4 * Math.ceil(count / 64);
    }
    this.recordBytes = 4 * end + 8;
  }

  /** `record` must be zeroed. */
  writeStates(states: ArrayLike<number>, record: Int32Array): void {
    const { strata, placeInStratum, starts, sizes, entropies: f } = this;
    for (let sample = 0; sample < strata.length; sample++) {
      const state = states[sample];
      // Without a branch, since a sample's state cannot be foreseen.
      const counts = 1 - (state >> 1);
      const start = starts[strata[sample]];
      const place = placeInStratum[sample];
      record[start + (state & 1)] += counts;
      record[start + 2 + 4 * (place >> 6) + 2 * (state & 1) + ((place >> 5) & 1)] |= counts << (place & 31);
    }
    let entropy = 0;
    starts.forEach((start, stratum) => {
      const [low, high, size] = [record[start], record[start + 1], sizes[2 * stratum + 1]];
      entropy += f[size] - f[low] - f[high] - f[size - low - high];
    });
    new DataView(record.buffer).setFloat64(record.byteOffset + this.recordBytes - 8, entropy, true);
  }

  /** A mask for each stratum and class. `masks` must be zeroed, with a record's room for each class. */
  writeClasses({ classOf, sizes: classSizes }: GenotypeClasses, masks: Int32Array): void {
    const widthOf = (stratum: number): number => 2 + 2 * this.sizes[2 * stratum];
    let end = 0;
    const starts = this.starts.map(
      (_, stratum) => (end += classSizes.length * widthOf(stratum)) - classSizes.length * widthOf(stratum),
    );
    classOf.forEach((index, sample) => {
      if (index < 0) return;
      const [stratum, place] = [this.strata[sample], this.placeInStratum[sample]];
      const start = starts[stratum] + index * widthOf(stratum);
      masks[start]++;
      masks[start + 2 + (place >> 5)] |= 1 << (place & 31);
    });
  }
}
