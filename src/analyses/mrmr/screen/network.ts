import { remembered } from '../../../base/remembered';
import type { NetworkPlan } from '../../../plot/network/figure';
import { finderOf, firstOf, GraphBuilder } from '../../../plot/network/graph';
import type { Catalog } from '../../../study/genome/catalog';
import type { MrmrResult } from '../run';

export const strongestFirst = remembered(({ steps }: MrmrResult, rows: Int32Array): Int32Array =>
  rows.toSorted((a, b) => steps.logQ[b] - steps.logQ[a]),
);

export const eqtlNetwork = remembered(
  (catalog: Catalog, { steps }: MrmrResult, rows: Int32Array, extra?: number): NetworkPlan => {
    const graph = new GraphBuilder(catalog);
    const [drawn, cut] = firstOf(rows, 'eQTLs', extra);
    for (const row of drawn) graph.link('eqtl', graph.variant(steps.variant[row]), graph.gene(steps.gene[row]));
    const caption = `${cut}Rectangles are variants, and ellipses the genes chosen for them.`;
    return {
      graph: graph.finish(),
      find: finderOf(catalog, () => rows, steps),
      figure: { name: 'eqtl-network', title: 'Variant–gene network', caption, isWide: true },
    };
  },
);
