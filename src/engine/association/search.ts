// Finds the tests that matter among all that a sweep screens: each phenotype's strongest, and those above a floor.
import { addInto, ColumnsBuilder, type Columns } from '../../numerics/matrices/columns';
import { indicesWhere, pick, positionsIn } from '../../numerics/arrays/indices';
import { HISTOGRAM_INTS, LANES } from '../../numerics/layouts/sweep';
import { NO_RUNS, runsWithin, type Runs } from '../../numerics/arrays/runs';
import type { Holding } from '../../numerics/wasm/workspace';
import { binOf, countsIn, type Histogram } from './histogram';
import { mostVectors, tilesOf, type Lane, type Sweep, type Test } from './sweep';
import { beats, lodOf, TEST_FIELDS } from './tests';
import type { Phenotype, VariantSet } from './variant-set';

/** `gene` holds the query's `id`. */
export const FOUND_FIELDS = [...TEST_FIELDS, 'isCis'] as const;
export type FoundTests = Columns<(typeof FOUND_FIELDS)[number]>;

/** One phenotype against some variants. Its cis variants and the rest are searched apart. Variants have the study's numbers. */
export interface Query {
  id: number;
  phenotype: Phenotype;
  scope: Runs;
  /** Some of the scope. */
  cis?: Runs;
  /** The −log10 p from which its strongest test is wanted. */
  bestFrom?: number;
  /** Other tests are kept from this −log10 p, or from this LOD, or if they are asked for. */
  keptFrom?: Record<'cis' | 'trans', number>;
  leastLod?: number;
  asked?: Int32Array;
}

export interface Reducers {
  /** Hears the kept tests, some at a time. */
  keep?(tests: FoundTests): void;
  /** Counts every test. */
  histogram?: Histogram;
}

const KEPT_AT_ONCE = 100_000;
const [WIDTH, VARIANT, LOG_P] = [FOUND_FIELDS.length, FOUND_FIELDS.indexOf('variant'), FOUND_FIELDS.indexOf('logP')];

type SearchLayout = Holding<typeof Int32Array, 'slots' | 'toggles' | 'asked' | 'passing'> &
  Holding<typeof Float32Array, 'maxima' | 'floors'> &
  Holding<typeof Uint32Array, 'counts'>;

/** A slot for each group of degrees of freedom, and a last one for the variants whose screen is unsure. */
function layoutFor(variants: number, slots: number, isCounting: boolean): SearchLayout {
  return {
    slots: [Int32Array, variants],
    toggles: [Int32Array, variants + 1],
    asked: [Int32Array, variants],
    passing: [Int32Array, 2 * variants],
    maxima: [Float32Array, LANES * slots],
    floors: [Float32Array, LANES * slots],
    counts: [Uint32Array, isCounting ? HISTOGRAM_INTS * slots : 0],
  };
}

type SearchSweep = Sweep<SearchLayout>;

/** Flips the bit of each lane at the edges of its runs, and gives the rows that they span. Doing it again clears them. */
function toggle(toggles: Int32Array, byLane: Runs[]): [from: number, to: number] {
  let from = toggles.length;
  let to = 0;
  for (let lane = 0; lane < byLane.length; lane++) {
    const runs = byLane[lane];
    for (let i = 0; i < runs.length; i += 2) {
      if (runs[i] === runs[i + 1]) continue;
      toggles[runs[i]] ^= 1 << lane;
      toggles[runs[i + 1]] ^= 1 << lane;
      from = Math.min(from, runs[i]);
      to = Math.max(to, runs[i + 1]);
    }
  }
  return [from, to];
}

/** Sets a lane's floors, below which no test of the screen can be kept or be the strongest. `best` is the −log10 p to beat. */
function setFloors(sweep: SearchSweep, lane: number, best: number, keptFrom: number, leastLod: number): void {
  const { groups } = sweep.encoded;
  const { maxima, floors } = sweep.extra;
  for (let slot = 0; best < Infinity && slot < groups.length; slot++) {
    best = Math.max(best, sweep.tailOf(slot, lane).logPBelow(sweep.lessMargin(maxima[slot * LANES + lane])));
  }
  for (let slot = 0; slot < groups.length; slot++) {
    const byLod = leastLod < Infinity ? Math.max(0, 1 - 10 ** ((-2 * leastLod) / groups[slot].samples)) : Infinity;
    const least = Math.min(byLod, sweep.tailOf(slot, lane).rSquaredBelow(Math.min(best, keptFrom)));
    floors[slot * LANES + lane] = least === Infinity ? least : sweep.lessMargin(least);
  }
}

function isEmpty(runs: Runs): boolean {
  for (let i = 0; i < runs.length; i += 2) if (runs[i + 1] > runs[i]) return false;
  return true;
}

/** Neighbouring queries often have the very same scope. */
function rowsOf(variants: Int32Array, scopes: Runs[]): Runs[] {
  let rows = NO_RUNS;
  return scopes.map((scope, i) => (i > 0 && scope === scopes[i - 1] ? rows : (rows = runsWithin(variants, scope))));
}

class Search {
  private readonly queries: Query[];
  private readonly reducers: Reducers;
  private readonly kept = new ColumnsBuilder(FOUND_FIELDS);
  /** The strongest test so far of query i, as a row of FOUND_FIELDS: number 2i outside cis, and 2i + 1 in it. */
  private readonly leaders: Float64Array;

  constructor(queries: Query[], reducers: Reducers) {
    [this.queries, this.reducers] = [queries, reducers];
    this.leaders = new Float64Array(2 * queries.length * WIDTH).fill(-1);
  }

  searchSet(set: VariantSet): void {
    const { queries } = this;
    const { histogram } = this.reducers;
    const { variants } = set;
    const scopes = rowsOf(
      variants,
      queries.map(({ scope }) => scope),
    );
    const present = indicesWhere(queries.length, (index) => !isEmpty(scopes[index]));
    const tiles = tilesOf(set.lanesOf(Array.from(present, (index) => queries[index].phenotype)));
    if (tiles.length === 0) return;
    const vectors = tiles.reduce((most, { lanes }) => Math.max(most, mostVectors(lanes)), 0);
    const sweep = set.open(vectors, (groups) => layoutFor(variants.length, groups + 1, histogram !== undefined));
    const { groups, groupOf, unsure } = sweep.encoded;
    const { slots } = sweep.extra;
    slots.set(groupOf);
    for (const row of unsure) if (groupOf[row] >= 0) slots[row] = groups.length;
    for (const { members, lanes } of tiles) {
      const own = pick(present, members);
      this.searchTile(sweep, variants, own, lanes, pick(scopes, own));
      if (histogram) countTile(sweep, lanes, pick(scopes, own), histogram);
      if (this.kept.count >= KEPT_AT_ONCE) this.handOver();
    }
  }

  finish(): FoundTests {
    this.handOver();
    const best = new ColumnsBuilder(FOUND_FIELDS);
    for (let at = 0; at < this.leaders.length; at += WIDTH) {
      if (this.leaders[at + VARIANT] >= 0) best.add(this.leaders.subarray(at, at + WIDTH));
    }
    return best.finish();
  }

  private handOver(): void {
    if (this.kept.count > 0) this.reducers.keep?.(this.kept.finish());
  }

  private searchTile(sweep: SearchSweep, variants: Int32Array, members: number[], lanes: Lane[], scopes: Runs[]): void {
    const { toggles, asked } = sweep.extra;
    const cis: Runs[] = [];
    for (let lane = 0; lane < members.length; lane++) {
      const query = this.queries[members[lane]];
      cis.push(query.cis ? runsWithin(variants, query.cis) : NO_RUNS);
      if (query.asked) for (const row of positionsIn(variants, query.asked)) asked[row] |= 1 << lane;
    }
    const [from, to] = toggle(toggles, scopes);
    sweep.screen(lanes, from, to);
    const [cisFrom, cisTo] = toggle(toggles, cis);
    this.searchFamily(sweep, variants, members, 0, from, to);
    toggle(toggles, scopes);
    if (cisFrom < cisTo) this.searchFamily(sweep, variants, members, 1, cisFrom, cisTo);
    toggle(toggles, cis);
    asked.fill(0, from, to);
  }

  /** Searches the tests of the last screen that `toggles` marks. */
  private searchFamily(
    sweep: SearchSweep,
    variants: Int32Array,
    members: number[],
    isCis: number,
    from: number,
    to: number,
  ): void {
    const { kernels } = sweep;
    const { slots, toggles, asked, passing, maxima, floors } = sweep.extra;
    const [rSquared, marks, bySlot] = [sweep.arrays.rSquared.byteOffset, toggles.byteOffset, slots.byteOffset];
    const { histogram } = this.reducers;
    maxima.fill(0);
    kernels.raiseMaxima(rSquared, from, to, marks, bySlot, maxima.byteOffset);
    for (let lane = 0; lane < members.length; lane++) {
      const { bestFrom = Infinity, keptFrom, leastLod = Infinity } = this.queries[members[lane]];
      const best = Math.max(bestFrom, this.leaders[(2 * members[lane] + isCis) * WIDTH + LOG_P] * (1 - 1e-8));
      setFloors(sweep, lane, best, (isCis ? keptFrom?.cis : keptFrom?.trans) ?? Infinity, leastLod);
    }
    const found = kernels.findPassing(
      rSquared,
      from,
      to,
      marks,
      bySlot,
      floors.byteOffset,
      asked.byteOffset,
      passing.byteOffset,
    );
    for (let i = 0; i < found; i++) {
      const row = passing[2 * i];
      for (let bits = passing[2 * i + 1]; bits !== 0; bits &= bits - 1) {
        const lane = 31 - Math.clz32(bits & -bits);
        const test = sweep.test(row, lane);
        if (!test) continue;
        this.take(members[lane], isCis, variants[row], test, (asked[row] >>> lane) & 1);
        if (histogram) countIfUnsure(sweep, row, lane, test, histogram);
      }
    }
  }

  private take(index: number, isCis: number, variant: number, test: Test, isAsked: number): void {
    const { leaders } = this;
    const { id, bestFrom = Infinity, keptFrom, leastLod = Infinity } = this.queries[index];
    const { samples, rSquared, logP } = test;
    const at = (2 * index + isCis) * WIDTH;
    const rival = leaders[at + VARIANT];
    const leads = rival < 0 ? logP >= bestFrom : beats(logP, variant, leaders[at + LOG_P], rival);
    const isKept =
      isAsked === 1 ||
      (keptFrom !== undefined && logP >= (isCis ? keptFrom.cis : keptFrom.trans)) ||
      (leastLod < Infinity && lodOf(rSquared, samples) >= leastLod);
    if (!leads && !isKept) return;
    const row = [variant, id, samples, test.df1, test.df2, rSquared, test.beta, logP, isAsked, isCis];
    for (let field = 0; leads && field < WIDTH; field++) leaders[at + field] = row[field];
    if (isKept) this.kept.add(row);
  }
}

/** Counts the last screen's tests. Lanes with different numbers of given directions have different degrees of freedom. */
function countTile(sweep: SearchSweep, lanes: Lane[], scopes: Runs[], histogram: Histogram): void {
  const { slots, toggles, counts } = sweep.extra;
  for (const given of new Set(lanes.map(({ vectors }) => vectors.length - 1))) {
    const own = scopes.map((runs, lane) => (lanes[lane].vectors.length - 1 === given ? runs : NO_RUNS));
    const [from, to] = toggle(toggles, own);
    counts.fill(0);
    sweep.kernels.countTests(
      sweep.arrays.rSquared.byteOffset,
      from,
      to,
      toggles.byteOffset,
      slots.byteOffset,
      counts.byteOffset,
    );
    toggle(toggles, own);
    for (const [slot, { df1, df }] of sweep.encoded.groups.entries()) {
      if (df - given > df1) addInto(countsIn(histogram, df1, df - given - df1), counts.subarray(HISTOGRAM_INTS * slot));
    }
  }
}

/** The screen leaves out of the histogram the tests that it is unsure of. */
function countIfUnsure(
  { encoded, arrays, extra }: SearchSweep,
  row: number,
  lane: number,
  test: Test,
  histogram: Histogram,
): void {
  if (extra.slots[row] < encoded.groups.length && !Number.isNaN(arrays.rSquared[LANES * row + lane])) return;
  countsIn(histogram, test.df1, Math.round(test.df2))[binOf(test.rSquared)]++;
}

/** Gives each query's strongest test in cis and outside it, where those were wanted. */
export function search(sets: VariantSet[], queries: Query[], reducers: Reducers = {}): FoundTests {
  const own = new Search(queries, reducers);
  for (const set of sets) own.searchSet(set);
  return own.finish();
}
