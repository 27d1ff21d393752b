import { type ReactElement, memo } from 'react';
import type { Size } from '../kit/figure';
import { Legend, type LegendItem, legendHeight } from '../kit/legend';
import { usePalette } from '../kit/palette';
import { fitText } from '../kit/text';
import { componentsOf, type Graph, type GraphNode } from './graph';
import { COLUMNS, isInColumns, viewportOn, type Layout, type Point, type Viewport } from './layout';
import { at, bowedRoute, columnRoute, Link, LINK_STYLES, type End } from './links';
import { DETAIL_SIZE, halfSize, widestHalf, WIDEST_LABEL } from './node-size';

const DIMMED = 0.3;

export function networkLegend({ links }: Graph): LegendItem[] {
  const kinds = new Set<string>(links.map(({ kind }) => kind));
  return Object.entries(LINK_STYLES).flatMap(([kind, style]) => (kinds.has(kind) ? [style] : []));
}

interface DrawingProps {
  graph: Graph;
  layout: Layout;
  /** Drawn with a heavy outline. */
  selected: Set<string>;
  /** Unless this is empty, all other nodes are dimmed. */
  focus: Set<string>;
}

function Node({
  node,
  centre,
  isSelected,
  opacity,
}: {
  node: GraphNode;
  centre: Point;
  isSelected: boolean;
  opacity: number;
}): ReactElement {
  const palette = usePalette();
  const half = halfSize(node);
  const isStack = node.kind === 'set' || node.kind === 'group';
  const shape = (props: object): ReactElement =>
    node.kind === 'gene' ? (
      <ellipse rx={half.x} ry={half.y} {...props} />
    ) : (
      <rect
        x={-half.x}
        y={-half.y}
        width={2 * half.x}
        height={2 * half.y}
        rx={isStack || node.kind === 'trait' ? 9 : 2}
        {...props}
      />
    );
  const ofPhenotypes: Partial<Record<GraphNode['kind'], string[]>> = {
    gene: [palette.paleOrange, palette.orange],
    trait: [palette.grid, palette.green],
  };
  const [fill, stroke] = ofPhenotypes[node.kind] ?? [palette.paleBlue, palette.blue];
  return (
    <g data-node={node.key} transform={`translate(${at(centre)})`}>
      <title>{[node.id, node.label !== node.id && node.label, node.detail].filter(Boolean).join('\n')}</title>
      {opacity < 1 && shape({ fill: palette.paper })}
      <g opacity={opacity}>
        {isStack && shape({ fill, stroke, strokeWidth: 0.9, transform: 'translate(3.5 -3.5)' })}
        {shape({ fill, stroke: isSelected ? palette.ink : stroke, strokeWidth: isSelected ? 2.2 : 0.9 })}
        <text y={node.detail ? -2 : 4} textAnchor="middle">
          {fitText(node.label, WIDEST_LABEL)}
        </text>
        {node.detail && (
          <text y={10} fontSize={DETAIL_SIZE} textAnchor="middle">
            {fitText(node.detail, WIDEST_LABEL, DETAIL_SIZE)}
          </text>
        )}
      </g>
    </g>
  );
}

// Apart from the viewport, so that zooming redraws nothing.
const Drawing = memo(function Drawing({ graph, layout, selected, focus }: DrawingProps): ReactElement {
  const nodes = new Map(
    graph.nodes.map((node): [string, End] => [node.key, [node, layout.get(node.key) ?? { x: 0, y: 0 }]]),
  );
  const opacityOf = (...keys: string[]): number =>
    focus.size === 0 || keys.every((key) => focus.has(key)) ? 1 : DIMMED;
  const routed = componentsOf(graph).flatMap((component) => {
    const half = isInColumns(component) && widestHalf(component);
    return component.links.map((link) => {
      const ends = [link.source, link.target].map((key) => nodes.get(key)).filter((end) => end !== undefined);
      return { ...link, route: half ? columnRoute(ends, half, COLUMNS.rowHeight) : bowedRoute(ends) };
    });
  });
  // A link is drawn over any node that it passes, and is clicked beneath it.
  return (
    <>
      {routed.map(({ key, kind, route }) => (
        <path
          key={key}
          data-link={key}
          d={route.path}
          fill="none"
          strokeWidth={kind === 'eqtl' ? 4 : 7}
          pointerEvents="stroke"
        />
      ))}
      {[...nodes].map(([key, [node, centre]]) => (
        <Node key={key} node={node} centre={centre} isSelected={selected.has(key)} opacity={opacityOf(key)} />
      ))}
      <g pointerEvents="none">
        {routed.map(({ key, kind, route, source, target }) => (
          <Link key={key} kind={kind} route={route} opacity={opacityOf(source, target)} />
        ))}
      </g>
    </>
  );
});

/** The Lasso paper's figure 6: variants as rectangles, genes as ellipses. Without a viewport, it shows everything. */
export function Network({
  size,
  viewport,
  ...drawing
}: DrawingProps & { size: Size; viewport?: Viewport }): ReactElement {
  const palette = usePalette();
  const legend = networkLegend(drawing.graph);
  const top = legendHeight(legend, size.width);
  const { x, y, k } = viewport ?? viewportOn(drawing.graph, [...drawing.layout.values()], { ...size, top });
  return (
    <>
      <g transform={`translate(${at({ x, y })}) scale(${k.toFixed(4)})`}>
        <Drawing {...drawing} />
      </g>
      <rect width={size.width} height={top} fill={palette.paper} />
      <Legend items={legend} width={size.width} />
    </>
  );
}

export const NETWORK_HEIGHT = 470;
