// The network opens on a whole study: its redundant loci, and then each locus's groups as one node. A selection opens its locus.
import { remembered } from '../../../base/remembered';
import { counted, thousands } from '../../../base/words';
import { gatherByLoci } from '../../../engine/epistasis/pairs';
import { byLocusPair } from '../../../engine/epistasis/select';
import { locusText, placeText } from '../../../engine/reporting/columns';
import { indices, pick } from '../../../numerics/arrays/indices';
import { textAt } from '../../../numerics/arrays/texts';
import type { Figure } from '../../../plot/kit/figure';
import { locusMap } from '../../../plot/locus-map';
import type { NetworkPlan } from '../../../plot/network/figure';
import { finderOf, GraphBuilder, type Finder } from '../../../plot/network/graph';
import { geneName, type Catalog } from '../../../study/genome/catalog';
import { hubsOf, type Groups } from '../groups';
import { redundancyAt, type Redundancy, type RedundantPairs } from '../redundancy';
import type { LassoResult } from '../run';
import { kindAt } from '../select';

/** As many as can be read without zooming. */
const IN_VIEW = { nodes: 26, variants: 11, genes: 10 };
const MOST = { genesNamed: 3, redundantLoci: 4, unlinkedArcs: 10 };
const FIGURE = { name: 'alternative-network', isWide: true };

function finder(
  catalog: Catalog,
  { pairs, redundancy }: LassoResult,
  groups: Groups,
  { rows }: RedundantPairs,
): Finder {
  const among = (own: Record<'gene' | 'a' | 'b', Float64Array>, listed: () => number[]): Finder =>
    finderOf(catalog, listed, { gene: own.gene, variant: own.a, partner: own.b });
  const ofPairs = among(pairs, () => [...indices(groups.count)].flatMap((group) => [...groups.pairsOf(group)]));
  const ofTests = redundancy && among(redundancy.tests, () => [...rows]);
  return (isWanted) => ofTests?.(isWanted) ?? ofPairs(isWanted);
}

/** A pair of loci is redundant if it is so for any of its genes. */
function kindOfLoci(redundancy: Redundancy, rows: number[]): 'redundant' | 'partial' {
  return rows.some((row) => redundancyAt(redundancy, row) === 'redundant') ? 'redundant' : 'partial';
}

export const overviewNetwork = remembered(
  (groups: Groups, catalog: Catalog, result: LassoResult, redundant: RedundantPairs): NetworkPlan => {
    const graph = new GraphBuilder(catalog);
    const [{ ids }, { redundancy }] = [catalog.variants, result];
    const lists = redundancy ? byLocusPair(redundant.distant, redundancy, catalog) : [];
    let drawnLists = 0;
    for (const rows of lists.slice(0, MOST.redundantLoci)) {
      if (!redundancy || graph.size > IN_VIEW.nodes / 2) break;
      const { a, b, gene } = redundancy.tests;
      const ends = [pick(a, rows), pick(b, rows)].map((leads) =>
        graph.node({ kind: 'variant', id: textAt(ids, leads[0]), label: locusText(catalog, leads), detail: '' }),
      );
      graph.link(kindOfLoci(redundancy, rows), ends[0], ends[1]);
      for (const row of rows.slice(0, IN_VIEW.genes)) {
        for (const end of ends) graph.link('eqtl', end, graph.gene(gene[row]));
      }
      drawnLists++;
    }
    const hubs = hubsOf(groups);
    let drawnHubs = 0;
    for (const { variant, groups: own } of hubs) {
      if (graph.size >= IN_VIEW.nodes) break;
      const size = new Set(own.flatMap((group) => [...groups.variantsOf(group)])).size;
      const detail = `${counted(size, 'variant')}, ${counted(new Set(own.map((group) => groups.geneOf(group))).size, 'gene')}`;
      const node = graph.node({ kind: 'group', id: textAt(ids, variant), label: placeText(catalog, variant), detail });
      for (const group of own.slice(0, hubs.length > IN_VIEW.variants ? 1 : MOST.genesNamed)) {
        graph.link('eqtl', node, graph.gene(groups.geneOf(group)));
      }
      drawnHubs++;
    }
    const part = (drawn: number, all: number, noun: string, plural: string): string[] =>
      all === 0 ? [] : [`${drawn < all ? `${drawn} of ` : ''}${counted(all, noun, plural)}`];
    const parts = [
      ...part(drawnLists, lists.length, 'redundant pair of loci', 'redundant pairs of loci'),
      ...part(drawnHubs, hubs.length, 'locus with groups', 'loci with groups'),
    ];
    const caption =
      'The loci with the most genes are drawn, each with its strongest genes, as ellipses. A green bracket joins two redundant loci. A stack is a locus with all the variants of its groups.';
    return {
      graph: graph.finish(),
      find: finder(catalog, result, groups, redundant),
      figure: { ...FIGURE, title: `Alternative eQTLs: ${parts.join(', and ')}`, caption },
    };
  },
);

/**
 * The paper's figure 6, for one locus. It has the redundant set of the row `test`, and the `chosen` group. Without such a set, it
 * has as many of the hub's other groups as can be read.
 */
export const openedNetwork = remembered(
  (
    groups: Groups,
    catalog: Catalog,
    result: LassoResult,
    redundant: RedundantPairs,
    test?: number,
    chosen?: number,
  ): NetworkPlan => {
    const { pairs, redundancy } = result;
    const graph = new GraphBuilder(catalog);
    const set = redundant.setOf.get(test ?? -1);
    if (set && redundancy) {
      const { a, b } = redundancy.tests;
      for (const variant of set.variants) graph.link('eqtl', graph.variant(variant), graph.gene(set.gene));
      for (const row of set.rows) {
        graph.link(redundancyAt(redundancy, row), graph.variant(a[row]), graph.variant(b[row]));
      }
    }
    const hub = set || chosen === undefined ? undefined : hubsOf(groups).find((own) => own.groups.includes(chosen));
    const [variants, genes] = [new Set<number>(), new Set<number>()];
    for (const group of new Set([...(chosen === undefined ? [] : [chosen]), ...(hub?.groups ?? [])])) {
      const members = groups.variantsOf(group);
      const isFull =
        genes.size === IN_VIEW.genes ||
        new Set([...variants, ...members]).size > Math.max(variants.size, IN_VIEW.variants);
      if (genes.size > 0 && isFull) continue;
      genes.add(groups.geneOf(group));
      for (const variant of members) graph.link('eqtl', graph.variant(variant), graph.gene(groups.geneOf(group)));
      for (const variant of members) variants.add(variant);
      for (const row of groups.pairsOf(group)) {
        graph.link(kindAt(result, row), graph.variant(pairs.a[row]), graph.variant(pairs.b[row]));
      }
    }
    const all = new Set(hub?.groups.map((group) => groups.geneOf(group))).size;
    const title = hub
      ? `Alternative eQTLs at ${placeText(catalog, hub.variant)}: ${genes.size < all ? `${genes.size} of ${thousands(all)} genes` : counted(all, 'gene')}`
      : `Alternative eQTLs of ${geneName(catalog, set?.gene ?? [...genes][0])}`;
    const caption =
      'Rectangles are variants, with any gene that they overlap. Ellipses are their target genes, and the selected one has a heavy outline. Brackets join the pairs that pass the cutoffs.';
    return {
      graph: graph.finish(),
      find: finder(catalog, result, groups, redundant),
      figure: { ...FIGURE, title, caption },
    };
  },
);

export function genomeMap(
  groups: Groups,
  catalog: Catalog,
  result: LassoResult,
  { distant }: RedundantPairs,
  onPick?: (variant: number) => void,
): Figure {
  const { pairs, redundancy } = result;
  const unlinked = [...indices(groups.count)]
    .flatMap((group) => Array.from(groups.pairsOf(group)))
    .filter((row) => kindAt(result, row) === 'unlinked')
    .slice(0, MOST.unlinkedArcs);
  const arcOf = (
    { gene, a, b }: Record<'gene' | 'a' | 'b', Float64Array>,
    rows: number[],
  ): { a: number; b: number; genes: number[] } => ({
    a: a[rows[0]],
    b: b[rows[0]],
    genes: [...new Set(pick(gene, rows))],
  });
  return locusMap(
    {
      name: 'alternatives-map',
      title: 'Alternatives across the genome',
      caption:
        'A bar counts the groups at a locus. Arcs join redundant loci, and the strongest unlinked pairs whose weights trade.',
      hint: 'Click a bar to open it.',
    },
    {
      catalog,
      onPick,
      bars: hubsOf(groups).map((hub) => ({ variant: hub.variant, genes: hub.groups.length })),
      arcs: [
        ...(redundancy
          ? byLocusPair(distant, redundancy, catalog).map((rows) => ({
              ...arcOf(redundancy.tests, rows),
              kind: kindOfLoci(redundancy, rows),
            }))
          : []),
        ...gatherByLoci(catalog, unlinked, (row) => [pairs.a[row], pairs.b[row]]).map((rows) => ({
          ...arcOf(pairs, rows),
          kind: 'unlinked' as const,
        })),
      ],
    },
  );
}
