import { locationOf, type Catalog, type Location } from '../../study/genome/catalog';
import { counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { testsIn } from '../../engine/association/census';
import type { Collection } from '../../engine/association/collect';
import { finishScan, hitRows, reportedRows, workScan, type ScanResult } from './run';
import { SCAN_CUTOFFS, SCAN_SETTINGS } from './settings';
import { bestTable, testColumns } from './tables';

export function countHits(
  catalog: Catalog,
  result: ScanResult,
  fdr: number,
): Record<Location | 'hits' | 'genesWithHit', number> {
  const { variant, gene } = result.tests;
  const hits = hitRows(result, fdr);
  const counts = {
    hits: hits.length,
    genesWithHit: new Set(gene.subarray(0, hits.length)).size,
    cis: 0,
    trans: 0,
    ambiguous: 0,
  };
  for (const row of hits) counts[locationOf(catalog, variant[row], gene[row])]++;
  return counts;
}

export const scan: Analysis<typeof SCAN_SETTINGS, typeof SCAN_CUTOFFS, ScanResult, Collection> = {
  name: 'scan',
  description: 'test each variant against each gene: linear, ANOVA or LOD',
  settings: SCAN_SETTINGS,
  cutoffs: SCAN_CUTOFFS,
  shardsBy: 'genes',
  scopeOf: (_, { scope }) => scope ?? 'all',
  work: workScan,
  finish: (_, pieces, values) => finishScan(pieces, values),
  variantColumns: ({ tests, best }) => [tests.variant, best.variant],
  tableNames: ['associations', 'best-variants'],
  tables: (catalog, result, { fdr }) => [
    {
      name: 'associations',
      columns: testColumns(catalog, result.tests, result.model),
      rows: reportedRows(result, fdr),
    },
    bestTable(catalog, result),
  ],
  counts: (catalog, result, { fdr }) => ({
    tests: testsIn(result.bins),
    kept: reportedRows(result, fdr).length,
    ...countHits(catalog, result, fdr),
  }),
  summary(catalog, result, { fdr }) {
    const { hits, genesWithHit } = countHits(catalog, result, fdr);
    return `${counted(hits, 'hit')} in ${counted(genesWithHit, 'gene')} at q ≤ ${fdr}, among ${counted(testsIn(result.bins), 'test')}.`;
  },
};
