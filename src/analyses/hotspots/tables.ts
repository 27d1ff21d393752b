import { numberColumn, type Column, type Table } from '../../base/table';
import {
  geneColumn,
  intervalColumns,
  placeColumns,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../../engine/reporting/columns';
import type { Columns } from '../../numerics/matrices/columns';
import { indices } from '../../numerics/arrays/indices';
import { foundersIn, geneName, type Catalog } from '../../study/genome/catalog';
import { rowsOfHotspot, supportedHotspots, type HotspotResult } from './finish';

const numberOf = ({ hotspot }: Columns<'hotspot'>): Column => ({
  name: 'hotspot',
  title: 'Hotspot',
  kind: 'count',
  value: (row) => hotspot[row] + 1,
});

export function hotspotsTable(catalog: Catalog, result: HotspotResult, alpha: number): Table {
  const { hotspots, regulators } = result;
  const supported = supportedHotspots(result, alpha);
  const [start, end, span] = intervalColumns(catalog, hotspots);
  return {
    name: 'hotspots',
    rows: indices(hotspots.lead.length),
    columns: [
      { name: 'hotspot', title: 'Hotspot', kind: 'count', value: (row) => row + 1 },
      variantColumn(catalog, hotspots.lead, 'lead', 'Lead'),
      ...placeColumns(catalog, hotspots.lead, 'lead'),
      start,
      end,
      { ...span, title: span.title && 'Span', help: 'Of its genes’ leads.' },
      numberColumn('count', hotspots.genes, {
        name: 'genes',
        title: 'Genes',
        help: 'Those with a trans locus whose lead is a close proxy (r² ≥ 0.8) of one variant here.',
      }),
      numberColumn('probability', hotspots.logP, {
        name: 'p',
        title: 'p',
        help: 'The share of the shuffles that gather as many genes anywhere.',
      }),
      supportedColumn((row) => row < supported.length, 'Its p is within the cutoff.'),
      {
        name: 'candidates',
        title: 'Top candidate regulators',
        kind: 'text',
        value: (row) =>
          Array.from(rowsOfHotspot(regulators, row).subarray(0, 3), (own) =>
            geneName(catalog, regulators.gene[own]),
          ).join(' '),
      },
    ],
  };
}

export function regulatorsTable(catalog: Catalog, { regulators }: HotspotResult): Table {
  return {
    name: 'regulators',
    rows: indices(regulators.gene.length),
    columns: [
      numberOf(regulators),
      geneColumn(catalog, regulators.gene),
      numberColumn('count', regulators.rank, { name: 'rank', title: 'Rank' }),
      numberColumn('number', regulators.explained, {
        name: 'explained',
        title: 'Explained',
        help: 'The median share of the targets’ LOD that goes when this gene’s expression is adjusted for.',
      }),
      symbolColumn(catalog, regulators.gene),
    ],
  };
}

export function targetsTable(catalog: Catalog, result: HotspotResult, name: 'targets' | 'shoulders'): Table {
  const targets = result[name];
  return {
    name,
    rows: indices(targets.gene.length),
    columns: [
      numberOf(targets),
      geneColumn(catalog, targets.gene),
      variantColumn(catalog, targets.variant, 'lead', 'Its lead'),
      numberColumn('number', targets.effect, {
        name: 'effect',
        title: 'Effect',
        help: `For each copy of ${foundersIn(catalog) ? 'the founders’ allele that raises it' : 'its lead’s effect allele'}, on the measured scale.`,
      }),
      numberColumn('probability', targets.logP, { name: 'p', title: 'p' }),
      symbolColumn(catalog, targets.gene),
      ...placeColumns(catalog, targets.variant, 'lead').map((column) => ({ ...column, title: undefined })),
    ],
  };
}
