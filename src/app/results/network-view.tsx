import { useMemo, type ReactElement } from 'react';
import type { NetworkFigure } from '../../plot/network/network';
import { select } from '../state/view';
import { NetworkCard } from './network-card';

/** A network whose clicks set the shared selection. */
export function NetworkView({ figure }: { figure: NetworkFigure }): ReactElement {
  const { graph, selected } = figure;
  const nodes = useMemo(() => new Map(graph.nodes.map((node) => [node.key, node])), [graph]);

  return (
    <NetworkCard
      figure={{ ...figure, hint: 'Scroll to zoom, drag to move, and click a node or link to select it.' }}
      graph={graph}
      selected={selected}
      onNode={({ kind, id }) => select(kind === 'gene' ? { gene: id } : { variant: id })}
      onLink={({ kind, source, target }) => {
        const [from, to] = [nodes.get(source)?.id, nodes.get(target)?.id];
        select(kind === 'interaction' ? { gene: to } : { variant: from, [kind === 'eqtl' ? 'gene' : 'partner']: to });
      }}
    />
  );
}
