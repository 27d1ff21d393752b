import { isUnselected, pairNamedBy } from '../../../app/results/selection';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { hasPositions } from '../../../study/genome/catalog';
import { locusMap } from '../../../plot/locus-map';
import { twoLocusFigures } from '../../../plot/two-loci';
import { isWhole } from '../../../study/study';
import type { epistasis } from '../definition';
import { byLocusPair, chooseTests, kindAt, pairAt } from '../../../engine/epistasis/select';

export type EpistasisShown = ShownOf<typeof epistasis>;

/** The tests listed, and the one in detail: the selected, or with no selection the best of the pair of loci with the most genes. */
export function focusOf({ catalog, result, values, picked, showCandidates }: EpistasisShown): {
  rows: Int32Array;
  row?: number;
} {
  const { tested, supported, distant } = chooseTests(result, catalog, values.fdr);
  const rows = showCandidates ? tested : supported;
  const first = byLocusPair(distant, result, catalog).at(0)?.[0] ?? rows.at(0);
  return {
    rows,
    row: isUnselected(picked)
      ? first
      : (pairNamedBy(result.tests, rows, picked) ?? pairNamedBy(result.tests, tested, picked)),
  };
}

function people(shown: EpistasisShown): FigureGroup {
  const { study, result } = shown;
  const { row } = focusOf(shown);
  if (row === undefined || !isWhole(study)) return [];
  return later([study, result, row], async function* () {
    yield await twoLocusFigures(study, pairAt(result, row));
  });
}

function map({ catalog, result, values }: EpistasisShown): FigureGroup {
  const { a, b, gene } = result.tests;
  const lists = byLocusPair(chooseTests(result, catalog, values.fdr).distant, result, catalog);
  if (lists.length === 0 || !hasPositions(catalog.variants)) return [];
  const arcs = lists.map((rows) => ({
    a: a[rows[0]],
    b: b[rows[0]],
    kind: kindAt(result, rows[0]),
    genes: rows.map((row) => gene[row]),
  }));
  return [
    locusMap(
      {
        name: 'interaction-map',
        title: 'Interactions across the genome',
        caption: 'An arc joins two loci that interact. It is thicker where they do so on more genes.',
      },
      { catalog, arcs, bars: [] },
    ),
  ];
}

export const EPISTASIS_FIGURES = { map, people };
