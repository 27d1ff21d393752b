import { useDeferredValue, useMemo, type ReactElement } from 'react';
import { nodeKey } from '../../../plot/network/graph';
import { beyondDrawn, pairNetwork } from '../../../plot/network/plans';
import type { Run } from '../../../project/project';
import { NetworkView } from '../../../app/results/network-view';

export function PairNetwork({
  run: {
    loaded: { catalog },
    result,
  },
  rows: latest,
  row,
}: {
  run: Run<'lasso'>;
  rows: Int32Array;
  row?: number;
}): ReactElement {
  const rows = useDeferredValue(latest);
  const extra = beyondDrawn(rows, row);
  const plan = useMemo(() => pairNetwork(catalog, result, rows, extra), [catalog, result, rows, extra]);
  const { gene, a, b } = result.pairs;
  const selected =
    row === undefined
      ? []
      : [
          nodeKey('gene', catalog.genes.ids[gene[row]]),
          ...[a[row], b[row]].map((variant) => nodeKey('variant', catalog.variants.ids[variant])),
        ];
  return <NetworkView plan={plan} selected={selected} />;
}
