import { thousands } from '../../base/words';
import type { PairKind } from '../../engine/linkage';
import { geneName, type Catalog } from '../../study/genome/catalog';

export interface GraphNode {
  key: string;
  kind: 'variant' | 'set' | 'gene';
  /** The ID of the variant, of the gene, or of a set's lead variant. */
  id: string;
  label: string;
  /** A second line, such as the gene that a variant overlaps. */
  detail: string;
}

export interface GraphLink {
  key: string;
  kind: 'eqtl' | 'backup' | 'interaction' | PairKind;
  source: string;
  target: string;
}

export interface Graph {
  nodes: GraphNode[];
  links: GraphLink[];
}

export function nodeKey(kind: GraphNode['kind'], id: string): string {
  return `${kind}:${id}`;
}

/** Adds each node and link once, however often it is named. */
export class GraphBuilder {
  private readonly catalog: Catalog;
  private readonly nodes = new Map<string, GraphNode>();
  private readonly links = new Map<string, GraphLink>();

  constructor(catalog: Catalog) {
    this.catalog = catalog;
  }

  node(node: Omit<GraphNode, 'key'>, key: string = nodeKey(node.kind, node.id)): string {
    if (!this.nodes.has(key)) this.nodes.set(key, { ...node, key });
    return key;
  }

  variant(variant: number): string {
    const { ids, symbols } = this.catalog.variants;
    return this.node({ kind: 'variant', id: ids[variant], label: ids[variant], detail: symbols[variant] });
  }

  gene(gene: number): string {
    return this.node({
      kind: 'gene',
      id: this.catalog.genes.ids[gene],
      label: geneName(this.catalog, gene),
      detail: '',
    });
  }

  link(kind: GraphLink['kind'], source: string, target: string): void {
    const key = JSON.stringify([source, target]);
    this.links.set(key, { key, kind, source, target });
  }

  finish(): Graph {
    return { nodes: [...this.nodes.values()], links: [...this.links.values()] };
  }
}

/** The nodes within one link of those given, and those given. */
export function neighbourhood({ links }: Graph, keys: Set<string>): Set<string> {
  const touching = links.filter(({ source, target }) => keys.has(source) || keys.has(target));
  return new Set([...keys, ...touching.flatMap(({ source, target }) => [source, target])]);
}

/** The connected parts of a graph, largest first. */
export function componentsOf({ nodes, links }: Graph): Graph[] {
  const parent = new Map(nodes.map(({ key }) => [key, key]));
  const rootOf = (key: string): string => {
    const above = parent.get(key) ?? key;
    const root = above === key ? key : rootOf(above);
    parent.set(key, root);
    return root;
  };
  for (const { source, target } of links) parent.set(rootOf(target), rootOf(source));
  const parts = new Map<string, Graph>();
  for (const node of nodes) {
    const part = parts.get(rootOf(node.key)) ?? { nodes: [], links: [] };
    part.nodes.push(node);
    parts.set(rootOf(node.key), part);
  }
  for (const link of links) parts.get(rootOf(link.source))?.links.push(link);
  return [...parts.values()].sort((a, b) => b.nodes.length - a.nodes.length);
}

export const MOST_DRAWN = 800;

/** The first of `rows`; and a sentence, if that is not all. */
export function firstOf(rows: Int32Array, noun: string): [Int32Array, string] {
  return [
    rows.subarray(0, MOST_DRAWN),
    rows.length > MOST_DRAWN ? `The best ${MOST_DRAWN} of ${thousands(rows.length)} ${noun}. ` : '',
  ];
}
