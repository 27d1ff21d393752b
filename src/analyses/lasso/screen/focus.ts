// What the selection names in a Lasso result. With nothing selected, that is the leading finding.
import { isUnselected, pairNamedBy } from '../../../app/results/selection';
import type { ShownOf } from '../../../app/results/shown';
import { remembered } from '../../../base/remembered';
import { byLocusPair } from '../../../engine/epistasis/select';
import { positionIn } from '../../../numerics/arrays/indices';
import type { lasso } from '../definition';
import { allGroups, hubsOf, significantGroups, type Groups, type Hub } from '../groups';
import { redundantPairs } from '../redundancy';
import { choosePairs } from '../select';

export type LassoShown = ShownOf<typeof lasso>;

export function hasSelection({ picked }: LassoShown): boolean {
  return !isUnselected(picked);
}

export function pairsShown({ result, values, showCandidates }: LassoShown): Int32Array {
  return choosePairs(result, values)[showCandidates ? 'candidates' : 'supported'];
}

export function groupsShown({ catalog, result, values, showCandidates }: LassoShown): Groups {
  return (showCandidates ? allGroups : significantGroups)(result, catalog, values);
}

/** A row of the interaction tests. */
export function redundantFocusOf(shown: LassoShown): number | undefined {
  const { catalog, result, values, picked } = shown;
  if (!result.redundancy) return undefined;
  const { rows, distant } = redundantPairs(result, catalog, values.fdr);
  if (hasSelection(shown)) return pairNamedBy(result.redundancy.tests, rows, picked);
  return byLocusPair(distant, result.redundancy, catalog).at(0)?.[0] ?? rows.at(0);
}

export interface PairFocus {
  gene: number;
  /** Of the pairs. A gene that was fitted is shown even with none. */
  row?: number;
  group?: number;
}

/** The hub that a variant alone names: the one that it leads, or else the largest that holds it. */
function hubAt(groups: Groups, variant: number): Hub | undefined {
  const hubs = hubsOf(groups);
  return (
    hubs.find((hub) => hub.variant === variant) ??
    hubs.find((hub) => hub.groups.some((group) => groups.variantsOf(group).includes(variant)))
  );
}

export const pairFocusOf = remembered((shown: LassoShown): PairFocus | undefined => {
  const { picked } = shown;
  const { pairs, genes } = shown.result;
  const groups = groupsShown(shown);
  const isNamed = (best: number): boolean => pairs.a[best] === picked.variant && pairs.b[best] === picked.partner;
  const pairless = groups
    .ofGene(picked.gene)
    .find((group) => groups.pairsOf(group).length === 0 && isNamed(groups.best[group]));
  if (pairless !== undefined) return { gene: picked.gene, group: pairless };
  let row: number | undefined;
  if (picked.gene < 0 && picked.variant >= 0 && picked.partner < 0) {
    const group = hubAt(groups, picked.variant)?.groups[0];
    const own = group === undefined ? undefined : groups.pairsOf(group);
    if (group !== undefined && own?.length === 0) return { gene: groups.geneOf(group), group };
    row = own && (pairNamedBy(pairs, own, picked) ?? own[0]);
  } else row = pairNamedBy(pairs, pairsShown(shown), picked);
  if (row !== undefined) {
    return { gene: pairs.gene[row], row, group: groups.groupOfRow[row] < 0 ? undefined : groups.groupOfRow[row] };
  }
  return positionIn(genes.gene, picked.gene) < 0 ? undefined : { gene: picked.gene };
});
