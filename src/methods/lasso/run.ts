import { type Columns, joinColumns, takeRows } from '../../numerics/columns';
import { indices } from '../../numerics/indices';
import type { Study } from '../../study/prepare';
import { jointScope } from '../../study/scope';
import type { Scope } from '../../study/settings';
import { geneUnits } from '../gene-units';
import type { Runner } from '../runner';
import { collectTests } from '../scan/collect';
import { askFor, askedLogQ, settle } from '../scan/settle';
import { type LassoHistograms, addHistograms, emptyHistograms } from './histograms';
import type { LassoSettings } from './settings';
import { GENE_FIELDS, type GeneField, PAIR_FIELDS, type PairField, lassoTask } from './task';

export interface LassoResult {
  scope: Scope;
  /** Every pair that passes the loosest cutoffs, the best supported first. */
  pairs: Columns<PairField | 'logQ'>;
  /** Every gene with a variant in scope. */
  genes: Columns<GeneField>;
  histograms: LassoHistograms;
}

/** Finds alternative eQTLs (Wang, Xu and Shi, 2014). q is exact up to `fdr`, and at least up to 0.1. */
export async function runLasso(
  study: Study,
  settings: LassoSettings & { fdr: number },
  run: Runner,
): Promise<LassoResult> {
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
  const genes = joinColumns(GENE_FIELDS, geneParts);

  const { gene, a, b, weightR } = pairs;
  const request = { byClass: false, scope, fdr: settings.fdr, asked: askFor(gene, a, b) };
  const logQOf = askedLogQ(settle(await collectTests(study, request, run)), study.catalog.variants.ids.length);
  const logQ = gene.map((_, row) => Math.min(logQOf(a[row], gene[row]), logQOf(b[row], gene[row])));

  // q is compared as a float, so that two pairs whose q differ by rounding alone keep one order.
  const rank = Float32Array.from(logQ);
  const bestFirst = indices(gene.length).sort(
    (i, j) => rank[j] - rank[i] || weightR[i] - weightR[j] || gene[i] - gene[j] || a[i] - a[j] || b[i] - b[j],
  );
  return {
    scope,
    pairs: takeRows({ ...pairs, logQ }, bestFirst),
    genes: takeRows(
      genes,
      indices(genes.gene.length).sort((i, j) => genes.gene[i] - genes.gene[j]),
    ),
    histograms,
  };
}
