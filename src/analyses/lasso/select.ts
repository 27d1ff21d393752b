// Cutoffs choose among the pairs of a finished run. Nothing here refits.
import { group } from 'd3';
import { remembered } from '../../base/remembered';
import { locusNamer, significanceAt } from '../../engine/egenes/thresholds';
import { kindOf, PAIR_KINDS, type PairKind } from '../../engine/ld/pair-kinds';
import { countAtLeast, bhThreshold, toLog } from '../../numerics/statistics/false-discovery';
import { union } from '../../numerics/arrays/indices';
import { byName, rowsOfGene } from '../../numerics/matrices/columns';
import type { Catalog } from '../../study/genome/catalog';
import { redundancyAt, redundantPairs } from './redundancy';
import { RELATIONS, TESTED, TESTED_RELATIONS, type Relation } from './relation';
import type { LassoResult } from './run';
import { LOOSEST_C1, LOOSEST_C2, type PairCutoffs } from './settings';

export interface PairCounts {
  candidates: number;
  supported: number;
}

export interface ChosenPairs {
  /** Rows of the result's pairs. */
  candidates: Int32Array;
  supported: Int32Array;
}

export function kindAt({ pairs }: LassoResult, row: number): PairKind {
  return kindOf(pairs.genotypeR[row], pairs.apart[row] === 1);
}

/** 1 for each pair of `result` that is significant. A shuffled control is held to the thresholds of the `real` run. */
export const significantPairs = remembered(
  (result: LassoResult, fdr: number, real: LassoResult = result): Uint8Array => {
    const { gene, logQ, logP, logGeneP, isCis } = result.pairs;
    const { marginal } = real;
    const significance = significanceAt(result.eGenes, fdr, real === result ? null : real.eGenes);
    const [weaker, least] =
      real !== result && marginal
        ? [
            logP,
            bhThreshold(
              fdr,
              marginal.steps.found[countAtLeast(marginal.steps.logQ, toLog(fdr)) - 1] ?? 0,
              marginal.tests,
            ),
          ]
        : [logQ, toLog(fdr)];
    return new Uint8Array(gene.length).map((_, row) =>
      Number(weaker[row] >= least && significance.passes(gene[row], logGeneP[row], isCis[row])),
    );
  },
);

export const choosePairs = remembered(
  (result: LassoResult, { c1, c2, fdr, maxGenotypeR }: PairCutoffs, real?: LassoResult): ChosenPairs => {
    const { weightR, shareA, shareB, genotypeR } = result.pairs;
    const isSignificant = significantPairs(result, fdr, real);
    const [candidates, supported] = [new Int32Array(weightR.length), new Int32Array(weightR.length)];
    let [passing, significant] = [0, 0];
    for (let row = 0; row < weightR.length; row++) {
      if (weightR[row] > c1 || shareA[row] <= c2 || shareB[row] <= c2 || Math.abs(genotypeR[row]) > maxGenotypeR) {
        continue;
      }
      candidates[passing++] = row;
      if (isSignificant[row]) supported[significant++] = row;
    }
    return { candidates: candidates.subarray(0, passing), supported: supported.subarray(0, significant) };
  },
);

/** For each significant pair: the number of its gene's locus, counted over the whole study. */
export const lociOfPairs = remembered(
  (result: LassoResult, catalog: Catalog, fdr: number, real?: LassoResult): Int32Array => {
    const { gene, a } = result.pairs;
    const isSignificant = significantPairs(result, fdr, real);
    const locusOf = locusNamer(catalog, result.eGenes, significanceAt(result.eGenes, fdr, real?.eGenes));
    const numbers = new Map<string, number>();
    return new Int32Array(gene.length).map((_, row) => {
      if (!isSignificant[row]) return -1;
      const name = locusOf(a[row], gene[row]);
      return numbers.get(name) ?? numbers.set(name, numbers.size).size - 1;
    });
  },
);

/** The genes and loci of the significant pairs. */
export function pairReach(
  catalog: Catalog,
  result: LassoResult,
  cutoffs: PairCutoffs,
  real?: LassoResult,
): Record<'genes' | 'loci', number> {
  const { supported } = choosePairs(result, cutoffs, real);
  const loci = lociOfPairs(result, catalog, cutoffs.fdr, real);
  return {
    genes: union([supported.map((row) => result.pairs.gene[row])]).length,
    loci: union([supported.map((row) => loci[row])]).length,
  };
}

export function countByKind(result: LassoResult, rows: Int32Array): Record<PairKind, number> {
  return byName(PAIR_KINDS, (kind) => rows.filter((row) => kindAt(result, row) === kind).length);
}

/** For each pair, an index into RELATIONS. Two variants that both act are redundant if they tag two loci that are. */
export const relationsOf = remembered((result: LassoResult, catalog: Catalog, fdr: number): Int8Array => {
  const { pairs, redundancy } = result;
  const relations = Int8Array.from(pairs.relation, (tested) => RELATIONS.indexOf(TESTED_RELATIONS[tested]));
  if (!redundancy) return relations;
  const { tests, tags } = redundancy;
  const testsOf = group(redundantPairs(result, catalog, fdr).rows, (test) => tests.gene[test]);
  pairs.relation.forEach((tested, row) => {
    const own = tested === TESTED.additive && testsOf.get(pairs.gene[row]);
    if (!own) return;
    const tagged = (variant: number, lead: number): boolean =>
      rowsOfGene(tags, pairs.gene[row]).some((tag) => tags.variant[tag] === variant && tags.lead[tag] === lead);
    const [a, b] = [pairs.a[row], pairs.b[row]];
    const test = own.find(
      (i) => (tagged(a, tests.a[i]) && tagged(b, tests.b[i])) || (tagged(a, tests.b[i]) && tagged(b, tests.a[i])),
    );
    if (test !== undefined) relations[row] = RELATIONS.indexOf(redundancyAt(redundancy, test));
  });
  return relations;
});

export function countByRelation(relations: Int8Array, rows: Int32Array): Record<Relation, number> {
  const counts = new Int32Array(RELATIONS.length);
  for (let i = 0; i < rows.length; i++) counts[relations[rows[i]]]++;
  return byName(RELATIONS, (relation) => counts[RELATIONS.indexOf(relation)]);
}

/** The pairs at each hundredth of c1 or c2, with the other cutoffs held (the paper's figure 5). */
export function cutoffCurve(
  result: LassoResult,
  cutoffs: PairCutoffs,
  varied: 'c1' | 'c2',
  real?: LassoResult,
): (PairCounts & { cutoff: number })[] {
  const { weightR, shareA, shareB, genotypeR } = result.pairs;
  const { c1, c2, maxGenotypeR } = cutoffs;
  const isSignificant = significantPairs(result, cutoffs.fdr, real);
  // Step k stands for c1 = −k/100 or c2 = k/100. A pair is counted at the strictest step it passes.
  const candidates = new Int32Array(101);
  const supported = new Int32Array(101);
  for (let row = 0; row < weightR.length; row++) {
    const share = shareA[row] < shareB[row] ? shareA[row] : shareB[row];
    if ((varied === 'c1' ? share <= c2 : weightR[row] > c1) || Math.abs(genotypeR[row]) > maxGenotypeR) continue;
    const step = varied === 'c1' ? Math.floor(-100 * weightR[row] + 1e-11) : Math.ceil(100 * share - 1e-11) - 1;
    candidates[step]++;
    if (isSignificant[row]) supported[step]++;
  }
  const curve: (PairCounts & { cutoff: number })[] = [];
  const loosest = Math.round(100 * (varied === 'c1' ? -LOOSEST_C1 : LOOSEST_C2));
  for (let step = 100, total = { candidates: 0, supported: 0 }; step >= loosest; step--) {
    total = { candidates: total.candidates + candidates[step], supported: total.supported + supported[step] };
    curve.push({ ...total, cutoff: (varied === 'c1' ? -step : step) / 100 });
  }
  return curve;
}
