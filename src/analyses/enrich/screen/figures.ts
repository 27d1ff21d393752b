import { peopleGroup } from '../../../app/results/gene-figures';
import type { FigureGroup, ShownOf } from '../../../app/results/shown';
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
  const row = Math.max(
    0,
    found.findIndex(
      ({ variant, shared }) =>
        (picked.variant < 0 || variant === picked.variant) && (picked.gene < 0 || shared.includes(picked.gene)),
    ),
  );
  const test = found.at(row);
  return test && { row, variant: test.variant, gene: test.shared.includes(picked.gene) ? picked.gene : test.shared[0] };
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
