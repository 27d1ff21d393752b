import { useMemo, type ReactElement } from 'react';
import type { NetworkFigure } from '../../plot/network/figure';
import { commonTargets } from '../../plot/network/graph';
import { select, useView } from '../state/view';
import { NetworkCard } from './network-card';

const HINT =
  'Scroll to zoom, drag to move, and click to select. A saved figure has the selected components, or after “Show all” those in view.';

/** A network whose clicks set the shared selection. */
export function NetworkView({ figure: { plan, selected } }: { figure: NetworkFigure }): ReactElement {
  const { graph } = plan;
  const nodes = useMemo(() => new Map(graph.nodes.map((node) => [node.key, node])), [graph]);

  /** A set or a pair belongs to a gene. Of several, the selected one stays. */
  function geneOf(...keys: string[]): string | undefined {
    const genes = commonTargets(graph, keys);
    return genes.find((id) => id === useView.getState().selection.gene) ?? genes.at(0);
  }

  return (
    <NetworkCard
      figure={{ ...plan.figure, hint: HINT }}
      graph={graph}
      selected={selected}
      onNode={({ kind, id, key }) => {
        if (kind === 'trait') select({ part: id });
        else select(kind === 'gene' ? { gene: id } : { variant: id, gene: kind === 'set' ? geneOf(key) : undefined });
      }}
      onLink={({ kind, source, target }) => {
        const [from, to] = [nodes.get(source)?.id, nodes.get(target)?.id];
        if (kind === 'interaction') select({ gene: to });
        else if (kind === 'qtl') select({ variant: from, part: to });
        else if (kind === 'mediates') select({ gene: from, part: to });
        else {
          select(
            kind === 'eqtl'
              ? { variant: from, gene: to }
              : { variant: from, partner: to, gene: geneOf(source, target) },
          );
        }
      }}
      selectUndrawn={(isWanted) => {
        const found = plan.find?.(isWanted);
        if (found) select(found);
        return found !== undefined;
      }}
    />
  );
}
