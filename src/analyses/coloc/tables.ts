import type { Column, Table } from '../../base/table';
import { geneColumn, placeColumns, supportedColumn, symbolColumn, variantColumn } from '../../engine/columns';
import { indices } from '../../numerics/indices';
import type { Catalog } from '../../study/genome/catalog';
import type { Colocalisation } from './posteriors';

const HYPOTHESES = [
  'Neither has a cause here.',
  'Only the gene has a cause here.',
  'Only the trait has a cause here.',
  'Each has a cause, and they differ.',
  'They share a cause.',
];

export function colocTable(catalog: Catalog, found: Colocalisation[], minH4: number): Table {
  const [gene, lead] = [found.map((own) => own.gene), found.map((own) => own.lead)];
  return {
    name: 'coloc',
    rows: indices(found.length),
    columns: [
      geneColumn(catalog, gene),
      { name: 'set', kind: 'count', value: (row) => found[row].set },
      {
        name: 'part',
        title: 'Of',
        help: 'The gene’s whole window, or one of its credible sets.',
        isScreenOnly: true,
        kind: 'text',
        value: (row) => (found[row].set ? `set ${found[row].set}` : 'window'),
      },
      {
        name: 'variants',
        title: 'Variants',
        help: 'Those that the GWAS has too.',
        kind: 'count',
        value: (row) => found[row].variants,
      },
      ...HYPOTHESES.map((help, h): Column => ({
        name: `h${h}`,
        title: h >= 3 ? `H${h}` : undefined,
        help,
        kind: 'number',
        value: (row) => found[row].posteriors[h],
      })),
      variantColumn(catalog, lead, 'lead', 'Lead'),
      {
        name: 'direction',
        title: 'Trait-raising allele',
        help: 'What it does to the gene, at the lead.',
        kind: 'text',
        value: (row) => ['lowers', '', 'raises'][found[row].direction + 1],
      },
      supportedColumn((row) => found[row].posteriors[4] >= minH4, 'H4 reaches the cutoff.'),
      symbolColumn(catalog, gene),
      ...placeColumns(catalog, lead, 'lead'),
    ],
  };
}
