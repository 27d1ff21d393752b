import type { LassoResult } from '../../methods/lasso/run';
import { kindOf } from '../../methods/linkage';
import type { Catalog } from '../../study/catalog';
import { type Graph, GraphBuilder } from './graph';

export function pairGraph(catalog: Catalog, { pairs }: LassoResult, rows: Iterable<number>): Graph {
  const graph = new GraphBuilder(catalog);
  for (const row of rows) {
    const [a, b] = [graph.variant(pairs.a[row]), graph.variant(pairs.b[row])];
    const gene = graph.gene(pairs.gene[row]);
    graph.link('eqtl', a, gene);
    graph.link('eqtl', b, gene);
    graph.link(kindOf(pairs.genotypeR[row]), a, b);
  }
  return graph.finish();
}
