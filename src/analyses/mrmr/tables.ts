import { numberColumn, type Column, type Table } from '../../base/table';
import {
  geneColumn,
  locationColumn,
  placeColumns,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../../engine/reporting/columns';
import { indices } from '../../numerics/arrays/indices';
import type { Catalog } from '../../study/genome/catalog';
import { gainAt, shapeAt, significantSteps, strengthAt } from './eqtls';
import type { MrmrResult } from './run';
import { SHAPE_MEANINGS, SHAPES } from './shape';

function stepColumns(catalog: Catalog, { steps }: MrmrResult): Column[] {
  return [
    variantColumn(catalog, steps.variant),
    numberColumn('count', steps.rank, { name: 'rank', title: 'Rank' }),
    geneColumn(catalog, steps.gene),
    numberColumn('number', steps.relevance, {
      name: 'relevance',
      title: 'Relevance',
      help: 'Mutual information with the genotype, in bits.',
    }),
    numberColumn('number', steps.score, { name: 'score', title: 'Score', help: 'Relevance, less or over redundancy.' }),
  ];
}

function significanceColumns(result: MrmrResult, fdr: number, after: string): Column[] {
  const tests = significantSteps(result, fdr);
  return [
    supportedColumn(
      (row) => tests[row] > 0,
      'Its ANOVA or its variance test with the variant passes the gene’s threshold.',
      after,
    ),
    {
      name: 'shape',
      title: 'Shape',
      help: SHAPES.map((shape) => `${shape}: ${SHAPE_MEANINGS[shape]}`).join('\n'),
      after: 'supported',
      kind: 'text',
      value: (row) => shapeAt(result, fdr, row) ?? '',
    },
  ];
}

export function rankingTable(catalog: Catalog, result: MrmrResult, fdr: number): Table {
  const { steps } = result;
  return {
    name: 'ranking',
    rows: indices(steps.gene.length),
    columns: [
      ...stepColumns(catalog, result),
      numberColumn('number', steps.accuracy, {
        name: 'accuracy',
        title: 'Accuracy',
        help: 'Leave-one-out, with the genes up to this one.',
      }),
      numberColumn('number', steps.redundancy, {
        name: 'redundancy',
        title: 'Redundancy',
        help: 'Mean mutual information with the genes ranked before it, in bits.',
      }),
      symbolColumn(catalog, steps.gene),
      ...placeColumns(catalog, steps.variant),
      ...significanceColumns(result, fdr, 'gene'),
      {
        name: 'chosen',
        title: 'Chosen',
        help: 'It is among the fewest genes that predict the genotype best, whatever that accuracy is.',
        after: 'shape',
        kind: 'flag',
        value: (row) => !Number.isNaN(steps.peak[row]),
      },
      {
        name: 'gain',
        title: 'Gain',
        help: 'How far it raises the accuracy above the best that the genes before it reached. A gene with a gain adds information that they lack.',
        after: 'accuracy',
        kind: 'number',
        value: (row) => gainAt(result, row),
      },
    ],
  };
}

export function eqtlColumns(catalog: Catalog, result: MrmrResult, fdr: number): Column[] {
  const [supported, shape] = significanceColumns(result, fdr, 'q');
  const { steps } = result;
  return [
    ...stepColumns(catalog, result),
    numberColumn('number', steps.peak, {
      name: 'accuracy',
      title: 'Peak accuracy',
      help: 'Of the variant’s whole set of chosen genes.',
    }),
    numberColumn('probability', steps.logQ, {
      name: 'q',
      title: 'q',
      help: 'Of this gene’s own ANOVA with the variant, among all tests.',
    }),
    supported,
    locationColumn(catalog, steps.variant, steps.gene),
    symbolColumn(catalog, steps.gene),
    ...placeColumns(catalog, steps.variant),
    shape,
  ];
}

/** For the rows of `responsesOf`. */
export function responseColumns(catalog: Catalog, result: MrmrResult, fdr: number): Column[] {
  const { steps } = result;
  const ofRanking = rankingTable(catalog, result, fdr).columns;
  const named = (...names: string[]): Column[] =>
    names
      .flatMap((name) => ofRanking.filter((column) => column.name === name))
      .map((column) => ({ ...column, after: undefined }));
  return [
    ...named('gene', 'variant', 'chr', 'pos', 'shape'),
    {
      name: 'gene_p',
      title: 'Gene-level p',
      help: 'The chance that a gene of pure noise has a test this strong, among the variants of this family (cis or trans).',
      kind: 'probability',
      value: (row) => strengthAt(result, row),
    },
    locationColumn(catalog, steps.variant, steps.gene),
    ...named('rank', 'relevance', 'chosen', 'gain', 'symbol'),
  ];
}

export function variantsTable(catalog: Catalog, { variants }: MrmrResult): Table {
  return {
    name: 'variants',
    rows: indices(variants.variant.length),
    columns: [
      variantColumn(catalog, variants.variant),
      numberColumn('count', variants.samples, { name: 'n', title: 'Samples' }),
      numberColumn('number', variants.peak, { name: 'accuracy', title: 'Peak accuracy' }),
      numberColumn('count', variants.chosen, {
        name: 'genes',
        title: 'Genes chosen',
        help: 'The fewest that reach the peak.',
      }),
      numberColumn('number', variants.baseline, {
        name: 'commonest_class',
        title: 'Commonest class',
        help: 'The accuracy of always guessing the commonest genotype.',
      }),
      ...placeColumns(catalog, variants.variant),
    ],
  };
}
