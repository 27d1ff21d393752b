import { peopleFigures } from '../../../app/results/gene-figures';
import { later, type FigureGroup } from '../../../app/results/shown';
import { pairAt } from '../../../engine/epistasis/select';
import { refitGene } from '../../../engine/lasso/gene-detail';
import { networkFigures } from '../../../plot/network/figure';
import { nodeKey } from '../../../plot/network/graph';
import { redundantSetFigure, twoLocusFigures } from '../../../plot/two-loci';
import { hasPositions } from '../../../study/genome/catalog';
import { isWhole } from '../../../study/study';
import { redundantPairs } from '../redundancy';
import { PAIR_CUTOFFS } from '../settings';
import { groupsShown, hasSelection, pairFocusOf, redundantFocusOf, type LassoShown } from './focus';
import { genomeMap, openedNetwork, overviewNetwork } from './network';
import { cutoffFigures, fitFigures } from './plots';

function redundant(shown: LassoShown): FigureGroup {
  const { study, catalog, result, values } = shown;
  const [{ redundancy }, row] = [result, redundantFocusOf(shown)];
  if (!redundancy || row === undefined || !isWhole(study)) return [];
  const set = redundantPairs(result, catalog, values.fdr).setOf.get(row);
  return later([study, result, row, set?.variants.join()], async function* () {
    const ofPair = await twoLocusFigures(study, pairAt(redundancy, row));
    yield set && set.variants.length > 2
      ? [await redundantSetFigure(study, set.gene, set.variants), ...ofPair]
      : ofPair;
  });
}

function cutoffs(shown: LassoShown): FigureGroup {
  return cutoffFigures(shown.result, shown.control, shown.values, (name, value) => {
    const { min = value, max = value } = PAIR_CUTOFFS[name].range ?? {};
    shown.changeCutoffs?.({ [name]: Math.max(min, Math.min(max, value)) });
  });
}

/** What the user's own selection opens the network on, if anything: a row of the interaction tests, a group, or both. */
export function openedOn(shown: LassoShown): { test?: number; group?: number } | undefined {
  if (!hasSelection(shown)) return undefined;
  const [test, focus] = [redundantFocusOf(shown), pairFocusOf(shown)];
  // A variant alone may name a redundant pair of one gene, and a group of another.
  const isOneGene = test === undefined || shown.result.redundancy?.tests.gene[test] === focus?.gene;
  const group = isOneGene ? focus?.group : undefined;
  return test === undefined && group === undefined ? undefined : { test, group };
}

function network(shown: LassoShown): FigureGroup {
  const { catalog, result, values } = shown;
  const [groups, opened] = [groupsShown(shown), openedOn(shown)];
  const redundancy = redundantPairs(result, catalog, values.fdr);
  if (opened) {
    const { test, group } = opened;
    const gene = group === undefined ? (result.redundancy?.tests.gene[test ?? -1] ?? -1) : groups.geneOf(group);
    return networkFigures(openedNetwork(groups, catalog, result, redundancy, test, group), [
      nodeKey('gene', catalog.genes.ids[gene]),
    ]);
  }
  const overview = networkFigures(overviewNetwork(groups, catalog, result, redundancy));
  if (overview.length === 0 || !hasPositions(catalog.variants)) return overview;
  return [
    ...overview,
    genomeMap(groups, catalog, result, redundancy, shown.pick && ((variant) => shown.pick?.({ variant }))),
  ];
}

function fits(shown: LassoShown): FigureGroup {
  const { study, catalog, result, values, details } = shown;
  const focus = pairFocusOf(shown);
  if (!focus || !isWhole(study)) return [];
  const { gene, row } = focus;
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

export const LASSO_FIGURES = { redundant, network, cutoffs, fits };
