import {
  type SimulationNodeDatum,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  max,
  mean,
  min,
  sum,
} from 'd3';
import { type Graph, componentsOf } from './graph';
import { widestHalf } from './node-size';

export interface Point {
  x: number;
  y: number;
}

export type Layout = Map<string, Point>;

/** A large component's nodes sit on a grid of bricks, so that no two can overlap. */
const BRICK = { height: 58, gap: 22 };
/** A small component has its variants in one column, and its genes in another. */
export const COLUMNS = { mostRows: 24, rowHeight: 42, gap: 60, gapForEachRow: 14 };
/** The room around a component's outermost centres, besides half of its widest node. On the left it holds the brackets. */
const MARGIN = { left: 52, right: 10, above: 24 };
const TICKS = 90;
const MOST_REMEMBERED = 2000;
const PAGE_WIDTH = 920;

/** A component with its margins, from (0, 0). */
interface Part {
  places: [key: string, centre: Point][];
  width: number;
  height: number;
}

/** The free brick nearest to a point. Odd rows are shifted by half a brick. */
function nearestFree(taken: Set<string>, { x, y }: Point): Point {
  for (let reach = 2; ; reach *= 2) {
    let best: Point | undefined;
    let least = reach ** 2;
    for (let row = Math.round(y) - 2 * reach; row <= y + 2 * reach; row++) {
      for (let column = Math.round(x) - reach + (row & 1) / 2; column <= x + reach; column++) {
        const distance = (column - x) ** 2 + ((row - y) / 2) ** 2;
        if (distance < least && !taken.has(`${column},${row}`)) [best, least] = [{ x: column, y: row }, distance];
      }
    }
    if (best) return best;
  }
}

function onBricks({ nodes, links }: Graph): Part['places'] {
  const width = 2 * widestHalf({ nodes, links }) + BRICK.gap;
  const bodies: (SimulationNodeDatum & { key: string })[] = nodes.map(({ key }) => ({ key }));
  const springs = links.map(({ source, target }) => ({ source, target }));
  forceSimulation(bodies)
    .alphaDecay(1 - 0.01 ** (1 / TICKS))
    .force(
      'springs',
      forceLink<(typeof bodies)[number], (typeof springs)[number]>(springs)
        .id(({ key }) => key)
        .distance(36),
    )
    .force('repulsion', forceManyBody().strength(-70).theta(1.2))
    .force('x', forceX().strength(0.06))
    .force('y', forceY().strength(0.09))
    .stop()
    .tick(TICKS);

  // The best connected choose their cells first.
  const degree = new Map<string, number>();
  for (const key of links.flatMap(({ source, target }) => [source, target])) {
    degree.set(key, (degree.get(key) ?? 0) + 1);
  }
  const taken = new Set<string>();
  return bodies
    .toSorted((a, b) => (degree.get(b.key) ?? 0) - (degree.get(a.key) ?? 0))
    .map(({ key, x = 0, y = 0 }): [string, Point] => {
      const cell = nearestFree(taken, { x: x / 48, y: y / 22 });
      taken.add(`${cell.x},${cell.y}`);
      return [key, { x: cell.x * width, y: cell.y * BRICK.height }];
    });
}

export function isInColumns({ nodes, links }: Graph): boolean {
  const genes = new Set(nodes.filter(({ kind }) => kind === 'gene').map(({ key }) => key));
  return (
    Math.max(genes.size, nodes.length - genes.size) <= COLUMNS.mostRows &&
    !links.some(({ source, kind }) => genes.has(source) || kind === 'qtl')
  );
}

/** Each gene goes level with the middle of its variants, as far as the others allow, so that few arrows cross. */
function inColumns(component: Graph): Part['places'] {
  const { nodes, links } = component;
  const variants = nodes.filter(({ kind }) => kind !== 'gene').map(({ key }) => key);
  const levelOf = (gene: string): number =>
    mean(links, ({ source, target }) => (target === gene ? variants.indexOf(source) : undefined)) ?? 0;
  const genes = nodes
    .filter(({ kind }) => kind === 'gene')
    .map(({ key }) => key)
    .sort((a, b) => levelOf(a) - levelOf(b));
  const apart =
    2 * widestHalf(component) + COLUMNS.gap + COLUMNS.gapForEachRow * Math.max(variants.length, genes.length);
  return [variants, genes].flatMap((keys, column) =>
    keys.map((key, row): [string, Point] => [
      key,
      { x: column * apart, y: (row - (keys.length - 1) / 2) * COLUMNS.rowHeight },
    ]),
  );
}

/** The room that these centres' nodes take, at natural size. */
export function boundsOf(centres: Point[], half: number): Record<'left' | 'top' | 'width' | 'height', number> {
  const [left = 0, right = 0] = [min(centres, ({ x }) => x), max(centres, ({ x }) => x)];
  const [top = 0, bottom = 0] = [min(centres, ({ y }) => y), max(centres, ({ y }) => y)];
  return {
    left: left - half - MARGIN.left,
    top: top - MARGIN.above,
    width: right - left + 2 * half + MARGIN.left + MARGIN.right,
    height: bottom - top + 2 * MARGIN.above,
  };
}

function partOf(component: Graph, places: Part['places']): Part {
  const { left, top, width, height } = boundsOf(
    places.map(([, centre]) => centre),
    widestHalf(component),
  );
  return { places: places.map(([key, { x, y }]) => [key, { x: x - left, y: y - top }]), width, height };
}

/** A slider changes few components at a step, so the rest are not laid out again. */
const remembered = new Map<string, Part>();

function partFor(component: Graph): Part {
  const key = component.nodes[0].key + widestHalf(component) + component.links.map((link) => link.key).join('');
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  const part = remembered.get(key) ?? partOf(component, (isInColumns(component) ? inColumns : onBricks)(component));
  remembered.set(key, part);
  return part;
}

/** Shelves the parts in their order. `widthFor` gives a shelf's width from their area. */
function shelve(parts: Part[], widthFor: (area: number) => number): Layout {
  const shelfWidth = Math.max(
    max(parts, ({ width }) => width) ?? 0,
    PAGE_WIDTH,
    widthFor(sum(parts, ({ width, height }) => width * height)),
  );
  const layout: Layout = new Map();
  let [left, top, shelfHeight] = [0, 0, 0];
  for (const { places, width, height } of parts) {
    if (left > 0 && left + width > shelfWidth) [left, top, shelfHeight] = [0, top + shelfHeight, 0];
    for (const [key, { x, y }] of places) layout.set(key, { x: left + x, y: top + y });
    left += width;
    shelfHeight = Math.max(shelfHeight, height);
  }
  return layout;
}

/** Lays out each component by itself, and shelves them in about a screen's proportions. */
export function layOut(graph: Graph): Layout {
  return shelve(componentsOf(graph).map(partFor), (area) => Math.sqrt(2.6 * area));
}

/** Shelves these components afresh, in a page's proportions. Each keeps the shape that it has in `layout`. */
export function gatherOnPage(components: Graph[], layout: Layout): Layout {
  const placesOf = ({ nodes }: Graph): Part['places'] =>
    nodes.map(({ key }) => [key, layout.get(key) ?? { x: 0, y: 0 }]);
  return shelve(
    components.map((component) => partOf(component, placesOf(component))),
    Math.sqrt,
  );
}

export interface Viewport extends Point {
  k: number;
}

/** The zoom and shift that show these centres of a graph's nodes in a frame, at no more than natural size. */
export function viewportOn(
  graph: Graph,
  centres: Point[],
  frame: { width: number; height: number; top: number },
): Viewport {
  const { left, top, width, height } = boundsOf(centres, widestHalf(graph));
  const room = frame.height - frame.top;
  const k = Math.min(1, frame.width / width, room / height);
  return { k, x: frame.width / 2 - k * (left + width / 2), y: frame.top + room / 2 - k * (top + height / 2) };
}
