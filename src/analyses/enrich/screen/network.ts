import { remembered } from '../../../base/remembered';
import { counted } from '../../../base/words';
import { GraphBuilder } from '../../../plot/network/graph';
import type { NetworkPlan } from '../../../plot/network/figure';
import { geneName, type Catalog } from '../../../study/genome/catalog';
import type { Enriched } from '../enrich';

const MOST_ENRICHED = 30;

/** The mRMR paper's figure 3. It has the variants with p < 0.05, as the paper's has, whatever their q. */
export const enrichmentNetwork = remembered((catalog: Catalog, { found }: Enriched): NetworkPlan => {
  const graph = new GraphBuilder(catalog);
  const drawn = found.filter(({ logP }) => 10 ** -logP < 0.05).slice(0, MOST_ENRICHED);
  for (const { variant, set, shared } of drawn) {
    const hub = graph.node(
      { kind: 'gene', id: set.name, label: set.name, detail: set.isPartners ? 'named gene' : 'gene set' },
      `hub:${set.name}`,
    );
    for (const probe of shared) {
      const gene = graph.node(
        { kind: 'gene', id: catalog.genes.ids[probe], label: geneName(catalog, probe), detail: '' },
        `gene:${geneName(catalog, probe)}`,
      );
      graph.link('eqtl', graph.variant(variant), gene);
      graph.link('interaction', hub, gene);
    }
  }
  const caption = `The ${counted(drawn.length, 'strongest test')} with p < 0.05, and the genes that they share with the set. Many such p arise by chance: see q in the table.`;
  return {
    graph: graph.finish(),
    figure: { name: 'enrichment-network', title: 'Partners and their upstream variants', caption, isWide: true },
  };
});
