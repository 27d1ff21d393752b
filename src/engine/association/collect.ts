import { InputError } from '../../base/input-error';
import { thousands } from '../../base/words';
import { joinColumns, sortRows, takeRows, type Columns } from '../../numerics/columns';
import { toLog } from '../../numerics/false-discovery';
import { union } from '../../numerics/indices';
import { readBlock } from '../../study/block';
import type { Catalog } from '../../study/genome/catalog';
import { describeScope, ScopeMap } from '../../study/genome/scope';
import { modelFor } from '../../study/relatedness/relatedness';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import type { Runner } from '../runner';
import { variantUnits } from '../variant-units';
import { addCensus, censusBins, largestPWithin, type Census } from './census';
import { TEST_FIELDS, type Asked, type TestField } from './task';
import { scanTaskFor } from './task-for';

/** q is exact up to this, or up to the user's FDR if that is higher. */
const EXACT_Q = 0.1;
/** Under chance alone a scan keeps about this many tests, to rank the strong ones among. */
const KEPT_BY_CHANCE = 50_000;
export const ALWAYS_KEPT_P = 1e-5;
const MOST_KEPT = 20_000_000;
export interface ScanRequest {
  byClass: boolean;
  scope: Scope;
  fdr: number;
  /** Tests at least this strong are kept, whatever their q. */
  pMax?: number;
  leastLod?: number;
  wantsBest?: boolean;
  asked?: Asked;
}

/** The tests kept from a study or from one shard of it, with no q yet. */
export interface Collection {
  tests: Columns<TestField>;
  /** Each gene's strongest test, if that was asked for. */
  best: Columns<TestField>;
  census: Census;
  /** Pairs of a variant and a gene in the whole study's scope. A few may prove untestable. */
  planned: number;
  /** Every test with a p up to this is among `tests`. */
  keptUpTo: number;
  request: Omit<ScanRequest, 'asked'>;
}

export function exactLevel({ fdr }: { fdr: number }): number {
  return Math.max(EXACT_Q, fdr);
}

/** The p up to which tests are kept before anything is known of them. */
export function firstThreshold(planned: number, { pMax = 0 }: Pick<ScanRequest, 'pMax'>): number {
  return Math.min(1, Math.max(ALWAYS_KEPT_P, KEPT_BY_CHANCE / planned, pMax));
}

/** The p up to which every test must be kept, for q to be exact. It can be told only from the whole study's census. */
export function neededThreshold({ census, planned, request }: Omit<Collection, 'tests' | 'best'>): number {
  const needed = Math.max(firstThreshold(planned, request), largestPWithin(censusBins(census), exactLevel(request)));
  return affordable(planned, needed);
}

function affordable(planned: number, keptUpTo: number): number {
  if (planned * keptUpTo <= MOST_KEPT) return keptUpTo;
  throw new InputError(
    `Keeping every p up to ${keptUpTo.toPrecision(2)} of ${thousands(planned)} tests would hold more than ` +
      `${thousands(MOST_KEPT)} of them. Ask for a smaller p or FDR, narrow the scope, or adjust for what inflates the tests.`,
  );
}

function unitsOf({ cohort }: Subject, scopeMap: ScopeMap, scope: Scope): { genes: Int32Array; variants: Int32Array }[] {
  const units = scopeMap.geneBlocks(typeof scope === 'number' ? 64 : 512).flatMap((genes) => {
    const inScope = scope === 'all' ? scopeMap.variants : union(Array.from(genes, (gene) => scopeMap.variantsOf(gene)));
    return variantUnits(cohort, inScope).map((variants) => ({ genes, variants }));
  });
  // Units with the same variants go together, since a thread keeps its last program. No two windows' are the same.
  return typeof scope === 'number' ? units : units.sort((a, b) => a.variants[0] - b.variants[0]);
}

/** Each gene's strongest test; of equals, that of the first variant. */
function bestByGene(tests: Columns<TestField>): Columns<TestField> {
  const { gene, logP, variant } = tests;
  const leaders = new Map<number, number>();
  for (let row = 0; row < gene.length; row++) {
    const leader = leaders.get(gene[row]);
    if (leader === undefined || (logP[row] - logP[leader] || variant[leader] - variant[row]) > 0) {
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
): Promise<Pick<Collection, 'tests' | 'best' | 'census'>> {
  const { scope, byClass, leastLod = Infinity, wantsBest = false } = request;
  const scopeMap = new ScopeMap(study.catalog, scope, study.shard);
  const units = unitsOf(study, scopeMap, scope);
  let last: { genes: Int32Array; scopes: Int32Array[] } | undefined;
  const scopesOf = (genes: Int32Array): Int32Array[] => {
    if (last?.genes !== genes) last = { genes, scopes: Array.from(genes, (gene) => scopeMap.variantsOf(gene)) };
    return last.scopes;
  };
  const census: Census = {};
  const tests: Columns<TestField>[] = [];
  const best: Columns<TestField>[] = [];
  await run(scanTaskFor(study.cohort), {
    stage: 'Testing each variant alone',
    shared: { byClass, leastLogP: toLog(keptUpTo), leastLod, wantsBest },
    count: units.length,
    async unit(index) {
      const { genes, variants } = units[index];
      const asked: Asked = new Map();
      for (const gene of request.asked ? genes : []) {
        const wanted = request.asked?.get(gene);
        if (wanted) asked.set(gene, wanted);
      }
      return {
        genes: genes.slice(),
        variants: variants.slice(),
        block: await readBlock(study.cohort, variants, genes),
        scopes: scope === 'all' ? null : scopesOf(genes),
        asked,
        mixed: modelFor(study.cohort.relatedness, variants),
      };
    },
    take(part) {
      addCensus(census, part.census);
      if (part.tests.gene.length > 0) tests.push(part.tests);
      if (wantsBest) best.push(part.best);
    },
  });
  return { tests: joinColumns(TEST_FIELDS, tests), best: bestByGene(joinColumns(TEST_FIELDS, best)), census };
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
  const planned = new ScopeMap(catalog, request.scope).countPairs();
  if (planned === 0) throw new InputError(`No gene has anything to test among ${describeScope(request.scope)}.`);
  affordable(planned, firstThreshold(planned, request));
  return planned;
}

/** Scans once, and again if the census shows that weaker tests than those kept could bear on q. */
export async function collectTests(
  study: Subject,
  { asked, ...request }: ScanRequest,
  run: Runner,
): Promise<Collection> {
  const planned = plannedTests(study.catalog, request);
  const keep = async (upTo: number): Promise<Collection> => ({
    ...(await pass(study, { ...request, asked }, upTo, run)),
    planned,
    keptUpTo: upTo,
    request,
  });
  const first = firstThreshold(planned, request);
  // A shard cannot see the whole census, so it keeps the most that a whole run could come to need.
  if (study.shard) return keep(Math.max(first, Math.min(exactLevel(request), MOST_KEPT / planned)));
  const collection = await keep(first);
  const needed = neededThreshold(collection);
  return needed > first ? keep(needed) : collection;
}
