import { numberColumn, type Table } from '../../base/table';
import { alleleColumn, geneColumn, locationColumn, symbolColumn, variantColumn } from '../../engine/columns';
import { toLog } from '../../numerics/false-discovery';
import { indices } from '../../numerics/indices';
import type { Catalog } from '../../study/genome/catalog';
import { rowsOfSet, type SetsResult } from './run';

const PIP_HELP = 'The probability that the variant itself has an effect on the gene.';

export function membersTable(catalog: Catalog, { members }: SetsResult): Table {
  const { gene, variant } = members;
  return {
    name: 'sets',
    rows: indices(gene.length),
    columns: [
      geneColumn(catalog, gene),
      numberColumn('count', members.set, { name: 'set', title: 'Set' }),
      variantColumn(catalog, variant),
      numberColumn('number', members.pip, { name: 'pip', title: 'Probability', help: PIP_HELP }),
      locationColumn(catalog, variant, gene),
      alleleColumn(catalog, variant),
      symbolColumn(catalog, gene),
    ],
  };
}

export function leadsTable(catalog: Catalog, result: SetsResult): Table {
  const { sets, ties } = result;
  return {
    name: 'set-leads',
    rows: indices(sets.gene.length),
    columns: [
      geneColumn(catalog, sets.gene),
      numberColumn('count', sets.set, { name: 'set', title: 'Set' }),
      numberColumn('count', sets.size, { name: 'size', title: 'Variants', help: 'Any one of them may be the cause.' }),
      variantColumn(catalog, sets.lead, 'lead', 'Lead variant'),
      numberColumn('number', sets.pip, { name: 'pip', title: 'Its probability', help: PIP_HELP }),
      numberColumn('number', sets.purity, {
        name: 'purity',
        title: 'Least |r|',
        help: 'The weakest correlation between two members.',
      }),
      locationColumn(catalog, sets.lead, sets.gene),
      {
        name: 'ties',
        kind: 'text',
        value: (row) =>
          Array.from(rowsOfSet(result, row, 'ties'), (tie) => catalog.variants.ids[ties.variant[tie]]).join(' '),
      },
      symbolColumn(catalog, sets.gene),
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
      { name: 'supported', title: 'Supported', kind: 'flag', value: (row) => backups.logQ[row] >= toLog(fdr) },
      numberColumn('number', backups.interaction, {
        name: 'interaction',
        title: 'Interaction',
        help: 'The coefficient of a·b, with both counted so that they raise expression.',
      }),
      numberColumn('number', backups.genotypeR, { name: 'genotype_r', title: 'Genotype r' }),
      symbolColumn(catalog, backups.gene),
    ],
  };
}
