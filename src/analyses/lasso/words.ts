// The findings in words, for the command, the screen and the report alike.
import { counted, percent, thousands } from '../../base/words';
import { nearbyCaveat } from '../../engine/epistasis/pairs';
import { byLocusPair, pairAt } from '../../engine/epistasis/select';
import { locusText } from '../../engine/reporting/columns';
import type { PairWords } from '../../engine/reporting/gene-findings';
import { pick, union } from '../../numerics/arrays/indices';
import { geneName, variantId, type Catalog } from '../../study/genome/catalog';
import type { Groups } from './groups';
import { leastEffect, redundancyAt, redundantPairs, type Redundancy } from './redundancy';
import { RELATION_MEANINGS, RELATIONS, TESTED } from './relation';
import type { LassoResult } from './run';
import { choosePairs, kindAt, relationsOf } from './select';
import type { PairCutoffs } from './settings';

const MOST_GENES_NAMED = 8;

export type RedundancyCounts = Record<
  'redundantPairs' | 'partialPairs' | 'genesWithRedundancy' | 'largerSets' | 'nearbyRedundantPairs',
  number
>;

/** All but the last are of distant pairs. `largerSets` have three or more loci. */
export function countRedundancy(
  catalog: Catalog,
  result: LassoResult,
  fdr: number,
  real?: LassoResult,
): RedundancyCounts {
  const { redundancy } = result;
  const { rows, distant, setOf } = redundantPairs(result, catalog, fdr, real);
  const whole = distant.filter((row) => redundancy && redundancyAt(redundancy, row) === 'redundant').length;
  return {
    redundantPairs: whole,
    partialPairs: distant.length - whole,
    genesWithRedundancy: new Set(pick(redundancy?.tests.gene ?? [], distant)).size,
    largerSets: [...new Set(Array.from(distant, (row) => setOf.get(row)))].filter(
      (set) => set && set.variants.length > 2,
    ).length,
    nearbyRedundantPairs: rows.length - distant.length,
  };
}

function redundancyText({ redundantPairs: whole, partialPairs, genesWithRedundancy: genes }: RedundancyCounts): string {
  return `${thousands(whole)} redundant and ${counted(partialPairs, 'partly redundant pair')}, in ${counted(genes, 'gene')}`;
}

export function redundancyHeadline({ redundancy }: LassoResult, counts: RedundancyCounts): string {
  if (!redundancy) return 'Redundancy was not tested in this result';
  return counts.genesWithRedundancy > 0 ? redundancyText(counts) : 'No two distant loci are shown to be redundant';
}

function powerText(redundancy: Redundancy, fdr: number): string {
  const least = leastEffect(redundancy, fdr);
  return least === Infinity
    ? 'This study has too few samples to show redundancy reliably, however large the effect.'
    : `With these samples, redundancy is found four times in five from a joint effect of about ${least.toFixed(1)} SD of the noise, if half the samples carry each variant. Rarer variants need more.`;
}

/** The sentences that follow the headline: the leading pair of loci, or else what could have been found. */
export function redundancyNotes(catalog: Catalog, result: LassoResult, fdr: number): string[] {
  const { redundancy } = result;
  if (!redundancy) return [];
  const { a, b, gene } = redundancy.tests;
  const { largerSets, nearbyRedundantPairs: nearby } = countRedundancy(catalog, result, fdr);
  const leading = byLocusPair(redundantPairs(result, catalog, fdr).distant, redundancy, catalog).at(0);
  const named = (rows: number[]): string =>
    rows
      .slice(0, MOST_GENES_NAMED)
      .map((row) => geneName(catalog, gene[row]))
      .join(', ') + (rows.length > MOST_GENES_NAMED ? ' and more' : '');
  return [
    leading
      ? `${leading.length > 1 ? 'The pair of loci with the most genes' : 'The strongest pair'} is ${locusText(catalog, pick(a, leading))} with ${locusText(catalog, pick(b, leading))}, for ${named(leading)}.`
      : powerText(redundancy, fdr),
    largerSets > 0 && `${counted(largerSets, 'set has', 'sets have')} three or more loci that are redundant in pairs.`,
    nearby > 0 &&
      `${counted(nearby, 'pair')} of nearby or unplaced loci may be redundant too, or may tag a single untyped variant, and ${nearby === 1 ? 'is' : 'are'} counted apart.`,
  ].filter((note) => note !== false);
}

/** For a row of the tests. */
export function redundantWords(catalog: Catalog, redundancy: Redundancy, row: number): PairWords {
  const { tests } = redundancy;
  const kind = redundancyAt(redundancy, row);
  const alone = (end: 'a' | 'b', share: number): string =>
    `${variantId(catalog, tests[end][row])} alone gives ${share >= 1 ? 'all' : percent(share)}`;
  const shares = Number.isNaN(tests.shareA[row] + tests.shareB[row])
    ? ''
    : `${alone('a', tests.shareA[row])} of the joint effect, and ${alone('b', tests.shareB[row])}.`;
  const meaning = kind === 'redundant' ? 'Either is enough.' : 'Together they give less than their sum.';
  return {
    kind,
    verdict: kind === 'redundant' ? 'are redundant' : 'are partly redundant',
    about: [meaning, shares, nearbyCaveat(catalog, tests, row)].filter(Boolean).join(' '),
    given: pairAt(redundancy, row).given.map((variant) => variantId(catalog, variant)),
  };
}

const VERDICTS = {
  redundant: 'are redundant',
  partial: 'are partly redundant',
  additive: 'both act',
  flanking: 'may flank one cause',
  proxy: 'are a variant and its proxy',
  interchangeable: 'are interchangeable',
};

/** For a row of the pairs. */
export function pairWords(catalog: Catalog, result: LassoResult, fdr: number, row: number): PairWords {
  const { a, b, relation: tested } = result.pairs;
  const [kind, relation] = [kindAt(result, row), RELATIONS.at(relationsOf(result, catalog, fdr)[row])];
  if (!relation || Number.isNaN(tested[row])) return { kind, verdict: `are ${kind}`, about: '' };
  const [first, second] = (tested[row] === TESTED.proxyOfB ? [b, a] : [a, b]).map((end) =>
    variantId(catalog, end[row]),
  );
  const about =
    relation === 'proxy' ? `${first} explains ${second}, which adds nothing to it.` : RELATION_MEANINGS[relation];
  return { kind, verdict: VERDICTS[relation], about };
}

/** The significant pairs of the paper's rule, and their groups. */
export function pairsText(result: LassoResult, cutoffs: PairCutoffs, groups: Groups, real?: LassoResult): string {
  const genes = union([groups.best.subarray(0, groups.significant).map((row) => result.pairs.gene[row])]).length;
  return `${counted(choosePairs(result, cutoffs, real).supported.length, 'significant pair')} in ${counted(groups.significant, 'group')} and ${counted(genes, 'gene')}`;
}

export function genesWithModel({ genes }: LassoResult): number {
  return genes.lambda.filter((lambda) => !Number.isNaN(lambda)).length;
}

/** Why the paper's rule gives no significant pair at these cutoffs. */
export function whyNoPair(result: LassoResult, cutoffs: PairCutoffs): string {
  const { candidates } = choosePairs(result, cutoffs);
  if (result.eGenes && result.genes.gene.length < result.eGenes.genes.gene.length && candidates.length === 0) {
    return `Only an eGene can have a significant pair, and among the ${counted(result.genes.gene.length, 'gene')} fitted no two variants trade their weights.`;
  }
  if (genesWithModel(result) === 0) {
    return 'No gene has a model: for each, no set of variants predicts expression better than its mean does.';
  }
  if (candidates.length === 0) {
    return `${counted(genesWithModel(result), 'gene has', 'genes have')} a model, but no two variants trade their weights strongly enough to pass these cutoffs.`;
  }
  return (
    `${counted(candidates.length, 'pair passes', 'pairs pass')} the paper’s rule, and none is significant. For that, one of its variants must make the gene an eGene, ` +
    `and the other must be an eQTL too (q ≤ ${cutoffs.fdr}). Weights trade in pure noise as well, so the rule alone is not a test.`
  );
}
