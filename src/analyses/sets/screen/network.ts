import { remembered } from '../../../base/remembered';
import { counted } from '../../../base/words';
import { finderOf, firstOf, GraphBuilder } from '../../../plot/network/graph';
import type { NetworkPlan } from '../../../plot/network/figure';
import { variantId, type Catalog } from '../../../study/genome/catalog';
import { rowsOfSet, type SetsResult } from '../run';

/** Sets with the same members are one node, whatever their genes. */
export function setKey(result: SetsResult, row: number): string {
  return `set:${Array.from(rowsOfSet(result, row), (member) => result.members.variant[member]).join()}`;
}

export const setNetwork = remembered(
  (catalog: Catalog, result: SetsResult, rows: Int32Array, extra?: number): NetworkPlan => {
    const { sets } = result;
    const graph = new GraphBuilder(catalog);
    function addSet(row: number): void {
      const id = variantId(catalog, sets.lead[row]);
      const key = graph.node(
        {
          kind: 'set',
          id,
          label: id,
          detail: sets.size[row] > 1 ? `or ${counted(sets.size[row] - 1, 'other')}` : 'alone',
        },
        setKey(result, row),
      );
      graph.link('eqtl', key, graph.gene(sets.gene[row]));
    }
    const [drawn, cut] = firstOf(rows, 'sets', extra);
    drawn.forEach(addSet);
    const caption = `${cut}Stacked boxes are alternative sets, named by their lead variant; ellipses are their genes.`;
    return {
      graph: graph.finish(),
      find: finderOf(catalog, () => [...rows].flatMap((row) => [...rowsOfSet(result, row)]), result.members),
      figure: { name: 'set-network', title: 'Network of credible sets', caption, isWide: true },
    };
  },
);
