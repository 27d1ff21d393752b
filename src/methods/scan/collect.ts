import { type Columns, joinColumns } from '../../numerics/columns';
import { toLog } from '../../numerics/false-discovery';
import { chunks, union } from '../../numerics/indices';
import { sampleCount, sliceCohort } from '../../study/cohort';
import { InputError } from '../../study/input-error';
import type { Study } from '../../study/prepare';
import { ScopeMap, describeScope } from '../../study/scope';
import type { Scope } from '../../study/settings';
import { thousands } from '../../study/words';
import type { Runner } from '../runner';
import { type Census, addCensus, censusBins, largestPWithin } from './census';
import { CHAIN_LENGTH, TEST_FIELDS, type TestField, scanTask } from './task';

/** q is exact up to this, or up to the user's FDR if that is higher. */
const EXACT_Q = 0.1;
/** Under chance alone a scan keeps about this many tests, to rank the strong ones among. */
const KEPT_BY_CHANCE = 50_000;
export const ALWAYS_KEPT_P = 1e-5;
const MOST_KEPT = 20_000_000;
const CALLS_IN_A_UNIT = 1 << 20;

export interface ScanRequest {
  byClass: boolean;
  scope: Scope;
  fdr: number;
  /** Tests at least this strong are kept, whatever their q. */
  pMax?: number;
  leastLod?: number;
  /** For each gene, the variants whose tests are wanted however weak. */
  asked?: Map<number, number[]>;
}

/** The tests kept so far, with no q yet. */
export interface Collection {
  tests: Columns<TestField>;
  census: Census;
  /** Pairs of a variant and a gene in scope. A few may prove untestable. */
  planned: number;
  /** Every test with a p up to this is among `tests`. */
  keptUpTo: number;
}

export function exactLevel(fdr: number): number {
  return Math.max(EXACT_Q, fdr);
}

/** The p up to which tests are kept before anything is known of them. */
export function firstThreshold(planned: number, { pMax = 0 }: Pick<ScanRequest, 'pMax'>): number {
  return Math.min(1, Math.max(ALWAYS_KEPT_P, KEPT_BY_CHANCE / planned, pMax));
}

interface Plan {
  units: { genes: Int32Array; variants: Int32Array }[];
  scopeMap: ScopeMap;
  planned: number;
}

function plan({ catalog, cohort }: Study, scope: Scope): Plan {
  const scopeMap = new ScopeMap(catalog, scope);
  const variantsInAUnit = CHAIN_LENGTH * Math.ceil(CALLS_IN_A_UNIT / sampleCount(cohort) / CHAIN_LENGTH);
  const units: Plan['units'] = [];
  let planned = 0;
  for (const genes of scopeMap.geneBlocks(typeof scope === 'number' ? 64 : 512)) {
    const scopes = Array.from(genes, (gene) => scopeMap.variantsOf(gene));
    for (const variants of scopes) planned += variants.length;
    for (const variants of chunks(union(scopes), variantsInAUnit)) units.push({ genes, variants });
  }
  // Units with the same variants go together, since a thread keeps its last program.
  return { units: units.sort((a, b) => a.variants[0] - b.variants[0]), scopeMap, planned };
}

async function pass(
  study: Study,
  request: ScanRequest,
  { units, scopeMap, planned }: Plan,
  keptUpTo: number,
  run: Runner,
): Promise<Collection> {
  if (planned * keptUpTo > MOST_KEPT) {
    throw new InputError(
      `Keeping every p up to ${keptUpTo.toPrecision(2)} of ${thousands(planned)} tests would hold more than ` +
        `${thousands(MOST_KEPT)} of them. Ask for a smaller p or FDR, narrow the scope, or adjust for what inflates the tests.`,
    );
  }
  const census: Census = {};
  const parts: Columns<TestField>[] = [];
  await run(scanTask, {
    stage: 'Testing each variant alone',
    shared: { byClass: request.byClass, leastLogP: toLog(keptUpTo), leastLod: request.leastLod ?? Infinity },
    count: units.length,
    unit(index) {
      const { genes, variants } = units[index];
      return {
        genes: genes.slice(),
        variants: variants.slice(),
        cohort: sliceCohort(study.cohort, variants, genes),
        scopes: request.scope === 'all' ? null : Array.from(genes, (gene) => scopeMap.variantsOf(gene)),
        asked: Array.from(genes, (gene) => request.asked?.get(gene) ?? []),
      };
    },
    take(part) {
      addCensus(census, part.census);
      if (part.tests.gene.length > 0) parts.push(part.tests);
    },
  });
  return { tests: joinColumns(TEST_FIELDS, parts), census, planned, keptUpTo };
}

/** Scans once, and again if the census shows that weaker tests than those kept could bear on q. */
export async function collectTests(study: Study, request: ScanRequest, run: Runner): Promise<Collection> {
  const planned = plan(study, request.scope);
  if (planned.planned === 0)
    throw new InputError(`No gene has anything to test among ${describeScope(request.scope)}.`);
  const first = await pass(study, request, planned, firstThreshold(planned.planned, request), run);
  const needed = largestPWithin(censusBins(first.census), exactLevel(request.fdr));
  return needed <= first.keptUpTo ? first : pass(study, request, planned, needed, run);
}
