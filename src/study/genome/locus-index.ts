import { remembered } from '../../base/remembered';
import { firstIndex, sameIndices } from '../../numerics/indices';
import { roomFor, type Numbers } from '../../numerics/numbers';
import { distanceBetween, isOneEach, type Features, type Loci, type Locus } from './catalog';

/** The numbers below `count`, by chromosome and then start. Files are mostly in that order within each chromosome. */
export function byPlace(
  count: number,
  chromosomeOf: (i: number) => number,
  startOf: (i: number) => number,
): Int32Array {
  // From chromosome −1, for what has no place.
  const sizes: (number | undefined)[] = [];
  for (let i = 0; i < count; i++) sizes[chromosomeOf(i) + 1] = (sizes[chromosomeOf(i) + 1] ?? 0) + 1;
  let total = 0;
  const next = Array.from(sizes, (size = 0) => (total += size) - size);
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) order[next[chromosomeOf(i) + 1]++] = i;
  for (let chromosome = 1; chromosome < next.length; chromosome++) {
    const own = order.subarray(next[chromosome - 1], next[chromosome]);
    if (own.some((i, at) => at > 0 && startOf(i) < startOf(own[at - 1]))) {
      own.sort((a, b) => startOf(a) - startOf(b) || a - b);
    }
  }
  return order;
}

/** A whole genome's take a second to make, so they are made once. */
const arraysOf = remembered((loci: Loci): { order: Int32Array; featureOf: Int32Array; reach: Numbers } => {
  const { chromosome, start, end, first } = loci;
  const sorted = byPlace(
    start.length,
    (i) => chromosome[i],
    (i) => start[i],
  );
  const featureOf = isOneEach(loci) ? first.subarray(0, -1) : new Int32Array(start.length);
  for (let feature = 0; !isOneEach(loci) && feature + 1 < first.length; feature++) {
    featureOf.fill(feature, first[feature], first[feature + 1]);
  }
  const order = sameIndices(sorted, featureOf) ? featureOf : sorted;
  const reach = roomFor(start.length, [end]);
  order.forEach((locus, i) => {
    const continues = i > 0 && chromosome[order[i - 1]] === chromosome[locus];
    reach[i] = continues ? Math.max(reach[i - 1], end[locus]) : end[locus];
  });
  return { order, featureOf, reach };
});

/** Finds the features near a locus. */
export class LocusIndex {
  private readonly loci: Loci;
  /** Loci by chromosome, then start. */
  private readonly order: Int32Array;
  private readonly featureOf: Int32Array;
  /** The furthest end so far on the chromosome, along `order`. */
  private readonly reach: Numbers;

  constructor({ loci }: Pick<Features, 'loci'>) {
    this.loci = loci;
    ({ order: this.order, featureOf: this.featureOf, reach: this.reach } = arraysOf(loci));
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
