import { once } from '../../base/once';
import { counted } from '../../base/words';
import type { Figure } from '../kit/figure';
import { legendHeight } from '../kit/legend';
import { componentsOf, type Finder, type Graph } from './graph';
import { extentOf, gatherOnPage, layOut, type Layout } from './layout';
import { Network, networkLegend } from './network';

/** Labels can still be read at this zoom: in a PDF they are then of 5 points. */
export const READABLE = 0.72;
const NODES_ON_A_PAGE = 60;
const NARROWEST = 320;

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

/** These components, whole and unfaded, in a figure that is never too small for their labels. */
export function printedNetwork(figure: NetworkPlan['figure'], components: Graph[], placed?: Layout): Figure {
  const graph = { nodes: components.flatMap(({ nodes }) => nodes), links: components.flatMap(({ links }) => links) };
  const layout = once(() => gatherOnPage(components, placed ?? layOut(graph)));
  const none = new Set<string>();
  return {
    ...figure,
    sizeAt(offered) {
      const natural = extentOf([...layout().values()]);
      const width = Math.ceil(Math.max(NARROWEST, READABLE * natural.width, Math.min(offered, natural.width)));
      const height = natural.height * Math.min(1, width / natural.width);
      return { width, height: Math.ceil(height) + legendHeight(networkLegend(graph), width) };
    },
    draw: (size) => <Network size={size} graph={graph} layout={layout()} selected={none} focus={none} />,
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
  const part = ` Drawn here are ${chosen.length} of its ${counted(all.length, 'component')}: the selected, and the largest that fit the page.`;
  const caption = plan.figure.caption + (chosen.length < all.length ? part : '');
  return [{ ...printedNetwork({ ...plan.figure, caption }, chosen), plan, selected }];
}
