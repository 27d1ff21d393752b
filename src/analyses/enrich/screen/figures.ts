import { peopleGroup } from '../../../app/results/gene-figures';
import { rowNamedBy } from '../../../app/results/selection';
import type { FigureGroup, ShownOf } from '../../../app/results/shown';
import { indices } from '../../../numerics/arrays/indices';
import { nodeKey } from '../../../plot/network/graph';
import { networkFigures } from '../../../plot/network/figure';
import { variantId } from '../../../study/genome/catalog';
import { enrich } from '../definition';
import { enrichedIn } from '../enrich';
import { enrichmentNetwork } from './network';

export type EnrichShown = ShownOf<typeof enrich>;

/** The test in detail, as a row of those found. */
export function focusOf(shown: EnrichShown): { row: number; variant: number; gene: number } | undefined {
  const { found } = enrichedIn(shown);
  const { picked } = shown;
  const row = rowNamedBy(picked, indices(found.length), {
    gene: (own) => found[own].shared.includes(picked.gene),
    variant: (own) => found[own].variant === picked.variant,
    exactly: (own) => found[own].set.name === picked.part,
  });
  if (row === undefined) return undefined;
  return { row, variant: found[row].variant, gene: picked.gene < 0 ? found[row].shared[0] : picked.gene };
}

function network(shown: EnrichShown): FigureGroup {
  const { catalog, picked } = shown;
  const selected =
    picked.variant === focusOf(shown)?.variant ? [nodeKey('variant', variantId(catalog, picked.variant))] : [];
  return networkFigures(enrichmentNetwork(catalog, enrichedIn(shown)), selected);
}

function people(shown: EnrichShown): FigureGroup {
  const focus = focusOf(shown);
  return focus ? peopleGroup(shown.study, focus.gene, [focus.variant]) : [];
}

export const ENRICH_FIGURES = { network, people };
