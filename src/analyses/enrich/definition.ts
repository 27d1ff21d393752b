import { toLog } from '../../numerics/false-discovery';
import { once } from '../../base/once';
import { firstLocus, geneName, type Catalog } from '../../study/genome/catalog';
import { LocusIndex } from '../../study/genome/locus-index';
import type { References } from '../../formats/references/references';
import { numberSetting, optional, type Values } from '../../base/setting';
import { counted, thousands } from '../../base/words';
import type { Analysis } from '../../engine/analysis';
import { mrmr } from '../mrmr/definition';
import { chooseEqtls } from '../mrmr/eqtls';
import type { MrmrPiece, MrmrResult } from '../mrmr/run';
import { CANDIDATES_SETTING, EQTL_CUTOFFS, MRMR_SETTINGS } from '../mrmr/settings';
import { listTable, type Table } from '../../base/table';
import { enrich, type Enrichment } from './enrich';
import { geneSetsFrom, type GeneSet } from './gene-sets';

export const ENRICHMENT_SETTINGS = {
  partnersOf: optional<string>({
    label: 'Partners of',
    help: 'The gene whose interaction partners are looked for, as the paper does with Apoe.',
    placeholder: 'GENE',
    parse: (text) => text.trim(),
    format: String,
  }),
  minScore: numberSetting({
    label: 'Least link score',
    help: 'From 0 to 1. STRING calls 0.4 medium and 0.7 high confidence. Links without a score all count.',
    default: 0.4,
    range: { min: 0, max: 1 },
  }),
  candidates: CANDIDATES_SETTING,
};

const CUTOFFS = { ...EQTL_CUTOFFS, ...ENRICHMENT_SETTINGS };

export interface Enriched {
  sets: GeneSet[];
  tests: number;
  found: Enrichment[];
  /** Those of `found` with q within the FDR. */
  supported: Enrichment[];
}

export function enrichmentAt(
  catalog: Catalog,
  result: MrmrResult,
  cutoffs: Values<typeof CUTOFFS>,
  { interactions }: Pick<References, 'interactions'>,
): Enriched {
  const sets = geneSetsFrom(catalog, interactions, cutoffs.partnersOf, cutoffs.minScore);
  const { found, tests } = enrich(
    catalog,
    result,
    chooseEqtls(result, cutoffs)[cutoffs.candidates ? 'candidates' : 'supported'],
    sets,
  );
  return { sets, tests, found, supported: found.filter(({ logQ }) => logQ >= toLog(cutoffs.fdr)) };
}

export function enrichmentTable(catalog: Catalog, { found, sets }: Enriched): Table {
  const { landmarks, variants, unit } = catalog;
  const index = once(() => new LocusIndex(landmarks));
  function nearbyGene({ variant }: Enrichment): string {
    const locus = unit === 'bp' ? firstLocus(variants, variant) : undefined;
    const nearest = locus && index().nearest(locus);
    return nearest === undefined ? '' : landmarks.symbols[nearest] || landmarks.ids[nearest];
  }
  return listTable('enrichment', found, [
    [{ name: 'variant', title: 'Variant', kind: 'text' }, ({ variant }) => variants.ids[variant]],
    [{ name: 'nearby_gene', title: 'Nearby gene', kind: 'text' }, nearbyGene],
    [{ name: 'set', title: sets.length > 1 ? 'Set' : undefined, kind: 'text' }, ({ set }) => set.name],
    [
      { name: 'overlap', title: 'Overlap', help: 'The variant’s genes that are in the set.', kind: 'count' },
      ({ overlap }) => overlap,
    ],
    [{ name: 'variant_genes', title: 'Its genes', kind: 'count' }, ({ variantGenes }) => variantGenes],
    [
      { name: 'set_genes', title: 'In the set', help: 'Among the genes tested.', kind: 'count' },
      ({ setGenes }) => setGenes,
    ],
    [
      { name: 'background', title: 'Tested', help: 'Probes of one gene count once.', kind: 'count' },
      ({ background }) => background,
    ],
    [{ name: 'p', title: 'p', help: 'Hypergeometric upper tail.', kind: 'probability' }, ({ logP }) => logP],
    [{ name: 'q', title: 'q', kind: 'probability' }, ({ logQ }) => logQ],
    [
      { name: 'genes', title: 'Genes in common', kind: 'text' },
      ({ shared }) => [...new Set(shared.map((gene) => geneName(catalog, gene)))].join(' '),
    ],
  ]);
}

export function describeSets(sets: GeneSet[]): string {
  if (sets.length > 1) return counted(sets.length, 'gene set');
  return sets[0].isPartners ? `the partners of ${sets[0].name}` : `the genes of ${sets[0].name}`;
}

/** An mRMR run, whose genes are then held against interaction partners or gene sets. */
export const enrichment: Analysis<typeof MRMR_SETTINGS, typeof CUTOFFS, MrmrResult, MrmrPiece> = {
  ...mrmr,
  name: 'enrich',
  description: 'run mRMR, then find the variants whose genes are rich in a gene’s partners or in a gene set',
  cutoffs: CUTOFFS,
  reference: 'interactions',
  check: (catalog, { partnersOf, minScore }, { interactions }) =>
    void geneSetsFrom(catalog, interactions, partnersOf, minScore),
  tableNames: ['enrichment', ...mrmr.tableNames],
  tables: (catalog, result, cutoffs, references) => [
    enrichmentTable(catalog, enrichmentAt(catalog, result, cutoffs, references)),
    ...mrmr.tables(catalog, result, cutoffs, references),
  ],
  counts(catalog, result, cutoffs, references) {
    const { tests, supported } = enrichmentAt(catalog, result, cutoffs, references);
    return { ...mrmr.counts(catalog, result, cutoffs, references), enrichmentTests: tests, enriched: supported.length };
  },
  summary(catalog, result, cutoffs, references) {
    const { sets, tests, supported } = enrichmentAt(catalog, result, cutoffs, references);
    return `${thousands(supported.length)} of ${counted(tests, 'test')} for enrichment in ${describeSets(sets)} reach q ≤ ${cutoffs.fdr}.`;
  },
};
