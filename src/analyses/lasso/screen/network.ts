import { remembered } from '../../../base/remembered';
import { firstOf, GraphBuilder, MOST_DRAWN } from '../../../plot/network/graph';
import type { NetworkPlan } from '../../../plot/network/network';
import type { Catalog } from '../../../study/genome/catalog';
import type { LassoResult } from '../run';
import { kindAt } from '../select';

/** `row`, if it stands too far down to be drawn unless asked for. */
export function beyondDrawn(rows: Int32Array, row?: number): number | undefined {
  return row !== undefined && rows.indexOf(row) >= MOST_DRAWN ? row : undefined;
}

export const pairNetwork = remembered(
  (catalog: Catalog, result: LassoResult, rows: Int32Array, extra?: number): NetworkPlan => {
    const { pairs } = result;
    const graph = new GraphBuilder(catalog);
    const [drawn, cut] = firstOf(rows, 'pairs');
    for (const row of extra === undefined ? drawn : [...drawn, extra]) {
      const [a, b] = [graph.variant(pairs.a[row]), graph.variant(pairs.b[row])];
      const gene = graph.gene(pairs.gene[row]);
      graph.link('eqtl', a, gene);
      graph.link('eqtl', b, gene);
      graph.link(kindAt(result, row), a, b);
    }
    const caption = `${cut}Rectangles are variants, with any gene that they overlap; ellipses are target genes; dotted links join alternatives.`;
    return {
      graph: graph.finish(),
      figure: { name: 'alternative-network', title: 'Alternative eQTL network', caption, isWide: true },
    };
  },
);
