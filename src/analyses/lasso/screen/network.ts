import { remembered } from '../../../base/remembered';
import { finderOf, firstOf, GraphBuilder } from '../../../plot/network/graph';
import type { NetworkPlan } from '../../../plot/network/figure';
import type { Catalog } from '../../../study/genome/catalog';
import type { LassoResult } from '../run';
import { kindAt } from '../select';

export const pairNetwork = remembered(
  (catalog: Catalog, result: LassoResult, rows: Int32Array, extra?: number): NetworkPlan => {
    const { pairs } = result;
    const graph = new GraphBuilder(catalog);
    const [drawn, cut] = firstOf(rows, 'pairs', extra);
    for (const row of drawn) {
      const [a, b] = [graph.variant(pairs.a[row]), graph.variant(pairs.b[row])];
      const gene = graph.gene(pairs.gene[row]);
      graph.link('eqtl', a, gene);
      graph.link('eqtl', b, gene);
      graph.link(kindAt(result, row), a, b);
    }
    const caption = `${cut}Rectangles are variants, with any gene that they overlap; ellipses are target genes; dotted links join alternatives.`;
    return {
      graph: graph.finish(),
      find: finderOf(catalog, () => rows, { gene: pairs.gene, variant: pairs.a, partner: pairs.b }),
      figure: { name: 'alternative-network', title: 'Alternative eQTL network', caption, isWide: true },
    };
  },
);
