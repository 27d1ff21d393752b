import type { Column, Table } from '../../base/table';
import { geneColumn, placeColumns, symbolColumn, variantColumn } from '../../engine/reporting/columns';
import { indices } from '../../numerics/arrays/indices';
import type { Catalog } from '../../study/genome/catalog';
import type { Colocalisation } from './posteriors';
import { partOf, STRICT_PRIOR } from './words';

const HYPOTHESES = [
  'Neither has a cause here.',
  'Only the gene has a cause here.',
  'Only the trait has a cause here.',
  'The eQTL is distinct from the strongest GWAS signal. It may still share a weaker one.',
  'They share a cause.',
];

export function colocTable(catalog: Catalog, found: Colocalisation[]): Table {
  const [gene, lead] = [found.map((own) => own.gene), found.map((own) => own.lead)];
  return {
    name: 'coloc',
    rows: indices(found.length),
    columns: [
      geneColumn(catalog, gene),
      { name: 'set', kind: 'count', value: (row) => found[row].set },
      {
        name: 'part',
        title: 'Tested',
        help: 'The gene’s whole window, or one of its credible sets.',
        isScreenOnly: true,
        kind: 'text',
        value: (row) => partOf(found[row]),
      },
      {
        name: 'variants',
        title: 'SNPs',
        help: 'How many of the window’s variants the GWAS has too.',
        kind: 'count',
        value: (row) => found[row].variants,
      },
      ...HYPOTHESES.map((help, h): Column => ({
        name: `h${h}`,
        title: h >= 2 ? `H${h}` : undefined,
        help,
        kind: 'number',
        value: (row) => found[row].posteriors[h],
      })),
      variantColumn(catalog, lead, 'lead', 'Lead'),
      {
        name: 'direction',
        title: 'Direction',
        help: 'What the lead’s trait-raising allele does to the gene’s expression.',
        kind: 'text',
        value: (row) => ['lowers', '', 'raises'][found[row].direction + 1],
      },
      { name: 'supported', kind: 'flag', value: (row) => found[row].verdict === 'colocalised' },
      symbolColumn(catalog, gene),
      ...placeColumns(catalog, lead, 'lead').map((column) => ({ ...column, title: undefined })),
      { name: 'suggestive', kind: 'flag', value: (row) => found[row].verdict === 'suggestive' },
      {
        name: 'verdict',
        title: 'Verdict',
        help: 'Colocalised: H4 reaches the cutoff and makes a call. Suggestive: it does so only for the whole window, and for no credible set.',
        after: 'part',
        isScreenOnly: true,
        kind: 'text',
        value: (row) => found[row].verdict,
      },
      {
        name: 'gene_p',
        title: 'eQTL p',
        help: 'The gene’s own evidence for an eQTL, corrected for the variants in its window.',
        after: 'h4_strict',
        kind: 'probability',
        value: (row) => found[row].logGeneP,
      },
      { name: 'window_variants', kind: 'count', value: (row) => found[row].windowVariants },
      {
        name: 'h4_strict',
        title: 'Strict H4',
        help: `H4 with the stricter prior ${STRICT_PRIOR}.`,
        after: 'h4',
        kind: 'number',
        value: (row) => found[row].strictH4,
      },
    ],
  };
}
