// The links of a network. None may seem to start or end at a node that it only passes.
import type { ReactElement } from 'react';
import type { LegendItem } from '../kit/legend';
import { usePalette } from '../kit/palette';
import { isArrow, type GraphLink, type GraphNode } from './graph';
import type { Point } from './layout';
import { halfSize } from './node-size';

export const LINK_STYLES: Record<GraphLink['kind'], LegendItem> = {
  eqtl: { label: 'eQTL (arrow to its gene)', colour: 'muted' },
  mediates: { label: 'Called causal (arrow to its trait)', colour: 'orange' },
  qtl: { label: 'Locus with no gene called', colour: 'muted', dash: '4 3' },
  redundant: { label: 'Redundant', colour: 'green' },
  partial: { label: 'Partly redundant', colour: 'green', dash: '6 3' },
  synergistic: { label: 'Synergistic', colour: 'gold', dash: '6 2' },
  identical: { label: 'Identical genotypes', colour: 'purple', dash: '1.5 2.5' },
  linked: { label: 'Linked', colour: 'blue', dash: '3.5 3.5' },
  unlinked: { label: 'Unlinked', colour: 'orange', dash: '7 3 2 3' },
  interaction: { label: 'Known interaction', colour: 'gold' },
};

const ARROW = { length: 8, halfAngle: 0.38 };
const LANE = { first: 8, step: 6, most: 6 };

export type End = [GraphNode, Point];

export interface Route {
  path: string;
  tip: Point;
  heading: number;
}

export const at = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;

/** Where the line from a node's centre towards a point leaves its outline. */
function edgeOf([node, centre]: End, towards: Point): Point {
  const half = halfSize(node);
  const [across, down] = [(towards.x - centre.x) / (half.x + 1), (towards.y - centre.y) / (half.y + 1)];
  const reach = (node.kind === 'gene' ? Math.hypot(across, down) : Math.max(Math.abs(across), Math.abs(down))) || 1;
  return { x: centre.x + (towards.x - centre.x) / reach, y: centre.y + (towards.y - centre.y) / reach };
}

/** It bows a little, so that it does not lie along a row of nodes, or along another link. */
export function bowedRoute(ends: End[]): Route {
  const [[, from], [, to]] = ends;
  const bend = { x: (from.x + to.x) / 2 - 0.12 * (to.y - from.y), y: (from.y + to.y) / 2 + 0.12 * (to.x - from.x) };
  const [start, tip] = ends.map((end) => edgeOf(end, bend));
  return { path: `M${at(start)}Q${at(bend)} ${at(tip)}`, tip, heading: Math.atan2(tip.y - bend.y, tip.x - bend.x) };
}

/**
 * For a component in two columns, whose nodes reach `half` to each side. An arrow keeps to the gap between the columns, and
 * a link between two variants is a bracket on their left, further out the more rows it spans.
 */
export function columnRoute([[source, from], [target, to]]: End[], half: number, rowHeight: number): Route {
  const tip = { x: to.x - halfSize(target).x - 1, y: to.y };
  if (target.kind === 'gene') {
    const [left, right] = [from.x + half, to.x - half - ARROW.length];
    const middle = ((left + right) / 2).toFixed(1);
    const curve = `C${middle} ${from.y.toFixed(1)} ${middle} ${to.y.toFixed(1)} ${at({ x: right, y: to.y })}`;
    return {
      path: `M${at({ x: from.x + halfSize(source).x, y: from.y })}H${left.toFixed(1)}${curve}L${at(tip)}`,
      tip,
      heading: 0,
    };
  }
  const rows = Math.min(LANE.most, Math.round(Math.abs(to.y - from.y) / rowHeight));
  const lane = Math.min(from.x, to.x) - half - LANE.first - LANE.step * rows;
  const inward = 4 * Math.sign(to.y - from.y);
  const start = { x: from.x - halfSize(source).x, y: from.y + inward };
  return {
    path: `M${at(start)}H${lane.toFixed(1)}V${(to.y - inward).toFixed(1)}H${tip.x.toFixed(1)}`,
    tip,
    heading: 0,
  };
}

export function Link({
  kind,
  route: { path, tip, heading },
  opacity,
}: {
  kind: GraphLink['kind'];
  route: Route;
  opacity: number;
}): ReactElement {
  const palette = usePalette();
  const { colour, dash } = LINK_STYLES[kind];
  const barb = (turn: number): string =>
    at({ x: tip.x - ARROW.length * Math.cos(heading + turn), y: tip.y - ARROW.length * Math.sin(heading + turn) });
  return (
    <g opacity={opacity}>
      <path
        d={path}
        fill="none"
        stroke={palette[colour]}
        strokeWidth={isArrow(kind) ? 0.9 : colour === 'green' ? 3.4 : 2}
        strokeDasharray={dash}
      />
      {isArrow(kind) && (
        <path d={`M${at(tip)}L${barb(ARROW.halfAngle)}L${barb(-ARROW.halfAngle)}Z`} fill={palette[colour]} />
      )}
    </g>
  );
}
