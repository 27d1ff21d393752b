import { once } from '../../base/once';
import { counted } from '../../base/words';
import type { Figure } from '../kit/figure';
import { legendHeight } from '../kit/legend';
import { componentsOf, type Finder, type Graph } from './graph';
import { boundsOf, gatherOnPage, layOut, type Layout } from './layout';
import { Network, networkLegend } from './network';
import { widestHalf } from './node-size';

/** Labels can still be read at this zoom: in a PDF they are then of 5 points. */
export const READABLE = 0.72;
const NODES_ON_A_PAGE = 60;
/** Wide enough for its title. */
const NARROWEST = 560;

/** A network with its words, before any view of it is chosen. */
export interface NetworkPlan {
  figure: Omit<Figure, 'draw'>;
  graph: Graph;
  /** Set where some findings may not be drawn. */
  find?: Finder;
}

/** In a report it draws a page's worth. On screen it opens on the `selected` nodes, and all of it can be explored. */
export interface NetworkFigure extends Figure {
  plan: NetworkPlan;
  selected: string[];
}

export function holdsAny({ nodes }: Graph, keys: Set<string>): boolean {
  return nodes.some(({ key }) => keys.has(key));
}

/**
 * These components of a network, whole and unfaded, in a figure that is never too small for their labels. Its title says if
 * they are not all of them.
 */
export function printedNetwork(
  { figure, graph: whole }: NetworkPlan,
  components: Graph[],
  selected: Set<string>,
  placed?: Layout,
): Figure {
  const graph = { nodes: components.flatMap(({ nodes }) => nodes), links: components.flatMap(({ links }) => links) };
  const layout = once(() => gatherOnPage(components, placed ?? layOut(graph)));
  const all = componentsOf(whole).length;
  return {
    ...figure,
    title:
      components.length < all ? `${figure.title} (${components.length} of ${counted(all, 'component')})` : figure.title,
    sizeAt(offered) {
      const natural = boundsOf([...layout().values()], widestHalf(graph));
      const width = Math.ceil(Math.max(NARROWEST, READABLE * natural.width, Math.min(offered, natural.width)));
      const height = natural.height * Math.min(1, width / natural.width);
      return { width, height: Math.ceil(height) + legendHeight(networkLegend(graph), width) };
    },
    draw: (size) => <Network size={size} graph={graph} layout={layout()} selected={selected} focus={new Set()} />,
  };
}

/** None, for a network with no nodes. */
export function networkFigures(plan: NetworkPlan, selected: string[] = []): NetworkFigure[] {
  const all = componentsOf(plan.graph);
  if (all.length === 0) return [];
  const keys = new Set(selected);
  const chosen = all.filter((component) => holdsAny(component, keys));
  let room = NODES_ON_A_PAGE - chosen.reduce((total, { nodes }) => total + nodes.length, 0);
  for (const component of all) {
    if (holdsAny(component, keys) || (chosen.length > 0 && component.nodes.length > room)) continue;
    chosen.push(component);
    room -= component.nodes.length;
  }
  return [{ ...printedNetwork(plan, chosen, keys), plan, selected }];
}
