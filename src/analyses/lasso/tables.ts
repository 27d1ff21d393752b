import { numberColumn, type Column, type Table } from '../../base/table';
import {
  alleleColumn,
  geneColumn,
  locationColumn,
  placeColumns,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../../engine/columns';
import { KIND_MEANINGS, PAIR_KINDS } from '../../engine/linkage';
import { indices } from '../../numerics/indices';
import { locationOf, type Catalog } from '../../study/genome/catalog';
import type { LassoResult } from './run';
import { kindAt, supportTest } from './select';

export function pairColumns(catalog: Catalog, result: LassoResult, fdr: number): Column[] {
  const { pairs } = result;
  const { gene, a, b } = pairs;
  return [
    geneColumn(catalog, gene),
    variantColumn(catalog, a, 'variant_a', 'Variant A'),
    variantColumn(catalog, b, 'variant_b', 'Variant B'),
    numberColumn('number', pairs.weightR, {
      name: 'weight_r',
      title: 'Weight r',
      help: 'The correlation of the two weights across the fits.',
    }),
    numberColumn('number', pairs.shareA, { name: 'nonzero_a' }),
    numberColumn('number', pairs.shareB, { name: 'nonzero_b' }),
    numberColumn('number', pairs.genotypeR, {
      name: 'genotype_r',
      title: 'Genotype r',
      help: 'The correlation of the two genotypes across the samples.',
    }),
    {
      name: 'kind',
      title: 'Kind',
      help: PAIR_KINDS.map((kind) => `${kind}: ${KIND_MEANINGS[kind]}`).join('\n'),
      kind: 'text',
      value: (row) => kindAt(result, row),
    },
    numberColumn('probability', pairs.logQ, {
      name: 'q',
      title: 'q',
      help: 'The larger of the two variants’ own q, each tested alone.',
    }),
    supportedColumn(
      supportTest(result, fdr),
      'Its stronger variant passes the gene’s threshold, and both have q within the FDR.',
    ),
    symbolColumn(catalog, gene),
    {
      ...locationColumn(catalog, a, gene, 'location_a'),
      label: (row) => [...new Set([a, b].map((variant) => locationOf(catalog, variant[row], gene[row])))].join(', '),
    },
    { ...locationColumn(catalog, b, gene, 'location_b'), title: undefined },
    alleleColumn(catalog, a, 'allele_a'),
    alleleColumn(catalog, b, 'allele_b'),
    ...placeColumns(catalog, a, 'variant_a', '_a'),
    ...placeColumns(catalog, b, 'variant_b', '_b'),
  ];
}

export function genesTable(catalog: Catalog, { genes }: LassoResult): Table {
  return {
    name: 'genes',
    rows: indices(genes.gene.length),
    columns: [
      geneColumn(catalog, genes.gene),
      numberColumn('number', genes.lambda, {
        name: 'lambda',
        title: 'λ',
        help: 'Missing where no variant predicts the gene better than its mean.',
      }),
      numberColumn('number', genes.cvRSquared, {
        name: 'cv_r2',
        title: 'Cross-validated R²',
        help: 'At the chosen λ, so a little optimistic.',
      }),
      numberColumn('count', genes.variants, { name: 'variants', title: 'Variants in scope' }),
      numberColumn('count', genes.unconverged, {
        name: 'unconverged',
        title: 'Unconverged fits',
        help: 'Fits that gave up before reaching the tolerance.',
      }),
      symbolColumn(catalog, genes.gene),
    ],
  };
}
