import { firstIndex, indices } from '../../numerics/indices';
import { type Features, type Locus, distanceBetween } from './catalog';

/** Finds the features near a locus. */
export class LocusIndex {
  private readonly loci: Features['loci'];
  /** Loci by chromosome, then start. */
  private readonly order: Int32Array;
  private readonly featureOf: Int32Array;
  /** The furthest end so far on the chromosome, along `order`. */
  private readonly reach: Float64Array;

  constructor({ loci }: Pick<Features, 'loci'>) {
    const { chromosome, start, end, first } = loci;
    this.loci = loci;
    this.order = indices(start.length).sort((a, b) => chromosome[a] - chromosome[b] || start[a] - start[b] || a - b);
    this.featureOf = new Int32Array(start.length);
    for (let feature = 0; feature + 1 < first.length; feature++) {
      this.featureOf.fill(feature, first[feature], first[feature + 1]);
    }
    this.reach = new Float64Array(start.length);
    this.order.forEach((locus, i) => {
      const continues = i > 0 && chromosome[this.order[i - 1]] === chromosome[locus];
      this.reach[i] = continues ? Math.max(this.reach[i - 1], end[locus]) : end[locus];
    });
  }

  /** The features within `distance` of a locus, by position. One with several loci may come twice. */
  near(locus: Locus, distance: number): Int32Array {
    const found = this.lociNear(locus, distance);
    for (let i = 0; i < found.length; i++) found[i] = this.featureOf[found[i]];
    return found;
  }

  /** The closest feature on the locus's chromosome, if it has any. */
  nearest(locus: Locus): number | undefined {
    const { start, end } = this.loci;
    const distanceTo = (found: number): number =>
      distanceBetween(locus, { ...locus, start: start[found], end: end[found] });
    for (const distance of [0, 1e5, 1e7, Infinity]) {
      const [closest] = this.lociNear(locus, distance).sort((a, b) => distanceTo(a) - distanceTo(b));
      if (closest !== undefined) return this.featureOf[closest];
    }
    return undefined;
  }

  /** The stretch, widened to the next feature on each side that has one. */
  widened(stretch: Locus): Locus {
    const { order } = this;
    const { chromosome, start } = this.loci;
    const firstFrom = (test: (at: number) => boolean): number =>
      firstIndex(
        order.length,
        (i) =>
          chromosome[order[i]] > stretch.chromosome ||
          (chromosome[order[i]] === stretch.chromosome && test(start[order[i]])),
      );
    const [before, after] = [
      order[firstFrom((at) => at >= stretch.start) - 1],
      order[firstFrom((at) => at > stretch.end)],
    ];
    return {
      ...stretch,
      start: chromosome[before] === stretch.chromosome ? start[before] : stretch.start,
      end: chromosome[after] === stretch.chromosome ? start[after] : stretch.end,
    };
  }

  private lociNear(locus: Locus, distance: number): Int32Array {
    const { order, reach } = this;
    const { chromosome, start, end } = this.loci;
    const [low, high] = [locus.start - distance, locus.end + distance];
    const firstWhere = (test: (i: number) => boolean): number =>
      firstIndex(order.length, (i) => {
        const past = chromosome[order[i]] - locus.chromosome;
        return past > 0 || (past === 0 && test(i));
      });
    const [from, to] = [firstWhere((i) => reach[i] >= low), firstWhere((i) => start[order[i]] > high)];
    const found = new Int32Array(Math.max(0, to - from));
    let length = 0;
    for (let i = from; i < to; i++) if (end[order[i]] >= low) found[length++] = order[i];
    return length === found.length ? found : found.slice(0, length);
  }
}
