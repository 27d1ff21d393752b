import { InputError } from '../../base/input-error';
import { thousands } from '../../base/words';
import { joinColumns, sortRows, takeRows, type Columns } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { commonTo } from '../../numerics/arrays/indices';
import type { Catalog } from '../../study/genome/catalog';
import { describeScope, pairsIn, ScopeMap } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { Runner } from '../running/runner';
import { addHistogram, binsOf, largestPWithin, type Histogram } from './histogram';
import { scanTask } from './scan-task';
import { MOST_KEPT, NO_FLOOR, Strongest, type Bound } from './strongest';
import { beats, TEST_FIELDS, type Asked, type TestField } from './tests';
import { neighbours, unitReader, unitsOf } from './units';

/** q is exact up to this, or up to the user's FDR if that is higher. */
const EXACT_Q = 0.1;
/** Under chance alone a scan keeps about this many tests, to rank the strong ones among. */
const KEPT_BY_CHANCE = 50_000;
export const ALWAYS_KEPT_P = 1e-5;
const USUALLY_KEPT = 1_000_000;

export interface ScanRequest {
  byClass: boolean;
  scope: Scope;
  fdr: number;
  /** Tests at least this strong are kept, whatever their q. */
  pMax?: number;
  leastLod?: number;
  wantsBest?: boolean;
  /** Past so many tests, only the strongest are kept. */
  most?: number;
  /** Whether that goes for those that were asked for, too. */
  isStrict?: boolean;
  asked?: Asked;
}

/** The tests kept from a study or from one shard of it, with no q yet. */
export interface Collection {
  tests: Columns<TestField>;
  /** Each gene's strongest test, if that was asked for. */
  best: Columns<TestField>;
  histogram: Histogram;
  /** Pairs of a variant and a gene in the whole study's scope. A few may prove untestable. */
  planned: number;
  /** Where there were too many: tests with a −log10 p up to this were let go. */
  floor: number;
  request: Omit<ScanRequest, 'asked'>;
}

export function exactLevel({ fdr }: { fdr: number }): number {
  return Math.max(EXACT_Q, fdr);
}

/** The p up to which tests are kept before anything is known of them. */
export function firstThreshold(planned: number, { pMax = 0 }: Pick<ScanRequest, 'pMax'>): number {
  return Math.min(1, Math.max(ALWAYS_KEPT_P, KEPT_BY_CHANCE / planned, pMax));
}

export function boundOf(
  planned: number,
  { most, pMax = 0, isStrict = false, leastLod = Infinity }: Collection['request'],
): Bound {
  return {
    most: most ?? Math.min(MOST_KEPT, Math.max(USUALLY_KEPT, Math.ceil(2 * pMax * planned))),
    isStrict,
    leastLod,
  };
}

/** The p up to which a pass keeps tests. Were a weaker one within the exact level, there would be too many to keep. */
export function widestThreshold(planned: number, request: Collection['request']): number {
  const share = Math.min(1, boundOf(planned, request).most / planned);
  return Math.max(firstThreshold(planned, request), exactLevel(request) * share);
}

/** The p up to which every test must be kept, for q to be exact. It can be told only from the whole study's histogram. */
export function neededThreshold({
  histogram,
  planned,
  request,
}: Pick<Collection, 'histogram' | 'planned' | 'request'>): number {
  return Math.max(firstThreshold(planned, request), largestPWithin(binsOf(histogram), exactLevel(request)));
}

/** Each gene's strongest test; of equals, that of the first variant. */
function bestByGene(tests: Columns<TestField>): Columns<TestField> {
  const { gene, logP, variant } = tests;
  const leaders = new Map<number, number>();
  for (let row = 0; row < gene.length; row++) {
    const leader = leaders.get(gene[row]);
    if (leader === undefined || beats(logP[row], variant[row], logP[leader], variant[leader])) {
      leaders.set(gene[row], row);
    }
  }
  return takeRows(tests, [...leaders.values()]);
}

async function pass(
  study: Subject,
  request: ScanRequest,
  keptUpTo: number,
  run: Runner,
  bound: Bound = NO_FLOOR,
): Promise<Pick<Collection, 'tests' | 'best' | 'histogram' | 'floor'>> {
  const { scope, byClass, wantsBest = false } = request;
  const scopeMap = new ScopeMap(study.catalog, scope, study.shard);
  const units = unitsOf(neighbours(study.cohort, scopeMap.genesInOrder(), (gene) => scopeMap.runsOf(gene)));
  const read = unitReader(study.cohort);
  const histogram: Histogram = {};
  const strongest = new Strongest({ ...bound, logP: -Infinity }, toLog(keptUpTo));
  const best: Columns<TestField>[] = [];
  await run(scanTask, {
    stage: 'Testing each variant alone',
    shared: { byClass, leastLogP: toLog(keptUpTo), wantsBest },
    count: units.length,
    async unit(index) {
      const { items: genes, variants } = units[index];
      const asked: Asked = new Map();
      for (const gene of request.asked ? genes : []) {
        const wanted = request.asked?.get(gene);
        if (wanted) asked.set(gene, commonTo(variants, wanted));
      }
      const scopes = genes.map((gene) => scopeMap.runsOf(gene));
      return { ...(await read(variants, genes)), scopes, asked, floor: strongest.floor };
    },
    take(part, index) {
      addHistogram(histogram, part.histogram);
      strongest.add(part.tests, part.floor);
      best[index] = part.best;
    },
  });
  const tests = strongest.finish();
  return { tests, best: bestByGene(joinColumns(TEST_FIELDS, best)), histogram, floor: strongest.floor.logP };
}

/** Each gene's strongest linear test, and no other. */
export async function strongestTests(study: Subject, scope: Scope, run: Runner): Promise<Columns<TestField>> {
  return (await pass(study, { byClass: false, scope, fdr: 0, wantsBest: true }, 0, run)).best;
}

/** Every linear test in scope, by gene and then variant. */
export async function allTests(study: Subject, scope: Scope, run: Runner): Promise<Columns<TestField>> {
  const { tests } = await pass(study, { byClass: false, scope, fdr: 0 }, 1, run);
  return sortRows(
    tests,
    tests.gene.map((gene, row) => gene * study.catalog.variants.ids.length + tests.variant[row]),
  );
}

/** The pairs in the whole study's scope. Refuses a scan with none, or one that would keep too many. */
export function plannedTests(catalog: Catalog, request: Pick<ScanRequest, 'scope' | 'pMax'>): number {
  const planned = pairsIn(catalog, request.scope);
  if (planned === 0) throw new InputError(`No gene has anything to test among ${describeScope(request.scope)}.`);
  const keptUpTo = firstThreshold(planned, request);
  if (planned * keptUpTo <= MOST_KEPT) return planned;
  throw new InputError(
    `Keeping every p up to ${keptUpTo.toPrecision(2)} of ${thousands(planned)} tests would hold more than ` +
      `${thousands(MOST_KEPT)} of them. Ask for a smaller p, or test a narrower window.`,
  );
}

/** Neither a shard nor a pass can foresee the whole histogram, so this keeps the most that q could come to need. */
export async function collectTests(
  study: Subject,
  { asked, ...request }: ScanRequest,
  run: Runner,
): Promise<Collection> {
  const planned = plannedTests(study.catalog, request);
  const kept = await pass(
    study,
    { ...request, asked },
    widestThreshold(planned, request),
    run,
    boundOf(planned, request),
  );
  return { ...kept, planned, request };
}
