import { type ReactElement, useId, useMemo, useState } from 'react';
import type { Figure, Size } from '../../plot/kit/figure';
import { legendHeight } from '../../plot/kit/legend';
import { holdsAny, printedNetwork, READABLE } from '../../plot/network/figure';
import { componentsOf, type Graph, type GraphLink, type GraphNode, neighbourhood } from '../../plot/network/graph';
import { type Layout, type Point, type Viewport, layOut, viewportOn } from '../../plot/network/layout';
import { Network, NETWORK_HEIGHT, networkLegend } from '../../plot/network/network';
import { FigureCard } from './figure-card';
import { NetworkSurface } from './network-surface';

const ZOOM_STEP = 1.5;

interface Props {
  figure: Omit<Figure, 'draw'>;
  graph: Graph;
  /** The keys of the selected nodes. */
  selected: string[];
  onNode: (node: GraphNode) => void;
  onLink?: (link: GraphLink) => void;
  /** Selects a finding that is not drawn, and says whether there was one. */
  selectUndrawn: (isWanted: (name: string) => boolean) => boolean;
}

/** A network that opens on the selection, and can be zoomed, dragged, searched and clicked. */
export function NetworkCard({ figure, graph, selected, onNode, onLink, selectUndrawn }: Props): ReactElement {
  const listId = useId();
  const [missed, setMissed] = useState(false);
  const [dragged, setDragged] = useState<{ graph: Graph; places: Layout }>();
  const moved = dragged?.graph === graph ? dragged.places : undefined;
  const automatic = useMemo(() => layOut(graph), [graph]);
  const layout = useMemo(
    () => new Map([...automatic].map(([key, point]) => [key, moved?.get(key) ?? point])),
    [automatic, moved],
  );

  const selectionKey = JSON.stringify(selected.filter((key) => automatic.has(key)));
  const chosen = useMemo(() => new Set(JSON.parse(selectionKey) as string[]), [selectionKey]);
  const near = useMemo(() => neighbourhood(graph, chosen), [graph, chosen]);

  // The user's own view holds until the network or the selection changes.
  const [own, setOwn] = useState<{
    graph: Graph;
    selectionKey: string;
    showsAll: boolean;
    view?: (size: Size) => Viewport;
  }>();
  const { showsAll = false, view } = own?.graph === graph && own.selectionKey === selectionKey ? own : {};
  const show = (next: (size: Size) => Viewport): void => setOwn({ graph, selectionKey, showsAll, view: next });
  const focus = useMemo(() => (showsAll ? new Set<string>() : near), [showsAll, near]);

  function viewportFor(size: Size): Viewport {
    if (view) return view(size);
    const frame = { ...size, top: legendHeight(networkLegend(graph), size.width) };
    const on = (keys: Iterable<string>): Viewport =>
      viewportOn(
        graph,
        [...keys].flatMap((key): Point[] | Point => automatic.get(key) ?? []),
        frame,
      );
    const whole = on(automatic.keys());
    if (showsAll || chosen.size === 0 || whole.k >= READABLE) return whole;
    return on(near).k >= READABLE ? on(near) : zoomed(on(chosen), size, Math.min(1, READABLE / on(chosen).k));
  }

  function search(text: string): void {
    const wanted = text.trim().toLowerCase();
    if (wanted === '') return;
    const isWanted = (name: string): boolean => name.toLowerCase() === wanted;
    const found = graph.nodes.find(({ id, label, detail }) => [id, label, detail].some(isWanted));
    if (found) onNode(found);
    setMissed(!found && !selectUndrawn(isWanted));
  }

  /** The components that are lit, or else those in view. */
  function exported(size: Size): Figure {
    const { x, y, k } = viewportFor(size);
    const isInView = ({ x: across, y: down }: Point): boolean =>
      Math.abs(x + k * across - size.width / 2) <= size.width / 2 &&
      Math.abs(y + k * down - size.height / 2) <= size.height / 2;
    const keys =
      focus.size > 0 ? focus : new Set([...layout].flatMap(([key, point]) => (isInView(point) ? [key] : [])));
    return printedNetwork(
      { figure, graph },
      componentsOf(graph).filter((part) => keys.size === 0 || holdsAny(part, keys)),
      chosen,
      layout,
    );
  }

  const tools = (
    <>
      {missed && <span role="status">Not in this network</span>}
      <input
        type="search"
        list={listId}
        placeholder="Find, then Enter"
        aria-label="Find a gene or variant in the network"
        onChange={() => setMissed(false)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && search(currentTarget.value)}
      />
      <datalist id={listId}>
        {graph.nodes.map(({ key, label }) => (
          <option key={key}>{label}</option>
        ))}
      </datalist>
      <button
        type="button"
        className="quiet"
        aria-label="Zoom in"
        onClick={() => show((size) => zoomed(viewportFor(size), size, ZOOM_STEP))}
      >
        +
      </button>
      <button
        type="button"
        className="quiet"
        aria-label="Zoom out"
        onClick={() => show((size) => zoomed(viewportFor(size), size, 1 / ZOOM_STEP))}
      >
        −
      </button>
      <button type="button" className="quiet" onClick={() => setOwn({ graph, selectionKey, showsAll: !showsAll })}>
        {showsAll ? 'Show selection' : 'Show all'}
      </button>
    </>
  );

  return (
    <FigureCard
      tools={tools}
      exported={exported}
      figure={{
        ...figure,
        height: NETWORK_HEIGHT,
        draw: (size) => (
          <Network
            size={size}
            graph={graph}
            layout={layout}
            selected={chosen}
            focus={focus}
            viewport={viewportFor(size)}
          />
        ),
      }}
      wrap={(drawing, size) => (
        <NetworkSurface
          viewport={viewportFor(size)}
          onViewport={(viewport) => show(() => viewport)}
          onMove={(key, to) => setDragged({ graph, places: new Map(moved).set(key, to) })}
          onClick={({ node, link }) => {
            for (const clicked of graph.nodes) if (clicked.key === node) onNode(clicked);
            for (const clicked of graph.links) if (clicked.key === link) onLink?.(clicked);
          }}
        >
          {drawing}
        </NetworkSurface>
      )}
    />
  );
}

/** About the middle of the frame. */
function zoomed({ x, y, k }: Viewport, { width, height }: Size, factor: number): Viewport {
  return { k: k * factor, x: width / 2 + factor * (x - width / 2), y: height / 2 + factor * (y - height / 2) };
}
