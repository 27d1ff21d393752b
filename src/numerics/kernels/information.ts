// Mutual information between a gene's three states and a partition of the samples, given their strata.
// With f(k) = k·log2 k over the counts, n·I(x; y | z) = Σf(x,y,z) + Σf(z) − Σf(x,z) − Σf(y,z).
import { COUNTS_BYTES, PAIR_BYTES, STRATUM_INTS, StratumAt, WORD_BYTES } from '../layouts/mrmr';
import { get, getInt } from './vectors';

const STRATUM_BYTES = 4 * STRATUM_INTS;

/** The size of each stratum. */
let strata: usize = 0;
let strataCount: i32 = 0;
/** f(0), f(1), … f(n). */
let table: usize = 0;

export function setStrata(address: usize, count: i32, entropies: usize): void {
  strata = address;
  strataCount = count;
  table = entropies;
}

function common(a: u64, b: u64): i32 {
  return i32(popcnt(a & b));
}

/** n·I between two three-state records that cover every sample. Four counts fix each 3 × 3 table. */
export function sharedWithStates(gene: usize, other: usize): f64 {
  const f = table;
  let total: f64 = 0;
  for (
    let stratum = strata, last = stratum + usize(strataCount * STRATUM_BYTES);
    stratum < last;
    stratum += STRATUM_BYTES
  ) {
    const low = load<i32>(gene);
    const high = load<i32>(gene, 4);
    const otherLow = load<i32>(other);
    const otherHigh = load<i32>(other, 4);
    gene += COUNTS_BYTES;
    other += COUNTS_BYTES;
    let ll = 0;
    let lh = 0;
    let hl = 0;
    let hh = 0;
    const end = gene + usize(getInt(stratum, StratumAt.words) * PAIR_BYTES);
    do {
      const a = load<u64>(gene);
      const b = load<u64>(gene, WORD_BYTES);
      const c = load<u64>(other);
      const d = load<u64>(other, WORD_BYTES);
      ll += common(a, c);
      lh += common(a, d);
      hl += common(b, c);
      hh += common(b, d);
      gene += PAIR_BYTES;
      other += PAIR_BYTES;
    } while (gene < end);
    const size = load<i32>(stratum, 4 * StratumAt.samples);
    const ml = otherLow - ll - hl;
    const mh = otherHigh - lh - hh;
    total +=
      get(f, ll) +
      get(f, lh) +
      get(f, low - ll - lh) +
      (get(f, hl) + get(f, hh) + get(f, high - hl - hh)) +
      (get(f, ml) + get(f, mh) + get(f, size - low - high - ml - mh) - get(f, size));
  }
  return total + load<f64>(gene) + load<f64>(other);
}

/** n·I between a gene and the masks of any number of classes, over the samples that are in one. */
export function sharedWithClasses(gene: usize, masks: usize, classes: i32): f64 {
  const f = table;
  let total: f64 = 0;
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const end = gene + COUNTS_BYTES + usize(getInt(strata, STRATUM_INTS * stratum + StratumAt.words) * PAIR_BYTES);
    let called = 0;
    let allLow = 0;
    let allHigh = 0;
    for (let index = 0; index < classes; index++) {
      const size = load<i32>(masks);
      masks += COUNTS_BYTES;
      let low = 0;
      let high = 0;
      for (let word = gene + COUNTS_BYTES; word < end; word += PAIR_BYTES, masks += WORD_BYTES) {
        const mask = load<u64>(masks);
        low += common(mask, load<u64>(word));
        high += common(mask, load<u64>(word, WORD_BYTES));
      }
      total += get(f, low) + get(f, high) + (get(f, size - low - high) - get(f, size));
      called += size;
      allLow += low;
      allHigh += high;
    }
    total -= get(f, allLow) + get(f, allHigh) + (get(f, called - allLow - allHigh) - get(f, called));
    gene = end;
  }
  return total;
}
