import { max, min } from 'd3';
import { remembered } from '../../base/remembered';
import { numberColumn, type Column, type Table } from '../../base/table';
import {
  alleleColumn,
  geneColumn,
  locationColumn,
  placeColumns,
  stretchText,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../../engine/reporting/columns';
import { interactionColumns } from '../../engine/epistasis/columns';
import { KIND_MEANINGS, PAIR_KINDS } from '../../engine/ld/pair-kinds';
import { indices } from '../../numerics/arrays/indices';
import { textAt } from '../../numerics/arrays/texts';
import { chromosomeOf, hasPositions, locationOf, lociOf, type Catalog } from '../../study/genome/catalog';
import type { Groups } from './groups';
import { redundancyAt, redundantPairs } from './redundancy';
import { RELATION_MEANINGS, RELATIONS, type Relation } from './relation';
import type { LassoResult } from './run';
import { kindAt, relationsOf, significantPairs } from './select';

export function pairColumns(catalog: Catalog, result: LassoResult, fdr: number): Column[] {
  const { pairs } = result;
  const { gene, a, b } = pairs;
  const [isSignificant, relations] = [significantPairs(result, fdr), relationsOf(result, catalog, fdr)];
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
      (row) => isSignificant[row] === 1,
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
    relationColumn((row) => RELATIONS[relations[row]] ?? '', RELATIONS, 'weight_r'),
  ];
}

function relationColumn(value: (row: number) => string, possible: readonly Relation[], after: string): Column {
  const help = possible.map((relation) => `${relation}: ${RELATION_MEANINGS[relation]}`).join('\n');
  return { name: 'relation', title: 'Relation', help, after, kind: 'text', value };
}

const NOT_ON_SCREEN = ['kind', 'p', 'holds_on_ranks'];

/** The columns of epistasis.tsv, and more. A result from before version 3 has no such table. */
export function redundantTable(catalog: Catalog, result: LassoResult, fdr: number): Table | undefined {
  const { redundancy } = result;
  if (!redundancy) return undefined;
  const { rows, setOf } = redundantPairs(result, catalog, fdr);
  const share = (end: 'A' | 'B', after: string): Column =>
    numberColumn('number', redundancy.tests[`share${end}`], {
      name: `share_${end.toLowerCase()}`,
      title: `${end} alone`,
      help: `The share of the joint effect that variant ${end} gives by itself.`,
      after,
    });
  return {
    name: 'redundant-pairs',
    rows,
    columns: [
      ...interactionColumns(catalog, redundancy, fdr).map((column) =>
        NOT_ON_SCREEN.includes(column.name) ? { ...column, title: undefined } : column,
      ),
      relationColumn((row) => redundancyAt(redundancy, row), ['redundant', 'partial'], 'gene'),
      {
        name: 'set',
        title: 'Set',
        help: 'Numbers a gene’s redundant sets. Pairs that share a locus are in one set.',
        kind: 'count',
        value: (row) => setOf.get(row)?.number ?? NaN,
      },
      share('A', 'kind'),
      share('B', 'share_a'),
    ],
  };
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

export function groupsTable(catalog: Catalog, result: LassoResult, groups: Groups): Table {
  const { variants: features, chromosomes } = catalog;
  const [gene, best] = [result.pairs.gene, result.pairs.a].map((column) => groups.best.map((row) => column[row]));
  // A row's cells are asked for together.
  const membersOf = remembered((own: Groups, group: number) => own.variantsOf(group));
  /** Of the members on the chromosome of its best pair. */
  function spanOf(group: number): { chromosome: string; start: number; end: number } {
    const chromosome = chromosomeOf(features, best[group]);
    const loci = Array.from(membersOf(groups, group))
      .flatMap((variant) => lociOf(features, variant))
      .filter((locus) => locus.chromosome === chromosome);
    return {
      chromosome: chromosomes[chromosome] ?? '',
      start: min(loci, ({ start }) => start) ?? NaN,
      end: max(loci, ({ end }) => end) ?? NaN,
    };
  }
  return {
    name: 'groups',
    rows: indices(groups.count),
    columns: [
      geneColumn(catalog, gene),
      { name: 'group', kind: 'count', value: (row) => groups.numbers()[row] },
      {
        name: 'variants',
        title: 'Variants',
        help: 'The Lasso’s fits trade weight among them.',
        kind: 'text',
        value: (row) => Array.from(membersOf(groups, row), (variant) => textAt(features.ids, variant)).join(' '),
      },
      { name: 'size', title: 'Size', kind: 'count', value: (row) => membersOf(groups, row).length },
      {
        name: 'kind',
        title: 'Kind',
        help: 'That of its loosest pair.',
        kind: 'text',
        value: (row) => groups.kindOf(row),
      },
      supportedColumn((row) => row < groups.significant, 'It has a pair that passes the cutoffs and is significant.'),
      {
        name: 'pairs',
        title: 'Pairs',
        help: 'Those that pass the cutoffs.',
        after: 'size',
        kind: 'count',
        value: (row) => groups.pairsOf(row).length,
      },
      {
        name: 'q',
        title: 'q',
        help: 'Of its best pair.',
        after: 'kind',
        kind: 'probability',
        value: (row) => result.pairs.logQ[groups.best[row]],
      },
      {
        name: 'chr',
        title: hasPositions(features) ? 'Span' : undefined,
        after: 'variants',
        kind: 'text',
        value: (row) => chromosomes[chromosomeOf(features, best[row])] ?? '',
        label(row) {
          const { chromosome, start, end } = spanOf(row);
          return chromosome && `${chromosome}: ${stretchText(catalog, start, end)}`;
        },
      },
      { name: 'start', kind: 'count', value: (row) => spanOf(row).start },
      { name: 'end', kind: 'count', value: (row) => spanOf(row).end },
      locationColumn(catalog, best, gene),
      symbolColumn(catalog, gene),
    ],
  };
}
