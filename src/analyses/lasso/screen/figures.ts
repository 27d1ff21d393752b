import { peopleFigures } from '../../../app/results/gene-figures';
import { pairNamedBy } from '../../../app/results/pair-named';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { refitGene } from '../../../engine/lasso/gene-detail';
import { positionIn } from '../../../numerics/indices';
import { beyondDrawn, nodeKey } from '../../../plot/network/graph';
import { networkFigures } from '../../../plot/network/figure';
import { isWhole } from '../../../study/study';
import { lasso } from '../definition';
import { choosePairs } from '../select';
import { PAIR_CUTOFFS } from '../settings';
import { pairNetwork } from './network';
import { cutoffFigures, fitFigures } from './plots';

export type LassoShown = ShownOf<typeof lasso>;

/** The pairs listed, and the one in detail: the selected one, or without a gene the best. A fitted gene is shown even with no pair. */
export function focusOf({ result, values, picked, showCandidates }: LassoShown): {
  rows: Int32Array;
  gene?: number;
  row?: number;
} {
  const rows = choosePairs(result, values)[showCandidates ? 'candidates' : 'supported'];
  const isFitted = positionIn(result.genes.gene, picked.gene) >= 0;
  const row = pairNamedBy(result.pairs, rows, picked) ?? (picked.gene < 0 ? rows.at(0) : undefined);
  if (row !== undefined) return { rows, row, gene: result.pairs.gene[row] };
  return isFitted ? { rows, gene: picked.gene } : { rows };
}

function cutoffs(shown: LassoShown): FigureGroup {
  return cutoffFigures(shown.result, shown.control, shown.values, (name, value) => {
    const { min = value, max = value } = PAIR_CUTOFFS[name].range ?? {};
    shown.changeCutoffs?.({ [name]: Math.max(min, Math.min(max, value)) });
  });
}

function network(shown: LassoShown): FigureGroup {
  const { catalog, result } = shown;
  const { rows, row } = focusOf(shown);
  const { gene, a, b } = result.pairs;
  const selected =
    row === undefined
      ? []
      : [
          nodeKey('gene', catalog.genes.ids[gene[row]]),
          ...[a[row], b[row]].map((variant) => nodeKey('variant', catalog.variants.ids[variant])),
        ];
  return networkFigures(pairNetwork(catalog, result, rows, beyondDrawn(rows, row)), selected);
}

function fits(shown: LassoShown): FigureGroup {
  const { study, catalog, result, values, details } = shown;
  const { gene, row } = focusOf(shown);
  if (gene === undefined || !isWhole(study)) return [];
  return later([study, result, gene, row], async function* () {
    const detail = await details.make('gene fits', [result, gene], (run) =>
      refitGene(study, gene, result.scope, values, run),
    );
    const own = detail ? fitFigures(catalog, result, gene, row, detail, values.lambda !== null) : [];
    const people =
      row === undefined ? [] : await peopleFigures(study, gene, [result.pairs.a[row], result.pairs.b[row]]);
    yield [...own.slice(0, 2), ...people, ...own.slice(2)];
  });
}

export const LASSO_FIGURES = { cutoffs, network, fits };
