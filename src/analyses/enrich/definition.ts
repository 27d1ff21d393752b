import { counted, thousands } from '../../base/words';
import { followUp } from '../../engine/analysis';
import { mrmr } from '../mrmr/definition';
import { genesTaken } from '../mrmr/settings';
import { enrichedAmong, enrichedByChance, enrichedIn } from './enrich';
import { describeSets, geneSetsFrom } from './gene-sets';
import { ENRICHMENT_SETTINGS, type EnrichmentValues } from './settings';
import { enrichmentTable } from './tables';

/** Holds the genes that mRMR chose against interaction partners or gene sets. */
export const enrich = followUp({
  needs: mrmr,
  name: 'enrich',
  label: 'Enrichment',
  title: 'Enrichment',
  description: 'run mRMR, then find the variants whose genes are rich in a gene’s partners or in a gene set',
  question: 'Which variants act on a pathway, or on a gene’s partners?',
  manual: 'comparing-methods-and-enrichment',
  place: 4.2,
  cutoffs: ENRICHMENT_SETTINGS,
  reference: 'interactions',
  check: (catalog, { partnersOf, minScore }, { interactions }) =>
    void geneSetsFrom(catalog, interactions, partnersOf, minScore),
  tableNames: ['enrichment'],
  tables: (outcome) => [enrichmentTable(outcome.catalog, enrichedIn(outcome))],
  counts(outcome) {
    const { tests, supported } = enrichedIn(outcome);
    return { enrichmentTests: tests, enriched: supported.length };
  },
  summary(outcome) {
    const { sets, tests, supported } = enrichedIn(outcome);
    return `${thousands(supported.length)} of ${counted(tests, 'test')} for enrichment in ${describeSets(sets)} reach q ≤ ${outcome.values.fdr}.`;
  },
  chance(outcome, control) {
    return counted(
      new Set(enrichedByChance(outcome, control).supported.map(({ variant }) => variant)).size,
      'enriched variant',
    );
  },
  methodsText(outcome) {
    const { sets } = enrichedIn(outcome);
    const { candidates, minScore } = outcome.values;
    const scores = sets[0].isPartners ? `, taking links with a score of at least ${minScore},` : '';
    return `Each variant’s ${genesTaken(candidates)} were tested for overlap with ${describeSets(sets)}${scores} by the hypergeometric upper tail, with probes collapsed to genes and the genes tested as background.`;
  },
  citations: [],
  aboutTargets(catalog, genes, values, { interactions }) {
    const { partnersOf, minScore } = values as EnrichmentValues;
    return enrichedAmong(catalog, genes, geneSetsFrom(catalog, interactions, partnersOf, minScore));
  },
});
