// Finds samples whose expression belongs with another's genotypes, and samples that were genotyped twice.
import { listTable, type Table } from '../../base/table';
import { counted, quoted, someOf } from '../../base/words';
import { toLog } from '../../numerics/false-discovery';
import { evenlySpaced, indices, pick } from '../../numerics/indices';
import { largestFirst } from '../../numerics/order';
import { readBlock } from '../../study/block';
import { hasPositions, type Catalog } from '../../study/genome/catalog';
import { DEFAULT_WINDOW, ScopeMap } from '../../study/genome/scope';
import type { Scope, StudySettings } from '../../study/settings';
import type { Subject } from '../../study/study';
import { strongestTests } from '../association/collect';
import { gather, type Runner } from '../runner';
import { matchTask, MOST_EQTLS, type Matches } from './match-task';

const MOST_GENES = 8000;
const MOST_VARIANTS_UNWINDOWED = 10_000;
const VARIANTS_COMPARED = 2000;
/** An eQTL is strong if its p is within this, after Bonferroni over its gene's variants. */
const STRONG = 0.01;
const FEWEST_EQTLS = 10;
/** Over ln n, which is what the best of n strangers may gain by chance. */
const CLEAR_EVIDENCE = 5;

export interface SampleCheck extends Matches {
  /** Each is a list of samples, ascending. */
  swapped: number[];
  duplicates: number[];
}

export function checkScope({ variants, genes, unit }: Catalog): Scope {
  return variants.ids.length > MOST_VARIANTS_UNWINDOWED &&
    unit === 'bp' &&
    hasPositions(variants) &&
    hasPositions(genes)
    ? DEFAULT_WINDOW / 10
    : 'all';
}

export async function checkSamples({ catalog, cohort: given }: Subject, run: Runner): Promise<SampleCheck> {
  // Any gene that follows a variant helps to tell samples apart, even if it does so through ancestry.
  const cohort = { ...given, relatedness: undefined, transform: 'rank-normal' as const };
  const scope = checkScope(catalog);
  const tests = await strongestTests(
    { catalog, cohort, shard: { genes: evenlySpaced(catalog.genes.ids.length, MOST_GENES) } },
    scope,
    run,
  );
  const scopeMap = new ScopeMap(catalog, scope);
  const strong = largestFirst(tests.logP, (a, b) => tests.gene[a] - tests.gene[b])
    .filter((row) => tests.logP[row] >= toLog(STRONG / scopeMap.variantsOf(tests.gene[row]).length))
    .subarray(0, 2 * MOST_EQTLS);
  const [matches] = await gather(run, matchTask, {
    stage: 'Matching expression with genotypes',
    shared: null,
    count: 1,
    unit: async () => ({
      block: await readBlock(cohort, pick(tests.variant, strong), pick(tests.gene, strong)),
      spread: await cohort.genotypes.read(evenlySpaced(cohort.genotypes.variants, VARIANTS_COMPARED)),
    }),
  });
  const samples = [...indices(matches.best.length)];
  const bar = matches.eqtls >= FEWEST_EQTLS ? Math.log(samples.length) + CLEAR_EVIDENCE : Infinity;
  return {
    ...matches,
    swapped: samples.filter((i) => matches.evidence[i] >= bar),
    duplicates: samples.filter((i) => matches.twin[i] >= 0),
  };
}

/** Of the swapped samples, those that trade genotypes among themselves, and so can all be re-paired. */
function closedSwaps({ swapped, best }: SampleCheck): number[] {
  return swapped.filter((start) => {
    let at = best[start];
    for (let steps = 0; at !== start && swapped.includes(at) && steps < swapped.length; steps++) at = best[at];
    return at === start;
  });
}

export function doubtedIn({ swapped, duplicates }: SampleCheck): number[] {
  return [...new Set([...swapped, ...duplicates])];
}

/** The changes of settings that would mend what was found. Each is absent if it would do nothing. */
export function remediesFor(
  check: SampleCheck,
  names: string[],
  { dropSamples, pairSamples }: StudySettings,
): { drop?: { dropSamples: string[] }; rePair?: { pairSamples: string[] } } {
  const suspects = pick(names, doubtedIn(check));
  // A pair names genotypes as the files do, so one that builds on an earlier pair has to be left to the user.
  const pairs = closedSwaps(check).map((i) => [names[i], names[check.best[i]]]);
  const isFresh = pairs.every(([own]) => !pairSamples.some((pair) => pair.startsWith(`${own}=`)));
  return {
    ...(suspects.length > 0 && { drop: { dropSamples: [...dropSamples, ...suspects] } }),
    ...(pairs.length > 0 &&
      isFresh && { rePair: { pairSamples: [...pairSamples, ...pairs.map((pair) => pair.join('='))] } }),
  };
}

export function samplesTable(
  { best, evidence, swapped, twin, eqtls }: SampleCheck,
  names: string[],
  only?: number[],
): Table {
  const isJudged = eqtls >= FEWEST_EQTLS;
  return listTable(
    'samples',
    [...largestFirst(evidence)].filter((i) => !only || only.includes(i)),
    [
      [{ name: 'sample', title: 'Sample', kind: 'text' }, (i) => names[i]],
      [
        { name: 'best_match', title: 'Best match', help: 'Whose genotypes fit its expression best.', kind: 'text' },
        (i) => (isJudged ? names[best[i]] : ''),
      ],
      [
        {
          name: 'evidence',
          title: 'Evidence',
          help: 'By how much that beats its own genotypes, as a natural log-likelihood.',
          kind: 'number',
        },
        (i) => (isJudged ? evidence[i] : NaN),
      ],
      [{ name: 'swapped', title: 'Swapped', kind: 'flag' }, (i) => swapped.includes(i)],
      [{ name: 'duplicate_of', title: 'Same genotypes as', kind: 'text' }, (i) => names[twin[i]] ?? ''],
    ],
  );
}

export function checkSummary({ eqtls, swapped, duplicates, best, twin }: SampleCheck, names: string[]): string {
  const strong = counted(eqtls, 'strong eQTL');
  const ofSwaps =
    eqtls < FEWEST_EQTLS
      ? `With ${strong}, swapped samples cannot be told: that takes ${FEWEST_EQTLS}.`
      : swapped.length === 0
        ? `At ${strong}, no sample’s expression clearly fits another’s genotypes better than its own.`
        : `At ${strong}, the expression of ${counted(swapped.length, 'sample')} fits another’s genotypes, such as ${quoted(names[swapped[0]])} with those of ${quoted(names[best[swapped[0]]])}.`;
  const ofTwins = duplicates.map((i) => `${names[i]} = ${names[twin[i]]}`);
  return duplicates.length === 0
    ? ofSwaps
    : `${ofSwaps} ${counted(duplicates.length, 'sample has', 'samples have')} the genotypes of another: ${someOf(ofTwins)}.`;
}
