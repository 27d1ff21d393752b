// What each method's network holds.
import type { Enriched } from '../../analyses/enrich/definition';
import type { LassoResult } from '../../analyses/lasso/run';
import { kindOf } from '../../engine/linkage';
import type { MrmrResult } from '../../analyses/mrmr/run';
import { rowsOfGene, rowsOfSet, supportedBackups, type SetsResult } from '../../analyses/sets/run';
import { indices } from '../../numerics/indices';
import { geneName, type Catalog } from '../../study/genome/catalog';
import { counted, thousands } from '../../base/words';
import { GraphBuilder } from './graph';
import type { NetworkPlan } from './network';

const MOST_DRAWN = 800;
const MOST_ENRICHED = 30;

/** The first of `rows`; and a sentence, if that is not all. */
function firstOf(rows: Int32Array, noun: string): [Int32Array, string] {
  return [
    rows.subarray(0, MOST_DRAWN),
    rows.length > MOST_DRAWN ? `The best ${MOST_DRAWN} of ${thousands(rows.length)} ${noun}. ` : '',
  ];
}

/** `row`, if it stands too far down to be drawn unless asked for. */
export function beyondDrawn(rows: Int32Array, row?: number): number | undefined {
  return row !== undefined && rows.indexOf(row) >= MOST_DRAWN ? row : undefined;
}

export function pairNetwork(catalog: Catalog, { pairs }: LassoResult, rows: Int32Array, extra?: number): NetworkPlan {
  const graph = new GraphBuilder(catalog);
  const [drawn, cut] = firstOf(rows, 'pairs');
  for (const row of extra === undefined ? drawn : [...drawn, extra]) {
    const [a, b] = [graph.variant(pairs.a[row]), graph.variant(pairs.b[row])];
    const gene = graph.gene(pairs.gene[row]);
    graph.link('eqtl', a, gene);
    graph.link('eqtl', b, gene);
    graph.link(kindOf(pairs.genotypeR[row]), a, b);
  }
  const caption = `${cut}Rectangles are variants, with any gene that they overlap; ellipses are target genes; dotted links join alternatives.`;
  return {
    graph: graph.finish(),
    figure: { name: 'alternative-network', title: 'Alternative eQTL network', caption, isWide: true },
  };
}

export function eqtlNetwork(catalog: Catalog, { steps }: MrmrResult, rows: Int32Array): NetworkPlan {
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
}

/** Sets with the same members are one node, whatever their genes. */
export function setKey(result: SetsResult, row: number): string {
  return `set:${Array.from(rowsOfSet(result, row), (member) => result.members.variant[member]).join()}`;
}

export function setNetwork(catalog: Catalog, result: SetsResult, fdr: number): NetworkPlan {
  const { sets, backups } = result;
  const graph = new GraphBuilder(catalog);
  function addSet(row: number): string {
    const id = catalog.variants.ids[sets.lead[row]];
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
    return key;
  }
  for (const row of supportedBackups(result, fdr).subarray(0, MOST_DRAWN)) {
    const [a, b] = [backups.a[row], backups.b[row]].map((lead) =>
      addSet(rowsOfGene(sets, backups.gene[row]).find((set) => sets.lead[set] === lead) ?? 0),
    );
    graph.link('backup', a, b);
  }
  const [drawn, cut] = firstOf(
    indices(sets.gene.length).sort((a, b) => sets.pip[b] - sets.pip[a]),
    'sets',
  );
  drawn.forEach(addSet);
  const caption = `${cut}Stacked boxes are alternative sets, named by their lead variant; ellipses are their genes.`;
  return {
    graph: graph.finish(),
    figure: { name: 'set-network', title: 'Network of alternative sets', caption, isWide: true },
  };
}

/** The mRMR paper's figure 3. It has the variants with p < 0.05, as the paper's has, whatever their q. */
export function enrichmentNetwork(catalog: Catalog, { found }: Enriched): NetworkPlan {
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
}
