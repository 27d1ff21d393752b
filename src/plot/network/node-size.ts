import { max } from 'd3';
import { textWidth } from '../kit/text';
import type { Graph, GraphNode } from './graph';

/** Only a longer label than this is shortened: about 45 characters. */
export const WIDEST_LABEL = 280;
export const DETAIL_SIZE = 10;

export function halfSize({ kind, label, detail }: GraphNode): { x: number; y: number } {
  const text = Math.min(WIDEST_LABEL, Math.max(textWidth(label), textWidth(detail, DETAIL_SIZE)));
  return { x: Math.round(text / 2) + (kind === 'gene' ? 12 : 7), y: detail ? 16 : kind === 'gene' ? 14 : 11 };
}

export function widestHalf({ nodes }: Graph): number {
  return max(nodes, (node) => halfSize(node).x) ?? 0;
}
