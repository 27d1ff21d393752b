import { type ReactElement, memo } from 'react';
import type { Size } from '../kit/figure';
import { Legend, type LegendItem, legendHeight } from '../kit/legend';
import { usePalette } from '../kit/palette';
import { fitText, textWidth } from '../kit/text';
import type { Graph, GraphLink, GraphNode } from './graph';
import { viewportOn, type Layout, type Point, type Viewport } from './layout';

export const LINK_STYLES: Record<GraphLink['kind'], LegendItem> = {
  eqtl: { label: 'eQTL (arrow to its gene)', colour: 'muted' },
  identical: { label: 'Identical: the same genotypes', colour: 'purple', dash: '1.5 2.5' },
  linked: { label: 'Linked: inherited together', colour: 'blue', dash: '3.5 3.5' },
  unlinked: { label: 'Unlinked: inherited apart', colour: 'orange', dash: '7 3 2 3' },
  backup: { label: 'Backup: either is enough', colour: 'green' },
  'both-needed': { label: 'Both are needed', colour: 'gold', dash: '6 2' },
  interaction: { label: 'Interaction', colour: 'gold' },
};

const WIDEST_LABEL = 116;
const DIMMED = 0.3;

export function networkLegend({ links }: Graph): LegendItem[] {
  const kinds = new Set<string>(links.map(({ kind }) => kind));
  return Object.entries(LINK_STYLES).flatMap(([kind, style]) => (kinds.has(kind) ? [style] : []));
}

function halfSize({ kind, label, detail }: GraphNode): Point {
  const text = Math.min(WIDEST_LABEL, Math.max(textWidth(label), textWidth(detail, 10)));
  return { x: Math.round(text / 2) + (kind === 'gene' ? 12 : 7), y: detail ? 16 : kind === 'gene' ? 14 : 11 };
}

/** Where the line from a node's centre towards a point leaves its outline. */
function edgeOf(node: GraphNode, centre: Point, towards: Point): Point {
  const half = halfSize(node);
  const [across, down] = [(towards.x - centre.x) / (half.x + 1), (towards.y - centre.y) / (half.y + 1)];
  const reach = (node.kind === 'gene' ? Math.hypot(across, down) : Math.max(Math.abs(across), Math.abs(down))) || 1;
  return { x: centre.x + (towards.x - centre.x) / reach, y: centre.y + (towards.y - centre.y) / reach };
}

const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

interface DrawingProps {
  graph: Graph;
  layout: Layout;
  /** Drawn with a heavy outline. */
  selected: Set<string>;
  /** Unless this is empty, all other nodes are dimmed. */
  focus: Set<string>;
}

/** Links bow a little, so that none hides behind the nodes in a row or behind another link. */
function Link({ link, ends, opacity }: { link: GraphLink; ends: [GraphNode, Point][]; opacity: number }): ReactElement {
  const palette = usePalette();
  const { colour, dash } = LINK_STYLES[link.kind];
  const [[, from], [, to]] = ends;
  const bend = { x: (from.x + to.x) / 2 - 0.12 * (to.y - from.y), y: (from.y + to.y) / 2 + 0.12 * (to.x - from.x) };
  const [start, tip] = ends.map(([node, centre]) => edgeOf(node, centre, bend));
  const heading = Math.atan2(tip.y - bend.y, tip.x - bend.x);
  const barb = (turn: number): Point => ({
    x: tip.x - 8 * Math.cos(heading + turn),
    y: tip.y - 8 * Math.sin(heading + turn),
  });
  const curve = `M${at(start)}Q${at(bend)} ${at(tip)}`;
  return (
    <g data-link={link.key} opacity={opacity}>
      <path
        d={curve}
        fill="none"
        stroke={palette[colour]}
        strokeWidth={link.kind === 'eqtl' ? 0.9 : link.kind === 'backup' ? 4 : 2.4}
        strokeDasharray={dash}
      />
      {link.kind === 'eqtl' ? (
        <path d={`M${at(tip)}L${at(barb(0.38))}L${at(barb(-0.38))}Z`} fill={palette[colour]} />
      ) : (
        <path d={curve} fill="none" strokeWidth={12} pointerEvents="stroke" />
      )}
    </g>
  );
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
      <rect x={-half.x} y={-half.y} width={2 * half.x} height={2 * half.y} rx={isStack ? 9 : 2} {...props} />
    );
  const [fill, stroke] = node.kind === 'gene' ? [palette.paleOrange, palette.orange] : [palette.paleBlue, palette.blue];
  return (
    <g data-node={node.key} transform={`translate(${at(centre)})`} textAnchor="middle">
      <title>{[node.id, node.label !== node.id && node.label, node.detail].filter(Boolean).join('\n')}</title>
      {opacity < 1 && shape({ fill: palette.paper })}
      <g opacity={opacity}>
        {isStack && shape({ fill, stroke, strokeWidth: 0.9, transform: 'translate(3.5 -3.5)' })}
        {shape({ fill, stroke: isSelected ? palette.ink : stroke, strokeWidth: isSelected ? 2.2 : 0.9 })}
        <text y={node.detail ? -2 : 4}>{fitText(node.label, WIDEST_LABEL)}</text>
        {node.detail && (
          <text y={10} fontSize={10}>
            {fitText(node.detail, WIDEST_LABEL, 10)}
          </text>
        )}
      </g>
    </g>
  );
}

// Apart from the viewport, so that zooming redraws nothing.
const Drawing = memo(function Drawing({ graph, layout, selected, focus }: DrawingProps): ReactElement {
  const nodes = new Map(
    graph.nodes.map((node): [string, [GraphNode, Point]] => [node.key, [node, layout.get(node.key) ?? { x: 0, y: 0 }]]),
  );
  const opacityOf = (...keys: string[]): number =>
    focus.size === 0 || keys.every((key) => focus.has(key)) ? 1 : DIMMED;
  return (
    <>
      {graph.links.map((link) => {
        const ends = [link.source, link.target].map((key) => nodes.get(key)).filter((end) => end !== undefined);
        return <Link key={link.key} link={link} ends={ends} opacity={opacityOf(link.source, link.target)} />;
      })}
      {[...nodes].map(([key, [node, centre]]) => (
        <Node key={key} node={node} centre={centre} isSelected={selected.has(key)} opacity={opacityOf(key)} />
      ))}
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
  const { x, y, k } = viewport ?? viewportOn([...drawing.layout.values()], { ...size, top });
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
