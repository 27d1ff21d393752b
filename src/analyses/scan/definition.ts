import * as v from 'valibot';
import { counted } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { testsIn } from '../../engine/association/census';
import { exactLevel, type Collection } from '../../engine/association/collect';
import type { Profile } from '../../engine/association/profile';
import { hitRows, settledEntries, testsSchema } from '../../engine/association/settle';
import { foundVariants } from '../../engine/gene-findings';
import { SCOPE_SCHEMA } from '../../engine/result-schema';
import { locationOf, type Catalog, type Location } from '../../study/genome/catalog';
import { describeScope } from '../../study/genome/scope';
import { finishScan, reportedRows, workScan, type ScanResult } from './run';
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

const MODEL_TEXTS = {
  linear: 'linear regression on the allele count',
  anova: 'ANOVA over genotype classes',
  lod: 'marker regression (LOD) over genotype classes',
};

export function profileOf({ scope, model, tests }: ScanResult): Profile {
  return { scope, byClass: model !== 'linear', kept: tests };
}

export const scan: Analysis<typeof SCAN_SETTINGS, typeof SCAN_CUTOFFS, ScanResult, Collection> = {
  name: 'scan',
  label: 'Scan',
  title: 'Scan',
  description: 'test each variant against each gene: linear, ANOVA or LOD',
  place: 4,
  settings: SCAN_SETTINGS,
  cutoffs: SCAN_CUTOFFS,
  tasks: [],
  shardsBy: 'genes',
  scopeOf: (_, { scope }) => scope ?? 'all',
  work: workScan,
  finish: (_, parts, values) => finishScan(parts, values),
  exactQ: exactLevel,
  resultSchema: (bounds) =>
    v.object({
      ...settledEntries(bounds),
      model: v.picklist(['linear', 'anova', 'lod']),
      pMax: v.nullable(v.number()),
      scope: SCOPE_SCHEMA,
      best: testsSchema(bounds),
    }),
  variantColumns: ({ tests, best }) => [tests.variant, best.variant],
  tableNames: ['associations', 'best-variants'],
  tables: ({ catalog, result, values: { fdr } }) => [
    {
      name: 'associations',
      columns: testColumns(catalog, result.tests, result.model),
      rows: reportedRows(result, fdr),
    },
    bestTable(catalog, result),
  ],
  counts: ({ catalog, result, values: { fdr } }) => ({
    tests: testsIn(result.bins),
    kept: reportedRows(result, fdr).length,
    ...countHits(catalog, result, fdr),
  }),
  summary({ catalog, result, values: { fdr } }) {
    const { hits, genesWithHit } = countHits(catalog, result, fdr);
    return `${counted(hits, 'hit')} in ${counted(genesWithHit, 'gene')} at q ≤ ${fdr}, among ${counted(testsIn(result.bins), 'test')}.`;
  },
  chance: ({ values }, control) => counted(hitRows(control, values.fdr).length, 'hit'),
  methodsText: ({ result, values: { fdr } }) =>
    `Each gene was tested against ${describeScope(result.scope)} by ${MODEL_TEXTS[result.model]}; tests with q ≤ ${fdr} were called hits.`,
  citations: [],
  aboutGene: [
    {
      label: 'Scan',
      find: ({ catalog, result, values }, gene) => ({
        variants: foundVariants(catalog, result.tests, hitRows(result, values.fdr), gene),
      }),
    },
  ],
  profile: profileOf,
  leadingGene: ({ best }) => best.gene.at(0),
};
