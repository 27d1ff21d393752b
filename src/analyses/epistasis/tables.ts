import { listTable, type Table } from '../../base/table';
import { interactionColumns } from '../../engine/epistasis/columns';
import { byLocusPair, chooseTests, kindAt } from '../../engine/epistasis/select';
import { placeText } from '../../engine/reporting/columns';
import { textAt } from '../../numerics/arrays/texts';
import { geneName, type Catalog } from '../../study/genome/catalog';
import type { EpistasisResult } from './run';

export function epistasisTable(catalog: Catalog, result: EpistasisResult, fdr: number): Table {
  return {
    name: 'epistasis',
    rows: chooseTests(result, catalog, fdr).tested,
    columns: interactionColumns(catalog, result, fdr),
  };
}

/** The significant, distant pairs of loci, a row for each. */
export function locusPairsTable(catalog: Catalog, result: EpistasisResult, fdr: number): Table {
  const { a, b, gene, logP } = result.tests;
  const { ids } = catalog.variants;
  return listTable('locus-pairs', byLocusPair(chooseTests(result, catalog, fdr).distant, result, catalog), [
    [{ name: 'variant_a', kind: 'text' }, ([first]) => textAt(ids, a[first])],
    [{ name: 'variant_b', kind: 'text' }, ([first]) => textAt(ids, b[first])],
    [{ name: 'place_a', title: 'Locus A', kind: 'text' }, ([first]) => placeText(catalog, a[first])],
    [{ name: 'place_b', title: 'Locus B', kind: 'text' }, ([first]) => placeText(catalog, b[first])],
    [
      {
        name: 'genes',
        title: 'Genes',
        help: 'Two loci that interact on several genes are the strongest sign of a real mechanism.',
        kind: 'count',
      },
      (rows) => rows.length,
    ],
    [
      { name: 'backups', title: 'Redundant', kind: 'count' },
      (rows) => rows.filter((row) => kindAt(result, row) === 'redundant').length,
    ],
    [{ name: 'p', title: 'Minimum p', kind: 'probability' }, ([first]) => logP[first]],
    [
      { name: 'names', title: 'Which', kind: 'text' },
      (rows) => rows.map((row) => geneName(catalog, gene[row])).join(' '),
    ],
  ]);
}
