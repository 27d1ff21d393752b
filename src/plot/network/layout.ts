import { type SimulationNodeDatum, forceLink, forceManyBody, forceSimulation, forceX, forceY, max, min, sum } from 'd3';
import { type Graph, componentsOf } from './graph';

export interface Point {
  x: number;
  y: number;
}

export type Layout = Map<string, Point>;

/** Nodes sit on a grid of bricks, so that no two can overlap. */
const CELL = { width: 152, height: 58 };
const TICKS = 90;
const GAP = 0.5;
const MOST_REMEMBERED = 2000;
const CELLS_ACROSS_A_PAGE = 6;

/** In cells, from (0, 0). */
interface Part {
  cells: [key: string, cell: Point][];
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

function layOutComponent({ nodes, links }: Graph): Part {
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
  const cells = bodies
    .toSorted((a, b) => (degree.get(b.key) ?? 0) - (degree.get(a.key) ?? 0))
    .map(({ key, x = 0, y = 0 }): [string, Point] => {
      const cell = nearestFree(taken, { x: x / 48, y: y / 22 });
      taken.add(`${cell.x},${cell.y}`);
      return [key, cell];
    });
  return partOf(cells);
}

function partOf(cells: Part['cells']): Part {
  const [left = 0, top = 0] = [min(cells, ([, { x }]) => x), min(cells, ([, { y }]) => y)];
  const [right = 0, bottom = 0] = [max(cells, ([, { x }]) => x), max(cells, ([, { y }]) => y)];
  return {
    cells: cells.map(([key, { x, y }]) => [key, { x: x - left, y: y - top }]),
    width: right - left + 1,
    height: bottom - top + 1,
  };
}

/** A slider changes few components at a step, so the rest are not laid out again. */
const remembered = new Map<string, Part>();

function partFor(component: Graph): Part {
  const key = component.nodes[0].key + component.links.map((link) => link.key).join('');
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  const part = remembered.get(key) ?? layOutComponent(component);
  remembered.set(key, part);
  return part;
}

/** Shelves the parts, tallest first. `widthFor` gives a shelf's width from their area, both in cells. */
function shelve(parts: Part[], widthFor: (area: number) => number): Layout {
  const area = sum(parts, ({ width, height }) => (width + GAP) * (height + 2 * GAP));
  const shelfWidth = Math.max(max(parts, ({ width }) => width) ?? 0, widthFor(area));
  const layout: Layout = new Map();
  let [left, top, shelfHeight] = [0, 0, 0];
  for (const { cells, width, height } of parts.toSorted((a, b) => b.height - a.height)) {
    if (left > 0 && left + width > shelfWidth) [left, top, shelfHeight] = [0, top + shelfHeight + 2 * GAP, 0];
    for (const [key, { x, y }] of cells) layout.set(key, { x: (left + x) * CELL.width, y: (top + y) * CELL.height });
    left += width + GAP;
    shelfHeight = Math.max(shelfHeight, height);
  }
  return layout;
}

/** Lays out each component by itself, and shelves them in about a screen's proportions. */
export function layOut(graph: Graph): Layout {
  return shelve(componentsOf(graph).map(partFor), Math.sqrt);
}

/** Shelves these components afresh, in a page's proportions. Each keeps the shape that it has in `layout`. */
export function gatherOnPage(components: Graph[], layout: Layout): Layout {
  const inCells = ({ key }: { key: string }): [string, Point] => {
    const { x = 0, y = 0 } = layout.get(key) ?? {};
    return [key, { x: x / CELL.width, y: y / CELL.height }];
  };
  return shelve(
    components.map(({ nodes }) => partOf(nodes.map(inCells))),
    (area) => Math.max(CELLS_ACROSS_A_PAGE, Math.sqrt(area / 3)),
  );
}

/** The room that these points' nodes take, at natural size. */
export function extentOf(points: Point[]): { width: number; height: number } {
  const { width, height } = partOf(points.map(({ x, y }) => ['', { x: x / CELL.width, y: y / CELL.height }]));
  return { width: width * CELL.width, height: height * CELL.height };
}

export interface Viewport extends Point {
  k: number;
}

/** The zoom and shift that show these points in a frame, at no more than natural size. */
export function viewportOn(points: Point[], frame: { width: number; height: number; top: number }): Viewport {
  const [left = 0, right = 0] = [min(points, ({ x }) => x), max(points, ({ x }) => x)];
  const [top = 0, bottom = 0] = [min(points, ({ y }) => y), max(points, ({ y }) => y)];
  const room = frame.height - frame.top;
  const k = Math.min(1, frame.width / (right - left + CELL.width), room / (bottom - top + CELL.height));
  return { k, x: (frame.width - k * (left + right)) / 2, y: frame.top + (room - k * (top + bottom)) / 2 };
}
