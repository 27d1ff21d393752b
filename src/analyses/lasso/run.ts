import { collectTests, type Collection } from '../../engine/association/collect';
import { askedLogQ, askFor, settle } from '../../engine/association/settle';
import { geneUnits } from '../../engine/gene-units';
import type { Runner } from '../../engine/runner';
import { joinColumns, takeRows, type Columns } from '../../numerics/columns';
import { indices } from '../../numerics/indices';
import type { Catalog } from '../../study/genome/catalog';
import { jointScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { addHistograms, emptyHistograms, type LassoHistograms } from './histograms';
import type { LassoSettings } from './settings';
import { GENE_FIELDS, lassoTask, PAIR_FIELDS, type GeneField, type GeneFits, type PairField } from './task';

export interface LassoResult {
  scope: Scope;
  /** Every pair that passes the loosest cutoffs, the best supported first. */
  pairs: Columns<PairField | 'logQ'>;
  /** Every gene with a variant in scope. */
  genes: Columns<GeneField>;
  histograms: LassoHistograms;
}

export interface LassoPart extends GeneFits {
  marginal: Collection;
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
    stage: 'Fitting genes',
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
  const logQOf = askedLogQ(settle(parts.map(({ marginal }) => marginal)), catalog.variants.ids.length);
  const logQ = gene.map((_, row) => Math.min(logQOf(a[row], gene[row]), logQOf(b[row], gene[row])));

  // q is compared as a float, so that two pairs whose q differ by rounding alone keep one order.
  const rank = Float32Array.from(logQ);
  const bestFirst = indices(gene.length).sort(
    (i, j) => rank[j] - rank[i] || weightR[i] - weightR[j] || gene[i] - gene[j] || a[i] - a[j] || b[i] - b[j],
  );
  return {
    scope: parts[0].marginal.request.scope,
    pairs: takeRows({ ...pairs, logQ }, bestFirst),
    genes: takeRows(
      genes,
      indices(genes.gene.length).sort((i, j) => genes.gene[i] - genes.gene[j]),
    ),
    histograms,
  };
}
