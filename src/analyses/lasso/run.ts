import { group } from 'd3';
import { testsIn } from '../../engine/association/histogram';
import { collectTests, type Collection } from '../../engine/association/collect';
import { askedTests, askFor, withQValues } from '../../engine/association/q-values';
import type { Asked } from '../../engine/association/tests';
import { finishEGenes, workEGenes, type EGenes } from '../../engine/egenes/egenes';
import type { EGenesPart } from '../../engine/egenes/stepwise';
import { GenePlan } from '../../engine/egenes/plan';
import { strongLookup } from '../../engine/egenes/strong';
import { finishInteractions, testLociInPairs, type InteractionsPart } from '../../engine/epistasis/loci';
import { FITTING, geneUnits } from '../../engine/joint/gene-units';
import type { Runner } from '../../engine/running/runner';
import { joinByGene, joinColumns, takeRows, type Columns } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { firstIndex, indices, indicesWhere } from '../../numerics/arrays/indices';
import { sampleCount } from '../../study/cohort';
import { areApart, type Catalog } from '../../study/genome/catalog';
import { jointScope } from '../../study/genome/scope';
import type { Scope } from '../../study/settings';
import type { Subject } from '../../study/study';
import { addHistograms, emptyHistograms, type LassoHistograms } from './histograms';
import { TAG_FIELDS, type Redundancy } from './redundancy';
import { withFlanking } from './relation';
import type { LassoSettings } from './settings';
import {
  COPY_FIELDS,
  GENE_FIELDS,
  lassoTask,
  PAIR_FIELDS,
  type GeneField,
  type GeneFits,
  type PairField,
} from './task';
import { wavesOf } from './waves';

const FEWEST_GENES_TO_WAIT_FOR = 2000;
const MOST_PARTS_HELD = 500;

/** p and q are the weaker variant's, and `logGeneP` and `isCis` the stronger's. `apart` is 1 for two chromosomes. */
export const SUPPORT_FIELDS = ['logQ', 'logP', 'logGeneP', 'isCis', 'apart'] as const;

export interface LassoResult {
  scope: Scope;
  /** Every pair that passes the loosest cutoffs, the best supported first. */
  pairs: Columns<PairField | (typeof SUPPORT_FIELDS)[number]>;
  /** Every gene that was fitted. */
  genes: Columns<GeneField>;
  copies: GeneFits['copies'];
  histograms: LassoHistograms;
  eGenes: EGenes | null;
  /** A result from before version 3 has none. */
  redundancy: Redundancy | null;
  /** How many single tests reach each q, and how many were made in all: they give the p at which the control is counted. */
  marginal: { steps: Columns<'logQ' | 'found'>; tests: number } | null;
}

export interface LassoPart extends GeneFits {
  marginal: Collection;
  eGenes: EGenesPart;
  interactions: InteractionsPart;
  df: number;
}

function joinFits(parts: GeneFits[]): GeneFits {
  const histograms = emptyHistograms();
  for (const part of parts) addHistograms(histograms, part.histograms);
  return {
    histograms,
    pairs: joinColumns(
      PAIR_FIELDS,
      parts.map((part) => part.pairs),
    ),
    genes: joinByGene(
      GENE_FIELDS,
      parts.map((part) => part.genes),
    ),
    tags: joinByGene(
      TAG_FIELDS,
      parts.map((part) => part.tags),
    ),
    copies: joinByGene(
      COPY_FIELDS,
      parts.map((part) => part.copies),
    ),
  };
}

/** Finds alternative eQTLs (Wang, Xu and Shi, 2014). q is exact up to `fdr`, and at least up to 0.1. */
export async function workLasso(
  study: Subject,
  settings: LassoSettings & { fdr: number },
  run: Runner,
  soFar?: (part: LassoPart, note: string) => void,
): Promise<LassoPart> {
  const scope = jointScope(study.catalog, settings.scope);
  // Any refusal comes before the work.
  geneUnits(study, scope);
  const request = { ...settings, byClass: false, scope };
  const { cohort } = study;
  const interactions = await testLociInPairs(study, request, run);
  // The interactions' loci all have the expression PCs, which the eGenes of trans must lack.
  const eGenes = cohort.adjustment.withoutPcs
    ? await workEGenes(new GenePlan(study, request), run, 'leads')
    : interactions.eGenes;
  const tested = { eGenes, interactions, df: sampleCount(cohort) - cohort.adjustment.basis.length };
  const { tests } = interactions;
  const leadsOf = group(indices(tests.gene.length), (row) => tests.gene[row]);
  const waves = wavesOf(eGenes, settings).map(({ genes, note }) => ({
    note,
    ...geneUnits({ ...study, shard: { genes } }, scope),
  }));
  const units = waves.flatMap((wave) => Array.from({ length: wave.count }, (_, index) => ({ wave, index })));
  const testsAsking = (asked?: Asked): Promise<Collection> =>
    collectTests(study, { byClass: false, scope, fdr: settings.fdr, asked }, run);
  // These are all the tests whose q could support a pair.
  const early = soFar && eGenes.genes.gene.length > FEWEST_GENES_TO_WAIT_FOR ? await testsAsking() : undefined;
  early?.tests.asked.fill(1);

  let parts: GeneFits[] = [];
  const left = new Map(waves.map((wave) => [wave, wave.count]));
  await run(lassoTask, {
    stage: FITTING,
    shared: settings,
    count: units.length,
    async unit(number) {
      const unit = await units[number].wave.unit(units[number].index);
      const leads = unit.genes.map(({ gene }) => [
        ...new Set(leadsOf.get(gene)?.flatMap((row) => [tests.a[row], tests.b[row]])),
      ]);
      return { ...unit, leads };
    },
    take(part, number) {
      // Each part has histograms of its own, which must not pile up.
      if (parts.push(part) > MOST_PARTS_HELD) parts = [joinFits(parts)];
      left.set(units[number].wave, (left.get(units[number].wave) ?? 0) - 1);
      let note: string | undefined;
      for (const [wave, count] of left) {
        if (count > 0) break;
        note = wave.note ?? note;
        left.delete(wave);
      }
      if (early && note && left.size > 0) soFar?.({ ...joinFits(parts), marginal: early, ...tested }, note);
    },
  });
  const fits = joinFits(parts);
  return { ...fits, marginal: await testsAsking(askFor(fits.pairs.gene, fits.pairs.a, fits.pairs.b)), ...tested };
}

export function finishLasso(catalog: Catalog, parts: LassoPart[]): LassoResult {
  const { pairs, tags, ...fits } = joinFits(parts);
  const { gene, a, b, weightR } = pairs;
  const withQ = withQValues(parts.map(({ marginal }) => marginal));
  const testOf = askedTests(withQ, catalog.variants.ids.length);
  const [logP, logQ] = (['logP', 'logQ'] as const).map((column) =>
    gene.map((own, row) => Math.min(testOf(column, a[row], own), testOf(column, b[row], own))),
  );
  const ofGenes = parts.map(({ eGenes }) => eGenes);
  const strongAt = strongLookup(ofGenes);
  const stronger = gene.map(
    (own, row) => (strongAt('logGeneP', a[row], own) >= strongAt('logGeneP', b[row], own) ? a : b)[row],
  );
  const [logGeneP, isCis] = (['logGeneP', 'isCis'] as const).map((column) =>
    stronger.map((variant, row) => strongAt(column, variant, gene[row])),
  );
  const apart = a.map((variant, row) => Number(areApart(catalog, variant, b[row])));
  const ranked = firstIndex(withQ.tests.logP.length, (row) => withQ.tests.logP[row] < toLog(withQ.keptUpTo));
  const ofTests = withQ.tests.logQ;
  const lasts = indicesWhere(ranked, (row) => row + 1 === ranked || ofTests[row + 1] !== ofTests[row]);

  // q is compared as a float, so that two pairs whose q differ by rounding alone keep one order.
  const rank = Float32Array.from(logQ);
  const bestFirst = indices(gene.length).sort(
    (i, j) => rank[j] - rank[i] || weightR[i] - weightR[j] || gene[i] - gene[j] || a[i] - a[j] || b[i] - b[j],
  );
  return {
    scope: parts[0].marginal.request.scope,
    pairs: takeRows(
      { ...pairs, relation: withFlanking(catalog, pairs), logQ, logP, logGeneP, isCis, apart },
      bestFirst,
    ),
    ...fits,
    eGenes: finishEGenes(ofGenes),
    redundancy: { ...finishInteractions(parts.map((part) => part.interactions)), tags, df: parts[0].df },
    marginal: {
      steps: { logQ: takeRows({ logQ: ofTests }, lasts).logQ, found: Float64Array.from(lasts, (row) => row + 1) },
      tests: testsIn(withQ.bins),
    },
  };
}
