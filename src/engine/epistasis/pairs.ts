import { byName, columnsFromRows, type Columns } from '../../numerics/matrices/columns';
import { benjaminiHochberg } from '../../numerics/statistics/false-discovery';
import { chunks, indices, pick } from '../../numerics/arrays/indices';
import { correlationOf, readBlock } from '../../study/block';
import { areApart, distanceBetween, firstLocus, type Catalog } from '../../study/genome/catalog';
import { WHOLE_GENOME } from '../../study/relatedness/relatedness';
import type { GenePlan } from '../egenes/plan';
import { kindOf } from '../ld/pair-kinds';
import { gather, type Runner } from '../running/runner';
import { scaleDoubtOf } from './doubt';
import { INTERACTION_FIELDS, interactionTask } from './task';

const PAIRS_IN_A_UNIT = 64;

/** Two variants to test on a gene, given its other loci. */
export interface AskedPair {
  gene: number;
  a: number;
  b: number;
  given: number[];
}

/** Each two of a gene's leads that are unlinked. */
export async function unlinkedPairs(plan: GenePlan, gene: number, leads: number[]): Promise<AskedPair[]> {
  const variants = [...new Set(leads)].sort((a, b) => a - b);
  if (variants.length < 2) return [];
  const genotypes = await Promise.all(variants.map((variant) => plan.givenGenotypes(gene, variant)));
  return variants.flatMap((a, i) =>
    variants.flatMap((b, j) =>
      j > i && kindOf(correlationOf(genotypes[i], genotypes[j]), areApart(plan.subject.catalog, a, b)) === 'unlinked'
        ? [{ gene, a, b, given: variants.filter((other) => other !== a && other !== b) }]
        : [],
    ),
  );
}

export const PAIR_TEST_FIELDS = ['gene', 'a', 'b', ...INTERACTION_FIELDS] as const;
export type PairTests = Columns<(typeof PAIR_TEST_FIELDS)[number]>;

/** Leaves out the pairs that the samples cannot test. `carried` names further numbers of a pair, to keep beside its test. */
export async function testPairs<Carried extends string = never>(
  plan: GenePlan,
  pairs: (AskedPair & Record<Carried, number>)[],
  run: Runner,
  carried: Carried[] = [],
): Promise<PairTests & Columns<Carried>> {
  const { cohort } = plan.subject;
  const groups = chunks(indices(pairs.length), PAIRS_IN_A_UNIT).map((group) => pick(pairs, group));
  const parts = await gather(run, interactionTask, {
    stage: 'Testing pairs of loci',
    shared: scaleDoubtOf(cohort),
    count: groups.length,
    unit: async (index) => ({
      block: await readBlock(
        cohort,
        [],
        groups[index].map(({ gene }) => gene),
      ),
      pairs: await Promise.all(
        groups[index].map(async ({ gene, a, b, given }) => {
          const sites = await Promise.all([a, b, ...given].map((variant) => plan.givenGenotypes(gene, variant)));
          const all = sites.map(({ dosages }) => dosages);
          return {
            pair: all.slice(0, 2),
            others: all.slice(2),
            isOnX: [a, b].some((variant) => cohort.sexLinked?.variants[variant]),
          };
        }),
      ),
      mixed: cohort.relatedness?.models?.[WHOLE_GENOME],
    }),
  });
  const rows = parts.flat().flatMap((test, i) => (test ? [{ ...pairs[i], ...test }] : []));
  return {
    ...columnsFromRows(PAIR_TEST_FIELDS, rows),
    ...byName(carried, (name) => Float64Array.from(rows, (row) => row[name])),
  };
}

export const NEARBY_MEANING =
  'Two loci within the cis distance of each other may both be tags of one variant that was not typed, which looks just like an interaction. So may two with no position.';

/** Not known to be further apart than the cis distance. */
export function areNearby(catalog: Catalog, a: number, b: number): boolean {
  const [first, second] = [a, b].map((variant) => firstLocus(catalog.variants, variant));
  if (!first || !second) return true;
  return catalog.unit === 'cM'
    ? first.chromosome === second.chromosome
    : distanceBetween(first, second) <= catalog.cisDistance;
}

/** Empty for a row whose two variants are distant. */
export function nearbyCaveat(catalog: Catalog, { a, b }: Columns<'a' | 'b'>, row: number): string {
  return areNearby(catalog, a[row], b[row]) ? NEARBY_MEANING : '';
}

/** Benjamini–Hochberg over these rows, the nearby pairs apart from the distant. Other rows get 0. */
export function logQByDistance(
  catalog: Catalog,
  { a, b, logP }: Columns<'a' | 'b' | 'logP'>,
  rows: Int32Array,
): Float64Array {
  const logQ = new Float64Array(logP.length);
  for (const isNearby of [false, true]) {
    const family = rows.filter((row) => areNearby(catalog, a[row], b[row]) === isNearby);
    benjaminiHochberg(Float64Array.from(family, (row) => logP[row])).forEach((value, i) => (logQ[family[i]] = value));
  }
  return logQ;
}

/** The same variant, or two that are placed and nearby. */
export function areOneLocus(catalog: Catalog, a: number, b: number): boolean {
  return a === b || ([a, b].every((variant) => firstLocus(catalog.variants, variant)) && areNearby(catalog, a, b));
}

/** The other of two leads, if the variant is at the locus of one. */
export function partnerAtLocus(catalog: Catalog, variant: number, a: number, b: number): number | undefined {
  return areOneLocus(catalog, variant, a) ? b : areOneLocus(catalog, variant, b) ? a : undefined;
}

/** Gathers the items that are between the same two loci. Lists, and each list's items, keep the order in which they came. */
export function gatherByLoci<Item>(
  catalog: Catalog,
  items: Iterable<Item>,
  endsOf: (item: Item) => number[],
): Item[][] {
  const lists: Item[][] = [];
  for (const item of items) {
    const ends = endsOf(item);
    const list = lists.find(([first]) => endsOf(first).every((end, i) => areOneLocus(catalog, end, ends[i])));
    if (list) list.push(item);
    else lists.push([item]);
  }
  return lists;
}
