import { remembered } from '../../../base/remembered';
import { firstOf, GraphBuilder } from '../../../plot/network/graph';
import type { NetworkPlan } from '../../../plot/network/network';
import type { Catalog } from '../../../study/genome/catalog';
import type { MrmrResult } from '../run';

export const eqtlNetwork = remembered((catalog: Catalog, { steps }: MrmrResult, rows: Int32Array): NetworkPlan => {
  const graph = new GraphBuilder(catalog);
  const [drawn, cut] = firstOf(
    rows.toSorted((a, b) => steps.logQ[b] - steps.logQ[a]),
    'eQTLs',
  );
  for (const row of drawn) graph.link('eqtl', graph.variant(steps.variant[row]), graph.gene(steps.gene[row]));
  const caption = `${cut}Rectangles are variants, and ellipses the genes chosen for them.`;
  return {
    graph: graph.finish(),
    figure: { name: 'eqtl-network', title: 'Variant–gene network', caption, isWide: true },
  };
});
