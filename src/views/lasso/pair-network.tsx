import { type ReactElement, useDeferredValue, useMemo } from 'react';
import { nodeKey } from '../../figures/network/graph';
import { pairGraph } from '../../figures/network/pair-graph';
import type { Run } from '../../state/runs';
import { select } from '../../state/view';
import { thousands } from '../../study/words';
import { NetworkCard } from '../shared/network-card';

const MOST_PAIRS = 800;

export function PairNetwork({
  run: { loaded, result },
  rows: latest,
  row,
}: {
  run: Run<'lasso'>;
  rows: Int32Array;
  row?: number;
}): ReactElement {
  const { catalog } = loaded.study;
  const rows = useDeferredValue(latest);
  const extra = row !== undefined && rows.indexOf(row) >= MOST_PAIRS ? row : undefined;
  const graph = useMemo(
    () => pairGraph(catalog, result, [...rows.subarray(0, MOST_PAIRS), ...(extra === undefined ? [] : [extra])]),
    [catalog, result, rows, extra],
  );
  const { gene, a, b } = result.pairs;
  const selected =
    row === undefined
      ? []
      : [
          nodeKey('gene', catalog.genes.ids[gene[row]]),
          ...[a[row], b[row]].map((variant) => nodeKey('variant', catalog.variants.ids[variant])),
        ];
  const cut = rows.length > MOST_PAIRS ? `The best ${MOST_PAIRS} of ${thousands(rows.length)} pairs. ` : '';
  const idOf = (key: string): string | undefined => graph.nodes.find((node) => node.key === key)?.id;
  if (rows.length === 0) return <p className="empty card">There is no pair to draw at these cutoffs.</p>;
  return (
    <NetworkCard
      figure={{
        name: 'alternative-network',
        title: 'Alternative eQTL network',
        caption: `${cut}Rectangles are variants, with any gene that they overlap; ellipses are target genes; dotted links join alternatives. Scroll to zoom, drag to move, and click a node or link to select it.`,
      }}
      graph={graph}
      selected={selected}
      onNode={({ kind, id }) => select(kind === 'gene' ? { gene: id } : { variant: id })}
      onLink={({ kind, source, target }) =>
        select({ variant: idOf(source), [kind === 'eqtl' ? 'gene' : 'partner']: idOf(target) })
      }
    />
  );
}
