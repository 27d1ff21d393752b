import { testsIn } from '../../engine/association/census';
import { collectTests, type Collection } from '../../engine/association/collect';
import { askedTests, askFor, settle } from '../../engine/association/settle';
import {
  finishEGenes,
  joinStrong,
  logGenePIn,
  workEGenes,
  type EGenes,
  type EGenesPart,
} from '../../engine/egenes/egenes';
import { GenePlan } from '../../engine/egenes/plan';
import { FITTING, geneUnits } from '../../engine/gene-units';
import type { Runner } from '../../engine/runner';
import { joinColumns, takeRows, type Columns } from '../../numerics/columns';
import { toLog } from '../../numerics/false-discovery';
import { firstIndex, indices, indicesWhere } from '../../numerics/indices';
import { areApart, type Catalog } from '../../study/genome/catalog';
import { jointScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { addHistograms, emptyHistograms, type LassoHistograms } from './histograms';
import type { LassoSettings } from './settings';
import { GENE_FIELDS, lassoTask, PAIR_FIELDS, type GeneField, type GeneFits, type PairField } from './task';

/** p and q are the weaker variant's, and `logGeneP` the stronger's. `apart` is 1 for two chromosomes. */
export const SUPPORT_FIELDS = ['logQ', 'logP', 'logGeneP', 'apart'] as const;

export interface LassoResult {
  scope: Scope;
  /** Every pair that passes the loosest cutoffs, the best supported first. */
  pairs: Columns<PairField | (typeof SUPPORT_FIELDS)[number]>;
  /** Every gene with a variant in scope. */
  genes: Columns<GeneField>;
  histograms: LassoHistograms;
  eGenes: EGenes | null;
  /** How many single tests reach each q, and how many were made in all: they give the p at which the control is counted. */
  marginal: { steps: Columns<'logQ' | 'found'>; tests: number } | null;
}

export interface LassoPart extends GeneFits {
  marginal: Collection;
  eGenes: EGenesPart;
}

/** Finds alternative eQTLs (Wang, Xu and Shi, 2014). q is exact up to `fdr`, and at least up to 0.1. */
export async function workLasso(
  study: Subject,
  settings: LassoSettings & { fdr: number },
  run: Runner,
): Promise<LassoPart> {
  const scope = jointScope(study.catalog, settings.scope);
  const histograms = emptyHistograms();
  const pairParts: Columns<PairField>[] = [];
  const geneParts: Columns<GeneField>[] = [];
  await run(lassoTask, {
    stage: FITTING,
    shared: settings,
    ...geneUnits(study, scope),
    take(part) {
      addHistograms(histograms, part.histograms);
      pairParts.push(part.pairs);
      geneParts.push(part.genes);
    },
  });
  const pairs = joinColumns(PAIR_FIELDS, pairParts);
  const request = { byClass: false, scope, fdr: settings.fdr, asked: askFor(pairs.gene, pairs.a, pairs.b) };
  return {
    pairs,
    genes: joinColumns(GENE_FIELDS, geneParts),
    histograms,
    marginal: await collectTests(study, request, run),
    eGenes: await workEGenes(new GenePlan(study, { ...settings, byClass: false, scope }), run),
  };
}

export function finishLasso(catalog: Catalog, parts: LassoPart[]): LassoResult {
  const histograms = emptyHistograms();
  for (const part of parts) addHistograms(histograms, part.histograms);
  const pairs = joinColumns(
    PAIR_FIELDS,
    parts.map((part) => part.pairs),
  );
  const genes = joinColumns(
    GENE_FIELDS,
    parts.map((part) => part.genes),
  );
  const { gene, a, b, weightR } = pairs;
  const settled = settle(parts.map(({ marginal }) => marginal));
  const testOf = askedTests(settled, catalog.variants.ids.length);
  const [logP, logQ] = (['logP', 'logQ'] as const).map((column) =>
    gene.map((own, row) => Math.min(testOf(column, a[row], own), testOf(column, b[row], own))),
  );
  const ofGenes = parts.map(({ eGenes }) => eGenes);
  const strong = joinStrong(catalog, ofGenes);
  const logGeneP = gene.map((own, row) => Math.max(logGenePIn(strong, a[row], own), logGenePIn(strong, b[row], own)));
  const apart = a.map((variant, row) => Number(areApart(catalog, variant, b[row])));
  const ranked = firstIndex(settled.tests.logP.length, (row) => settled.tests.logP[row] < toLog(settled.keptUpTo));
  const ofTests = settled.tests.logQ;
  const lasts = indicesWhere(ranked, (row) => row + 1 === ranked || ofTests[row + 1] !== ofTests[row]);

  // q is compared as a float, so that two pairs whose q differ by rounding alone keep one order.
  const rank = Float32Array.from(logQ);
  const bestFirst = indices(gene.length).sort(
    (i, j) => rank[j] - rank[i] || weightR[i] - weightR[j] || gene[i] - gene[j] || a[i] - a[j] || b[i] - b[j],
  );
  return {
    scope: parts[0].marginal.request.scope,
    pairs: takeRows({ ...pairs, logQ, logP, logGeneP, apart }, bestFirst),
    genes: takeRows(
      genes,
      indices(genes.gene.length).sort((i, j) => genes.gene[i] - genes.gene[j]),
    ),
    histograms,
    eGenes: finishEGenes(ofGenes),
    marginal: {
      steps: { logQ: takeRows({ logQ: ofTests }, lasts).logQ, found: Float64Array.from(lasts, (row) => row + 1) },
      tests: testsIn(settled.bins),
    },
  };
}
