import { locusGroup } from '../../../app/results/locus-group';
import { isUnselected, rowNamedBy } from '../../../app/results/selection';
import { later, type FigureGroup, type ShownOf } from '../../../app/results/shown';
import { remembered } from '../../../base/remembered';
import { defaults } from '../../../base/setting';
import { refitGene } from '../../../engine/lasso/gene-detail';
import { FIT_SETTINGS } from '../../../engine/lasso/settings';
import { indices } from '../../../numerics/arrays/indices';
import { expressionByGenotype } from '../../../plot/expression-by-genotype';
import { networkFigures } from '../../../plot/network/figure';
import { beyondDrawn, nodeKey } from '../../../plot/network/graph';
import { hasPositions } from '../../../study/genome/catalog';
import { isWhole } from '../../../study/study';
import { sets } from '../definition';
import { pipsOf, rowsOfSet, supportedSets, type SetsResult } from '../run';
import { setKey, setNetwork } from './network';
import { pipFigure } from './pip-track';
import { linkageFigure, setTrajectories } from './plots';

export type SetsShown = ShownOf<typeof sets>;

export function setsShown({ result, values, showCandidates }: SetsShown): Int32Array {
  return strongestFirst(result, showCandidates ? undefined : supportedSets(result, values.fdr));
}

const strongestFirst = remembered(({ sets }: SetsResult, rows: Int32Array = indices(sets.gene.length)): Int32Array =>
  rows.toSorted((a, b) => sets.logGeneP[b] - sets.logGeneP[a] || a - b),
);

/** The set in detail, as a row of the result's sets; and the variant, which is its lead unless another was picked. */
export function focusOf(shown: SetsShown): { row: number; gene: number; variant: number } | undefined {
  const { result, picked } = shown;
  const row = rowNamedBy(picked, isUnselected(picked) ? setsShown(shown) : strongestFirst(result, undefined), {
    gene: (set) => result.sets.gene[set] === picked.gene,
    variant: (set) => rowsOfSet(result, set).some((member) => result.members.variant[member] === picked.variant),
    exactly: (set) => result.sets.lead[set] === picked.variant,
  });
  if (row === undefined) return undefined;
  const gene = result.sets.gene[row];
  return { row, gene, variant: picked.variant >= 0 ? picked.variant : result.sets.lead[row] };
}

function network(shown: SetsShown): FigureGroup {
  const { catalog, result } = shown;
  const focus = focusOf(shown);
  const selected = focus && [setKey(result, focus.row), nodeKey('gene', catalog.genes.ids[focus.gene])];
  const rows = setsShown(shown);
  return networkFigures(setNetwork(catalog, result, rows, beyondDrawn(rows, focus?.row)), selected);
}

/** The locus figure has a track of PIPs, but needs the samples and the variants' positions. */
function hasLocusFigure({ study, catalog }: SetsShown): boolean {
  return isWhole(study) && hasPositions(catalog.variants);
}

function region(shown: SetsShown): FigureGroup {
  const [focus, { result, values }] = [focusOf(shown), shown];
  if (!focus || !hasLocusFigure(shown)) return [];
  const profile = { scope: result.scope, eGenes: result.eGenes, fdr: values.fdr };
  return locusGroup(shown, focus.gene, focus.variant, profile, { pips: pipsOf(result, focus.gene) });
}

function inclusion(shown: SetsShown): FigureGroup {
  const focus = focusOf(shown);
  if (!focus || hasLocusFigure(shown)) return [];
  const { gene } = focus;
  return [
    pipFigure(shown.catalog, shown.result, focus.row, focus.variant, (variant) => shown.pick?.({ gene, variant })),
  ];
}

function ofSet(shown: SetsShown): FigureGroup {
  const { study, catalog, result, values, details } = shown;
  const focus = focusOf(shown);
  if (!focus || !isWhole(study)) return [];
  const { row, gene, variant } = focus;
  return later([study, result, row, variant], async function* () {
    const quick = [await linkageFigure(study, result, gene), await expressionByGenotype(study, gene, [variant])];
    yield quick;
    const settings = { ...defaults(FIT_SETTINGS), seed: values.seed };
    const fits = await details.make('gene fits', [result, gene], (run) =>
      refitGene(study, gene, result.scope, settings, run),
    );
    const trajectories = fits && setTrajectories(catalog, result, row, fits);
    if (trajectories) yield [...quick, { ...trajectories, isWide: true }];
  });
}

export const SETS_FIGURES = { network, inclusion, region, ofSet };
