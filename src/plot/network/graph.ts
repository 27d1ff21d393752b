import { thousands } from '../../base/words';
import type { PairWords } from '../../engine/reporting/gene-findings';
import { textAt } from '../../numerics/arrays/texts';
import { geneName, type Catalog, type Features } from '../../study/genome/catalog';

export interface GraphNode {
  key: string;
  kind: 'variant' | 'set' | 'group' | 'gene' | 'trait';
  /** The ID of the variant, of the gene, or of the variant that leads a set or a group. */
  id: string;
  label: string;
  /** A second line, such as the gene that a variant overlaps. */
  detail: string;
}

export interface GraphLink {
  key: string;
  kind: 'eqtl' | 'qtl' | 'mediates' | 'interaction' | PairWords['kind'];
  source: string;
  target: string;
}

export interface Graph {
  nodes: GraphNode[];
  links: GraphLink[];
}

export function isArrow(kind: GraphLink['kind']): boolean {
  return kind === 'eqtl' || kind === 'qtl' || kind === 'mediates';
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

  get size(): number {
    return this.nodes.size;
  }

  node(node: Omit<GraphNode, 'key'>, key: string = nodeKey(node.kind, node.id)): string {
    if (!this.nodes.has(key)) this.nodes.set(key, { ...node, key });
    return key;
  }

  variant(variant: number): string {
    const { ids, symbols } = this.catalog.variants;
    return this.node({
      kind: 'variant',
      id: textAt(ids, variant),
      label: textAt(ids, variant),
      detail: textAt(symbols, variant),
    });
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

/** The connected parts of a graph: first those with a redundant pair, and otherwise the largest. */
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
  const leads = (part: Graph): number =>
    Number(part.links.some(({ kind }) => kind === 'redundant' || kind === 'partial'));
  return [...parts.values()].sort((a, b) => leads(b) - leads(a) || b.nodes.length - a.nodes.length);
}

export const MOST_DRAWN = 800;

/** The first of `rows`, and any `wanted` from further down; and a sentence, if that is not all. */
export function firstOf(rows: Int32Array, noun: string, wanted?: number): [number[], string] {
  const drawn = [...rows.subarray(0, MOST_DRAWN), ...(wanted === undefined ? [] : [wanted])];
  return [drawn, rows.length > MOST_DRAWN ? `The best ${MOST_DRAWN} of ${thousands(rows.length)} ${noun}. ` : ''];
}

/** `row`, if it stands too far down to be drawn unless asked for. */
export function beyondDrawn(rows: Int32Array, row?: number): number | undefined {
  return row !== undefined && rows.indexOf(row) >= MOST_DRAWN ? row : undefined;
}

/** By ID. */
export type Finding = Partial<Record<'gene' | 'variant' | 'partner', string>>;
export type Finder = (isWanted: (name: string) => boolean) => Finding | undefined;

/** Searches all of a network's findings, drawn or not. */
export function finderOf(
  { genes, variants }: Catalog,
  rows: () => Iterable<number>,
  { gene, variant, partner }: Record<'gene' | 'variant', Float64Array> & { partner?: Float64Array },
): Finder {
  return (isWanted) => {
    const names = (of: Features, i = -1): boolean =>
      i >= 0 && (isWanted(textAt(of.ids, i)) || isWanted(textAt(of.symbols, i)));
    for (const row of rows()) {
      if (!names(genes, gene[row]) && !names(variants, variant[row]) && !names(variants, partner?.[row])) continue;
      return {
        gene: genes.ids[gene[row]],
        variant: textAt(variants.ids, variant[row]),
        partner: partner && textAt(variants.ids, partner[row]),
      };
    }
    return undefined;
  };
}

/** The IDs of the genes that all these nodes point to. */
export function commonTargets({ nodes, links }: Graph, keys: string[]): string[] {
  const targets = keys.map(
    (key) => new Set(links.flatMap(({ kind, source, target }) => (kind === 'eqtl' && source === key ? [target] : []))),
  );
  return nodes.filter(({ key }) => targets.every((of) => of.has(key))).map(({ id }) => id);
}
