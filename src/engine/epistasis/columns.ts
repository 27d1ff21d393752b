import { numberColumn, type Column } from '../../base/table';
import { toLog } from '../../numerics/statistics/false-discovery';
import type { Catalog } from '../../study/genome/catalog';
import {
  geneColumn,
  nearbyColumn,
  placeColumns,
  supportedColumn,
  symbolColumn,
  variantColumn,
} from '../reporting/columns';
import { INTERACTION_MEANINGS, KINDS_IN_FILES } from './kinds';
import type { Interactions } from './loci';
import { chooseTests, kindAt } from './select';
import { HOLDS } from './task';

/** For rows of the tests. */
export function interactionColumns(catalog: Catalog, result: Interactions, fdr: number): Column[] {
  const { tests } = result;
  const { logQ } = chooseTests(result, catalog, fdr);
  return [
    geneColumn(catalog, tests.gene),
    variantColumn(catalog, tests.a, 'variant_a', 'Variant A'),
    variantColumn(catalog, tests.b, 'variant_b', 'Variant B'),
    {
      name: 'kind',
      title: 'Kind',
      help: Object.entries(INTERACTION_MEANINGS)
        .map((entry) => entry.join(': '))
        .join('\n'),
      kind: 'text',
      value: (row) => KINDS_IN_FILES[kindAt(result, row)],
      label: (row) => kindAt(result, row),
    },
    numberColumn('probability', tests.logP, {
      name: 'p',
      title: 'p',
      help: 'Of a·b on the measured scale: the larger of the ordinary p and the robust one.',
    }),
    numberColumn('probability', logQ, {
      name: 'q',
      title: 'q',
      help: 'Over the distant pairs, or over the nearby ones.',
    }),
    {
      ...supportedColumn((row) => logQ[row] >= toLog(fdr), 'The interaction’s q is within the false discovery rate.'),
      title: undefined,
    },
    nearbyColumn(catalog, tests),
    {
      name: 'holds_on_ranks',
      title: 'On ranks',
      help: 'It is also there, at p ≤ 0.05, on the scale that best suits adding, so no ceiling or floor explains it.',
      kind: 'flag',
      value: (row) => tests.logPOnRanks[row] >= HOLDS,
    },
    numberColumn('number', tests.interaction, { name: 'interaction' }),
    numberColumn('probability', tests.logPUnlogged, { name: 'p_before_log' }),
    numberColumn('number', tests.genotypeR, { name: 'genotype_r' }),
    symbolColumn(catalog, tests.gene),
    ...placeColumns(catalog, tests.a, 'variant_a', '_a'),
    ...placeColumns(catalog, tests.b, 'variant_b', '_b'),
  ];
}
