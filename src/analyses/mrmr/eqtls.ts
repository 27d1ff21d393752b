// Cutoffs choose among the genes of a finished run. Nothing here ranks again.
import { remembered } from '../../base/remembered';
import { genesAndLoci, locusNamer, significanceAt } from '../../engine/egenes/thresholds';
import { firstIndex, indices, indicesWhere, positionIn } from '../../numerics/arrays/indices';
import { byName } from '../../numerics/matrices/columns';
import { welchTest, type WelchTest } from '../../numerics/statistics/welch';
import { locationOf, type Catalog, type Location } from '../../study/genome/catalog';
import type { MrmrResult } from './run';
import type { EqtlCutoffs } from './settings';
import { SHAPES, type Shape } from './shape';

/** By row of the steps: 0, or the test by which the gene is significant at that variant. */
export const BY = { mean: 1, variance: 2 };

/** If both tests pass, the stronger counts. A shuffled control is held to the thresholds of the `real` run. */
export const significantSteps = remembered((result: MrmrResult, fdr: number, real?: MrmrResult): Uint8Array => {
  const { gene, logGeneP, isCis, logVarianceP, isVarianceCis } = result.steps;
  const { variance } = result;
  const ofMeans = significanceAt(result.eGenes, fdr, real?.eGenes);
  const ofVariances = variance && significanceAt(variance, fdr, real?.variance);
  const isApart = (row: number): boolean => variance?.countedApart?.[positionIn(variance.genes.gene, gene[row])] === 1;
  return new Uint8Array(gene.length).map((_, row) => {
    const byMean = ofMeans.passes(gene[row], logGeneP[row], isCis[row]);
    const byVariance = ofVariances?.passes(gene[row], logVarianceP[row], isVarianceCis[row]) && !isApart(row);
    return byVariance && !(byMean && logGeneP[row] >= logVarianceP[row]) ? BY.variance : byMean ? BY.mean : 0;
  });
});

/** Only a significant gene has one, and none has in a result from an earlier release. */
export function shapeAt(result: MrmrResult, fdr: number, row: number): Shape | undefined {
  const test = significantSteps(result, fdr)[row];
  return test === BY.variance ? 'variance' : test === BY.mean ? SHAPES[result.steps.meanShape[row]] : undefined;
}

export function strengthAt({ steps }: MrmrResult, row: number): number {
  return Math.max(steps.logGeneP[row] || 0, steps.logVarianceP[row] || 0);
}

/** Rows of the result's steps. */
export interface ChosenEqtls {
  /** Those that pass the paper's rule, and those of them that are significant. */
  candidates: Int32Array;
  supported: Int32Array;
  /** Every ranked gene that is significant, whatever its variant's accuracy. */
  significant: Int32Array;
}

export const chooseEqtls = remembered(
  (result: MrmrResult, { accuracy, fdr }: EqtlCutoffs, real?: MrmrResult): ChosenEqtls => {
    const { peak } = result.steps;
    const tests = significantSteps(result, fdr, real);
    const candidates = indicesWhere(peak.length, (row) => peak[row] >= accuracy);
    return {
      candidates,
      supported: candidates.filter((row) => tests[row] > 0),
      significant: indicesWhere(tests.length, (row) => tests[row] > 0),
    };
  },
);

/** Makes a function that names the locus of a step, by the leads of the test that it passes. */
function locusOfSteps(catalog: Catalog, result: MrmrResult, fdr: number, real?: MrmrResult): (row: number) => string {
  const { steps } = result;
  const tests = significantSteps(result, fdr, real);
  const [ofMean, ofVariance] = (['eGenes', 'variance'] as const).map((name) =>
    locusNamer(catalog, result[name], significanceAt(result[name], fdr, real?.[name])),
  );
  return (row) => (tests[row] === BY.variance ? ofVariance : ofMean)(steps.variant[row], steps.gene[row]);
}

/** One row for each gene and locus among the significant steps: its strongest variant. The strongest come first. */
export const responsesOf = remembered(
  (result: MrmrResult, catalog: Catalog, fdr: number, real?: MrmrResult): Int32Array => {
    const [tests, locusOf] = [significantSteps(result, fdr, real), locusOfSteps(catalog, result, fdr, real)];
    const seen = new Set<string>();
    return indicesWhere(tests.length, (row) => tests[row] > 0)
      .sort((a, b) => strengthAt(result, b) - strengthAt(result, a) || a - b)
      .filter((row) => !seen.has(locusOf(row)) && seen.add(locusOf(row)));
  },
);

export function countByShape(result: MrmrResult, fdr: number, rows: Int32Array): Record<Shape, number> {
  return byName(SHAPES, (shape) => rows.filter((row) => shapeAt(result, fdr, row) === shape).length);
}

/** How far a step raises the accuracy above its best with the genes before it, or above guessing the commonest genotype. */
export function gainAt({ steps, variants }: MrmrResult, row: number): number {
  let before = variants.baseline[positionIn(variants.variant, steps.variant[row])];
  for (let earlier = row - steps.rank[row] + 1; earlier < row; earlier++) {
    before = Math.max(before, steps.accuracy[earlier]);
  }
  return Math.max(0, Math.round(1e9 * (steps.accuracy[row] - before)) / 1e9);
}

/** The genes and loci of the significant eQTLs that pass the paper's rule. */
export function eqtlReach(
  catalog: Catalog,
  result: MrmrResult,
  cutoffs: EqtlCutoffs,
  real?: MrmrResult,
): Record<'genes' | 'loci', number> {
  const locusOf = locusNamer(catalog, result.eGenes, significanceAt(result.eGenes, cutoffs.fdr, real?.eGenes));
  return genesAndLoci(locusOf, result.steps, chooseEqtls(result, cutoffs, real).supported);
}

/** The rows of one variant's steps. */
export function stepsOf({ steps }: MrmrResult, variant: number): Int32Array {
  const [first, end] = [variant, variant + 1].map((bound) =>
    firstIndex(steps.variant.length, (row) => steps.variant[row] >= bound),
  );
  return indices(end - first, first);
}

export function variantsAmong({ steps }: MrmrResult, rows: Int32Array): Set<number> {
  return new Set(rows.map((row) => steps.variant[row]));
}

export interface CisAgainstTrans {
  scores: Record<Location, number[]>;
  /** One-sided, for cis scores above trans. Undefined with fewer than two of either. */
  test: WelchTest | undefined;
}

/** Linked variants repeat each other's genes, so each locus of a gene counts once, by its most relevant variant. */
export function cisAgainstTrans(
  catalog: Catalog,
  { steps, eGenes }: MrmrResult,
  rows: Int32Array,
  fdr: number,
): CisAgainstTrans {
  const locusOf = locusNamer(catalog, eGenes, significanceAt(eGenes, fdr));
  const leads = new Map<string, number>();
  for (const row of rows) {
    const key = locusOf(steps.variant[row], steps.gene[row]);
    if (!(steps.relevance[leads.get(key) ?? -1] >= steps.relevance[row])) leads.set(key, row);
  }
  const scores: CisAgainstTrans['scores'] = { cis: [], trans: [], ambiguous: [] };
  for (const row of leads.values()) {
    scores[locationOf(catalog, steps.variant[row], steps.gene[row])].push(steps.score[row]);
  }
  return { scores, test: welchTest(scores.cis, scores.trans) };
}
