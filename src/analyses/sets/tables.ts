import { numberColumn, type Table } from '../../base/table';
import {
  alleleColumn,
  effectColumns,
  geneColumn,
  locationColumn,
  nearbyColumn,
  placeColumns,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../../engine/reporting/columns';
import { rowsOfGene } from '../../numerics/matrices/columns';
import { toLog } from '../../numerics/statistics/false-discovery';
import { indices, positionIn } from '../../numerics/arrays/indices';
import { variantId, type Catalog } from '../../study/genome/catalog';
import { rowsOfSet, supportedSets, type SetsResult } from './run';

const PIP_HELP =
  'Posterior inclusion probability: that the variant itself acts on the gene, if the cause is among the variants.';
const SUPPORT_HELP = 'The set’s lead passes its gene’s threshold, given the gene’s other leads.';

export function membersTable(catalog: Catalog, result: SetsResult, fdr: number): Table {
  const { members, sets } = result;
  const supported = supportedSets(result, fdr);
  const setAt = (row: number): number => rowsOfGene(sets, members.gene[row])[members.set[row] - 1];
  const { gene, variant } = members;
  return {
    name: 'sets',
    rows: indices(gene.length),
    columns: [
      geneColumn(catalog, gene),
      numberColumn('count', members.set, { name: 'set', title: 'Set' }),
      variantColumn(catalog, variant),
      numberColumn('number', members.pip, { name: 'pip', title: 'PIP', help: PIP_HELP }),
      locationColumn(catalog, variant, gene),
      alleleColumn(catalog, variant),
      symbolColumn(catalog, gene),
      supportedColumn((row) => positionIn(supported, setAt(row)) >= 0, SUPPORT_HELP),
      ...placeColumns(catalog, variant),
    ],
  };
}

export function leadsTable(catalog: Catalog, result: SetsResult, fdr: number): Table {
  const { sets, ties, units } = result;
  const supported = supportedSets(result, fdr);
  return {
    name: 'set-leads',
    rows: indices(sets.gene.length),
    columns: [
      geneColumn(catalog, sets.gene),
      numberColumn('count', sets.set, { name: 'set', title: 'Set' }),
      numberColumn('count', sets.size, { name: 'size', title: 'Size', help: 'Any one of them may be the cause.' }),
      variantColumn(catalog, sets.lead, 'lead', 'Lead'),
      numberColumn('number', sets.pip, { name: 'pip', title: 'PIP', help: PIP_HELP }),
      numberColumn('number', sets.purity, {
        name: 'purity',
        title: 'Purity',
        help: 'The weakest correlation between two members.',
      }),
      locationColumn(catalog, sets.lead, sets.gene),
      {
        name: 'ties',
        kind: 'text',
        value: (row) =>
          Array.from(rowsOfSet(result, row, 'ties'), (tie) => variantId(catalog, ties.variant[tie])).join(' '),
      },
      symbolColumn(catalog, sets.gene),
      supportedColumn((row) => positionIn(supported, row) >= 0, SUPPORT_HELP, 'location'),
      ...placeColumns(catalog, sets.lead, 'lead'),
      numberColumn('count', sets.start, { name: 'start' }),
      numberColumn('count', sets.end, { name: 'end' }),
      numberColumn('number', sets.beta, { name: 'beta' }),
      numberColumn('number', sets.se, { name: 'se' }),
      numberColumn('probability', sets.logP, {
        name: 'p',
        title: 'p',
        help: 'Of the lead, given the gene’s other leads.',
        after: 'purity',
      }),
      numberColumn('number', sets.rSquared, { name: 'r2' }),
      ...effectColumns(sets, units).map((column, i) =>
        i === 0 ? { ...column, after: 'p' } : { ...column, title: undefined },
      ),
      numberColumn('number', sets.log10BayesFactor, { name: 'log10_bf' }),
      alleleColumn(catalog, sets.lead),
    ],
  };
}

export function backupsTable(catalog: Catalog, { backups }: SetsResult, fdr: number): Table {
  return {
    name: 'backups',
    rows: indices(backups.gene.length),
    columns: [
      geneColumn(catalog, backups.gene),
      variantColumn(catalog, backups.a, 'variant_a', 'Variant A'),
      variantColumn(catalog, backups.b, 'variant_b', 'Variant B'),
      numberColumn('probability', backups.logP, {
        name: 'p',
        title: 'p',
        help: 'One-sided, for the two together giving less than their sum.',
      }),
      numberColumn('probability', backups.logQ, { name: 'q', title: 'q' }),
      { name: 'supported', title: 'Significant', kind: 'flag', value: (row) => backups.logQ[row] >= toLog(fdr) },
      numberColumn('number', backups.interaction, {
        name: 'interaction',
        title: 'Interaction',
        help: 'The coefficient of a·b, with both counted so that they raise expression.',
      }),
      numberColumn('number', backups.genotypeR, { name: 'genotype_r', title: 'Genotype r' }),
      symbolColumn(catalog, backups.gene),
      ...placeColumns(catalog, backups.a, 'variant_a', '_a'),
      ...placeColumns(catalog, backups.b, 'variant_b', '_b'),
      nearbyColumn(catalog, backups),
    ],
  };
}
