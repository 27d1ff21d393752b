import type { ReactElement } from 'react';
import { type Colour, usePalette } from './palette';
import { fitText, textWidth } from './text';

export interface LegendItem {
  label: string;
  colour: Colour;
  mark?: 'line' | 'box' | 'dot' | 'ring';
  dash?: string;
}

const ROW_HEIGHT = 16;
const MARGIN = 10;
const SWATCH = 24;

function arrange(items: LegendItem[], width: number): (LegendItem & { x: number; y: number })[] {
  let x = MARGIN;
  let y = 10;
  return items.map((item) => {
    const label = fitText(item.label, width - 2 * MARGIN - SWATCH);
    const span = SWATCH + textWidth(label);
    if (x > MARGIN && x + span > width - MARGIN) [x, y] = [MARGIN, y + ROW_HEIGHT];
    const placed = { ...item, label, x, y };
    x += span + 14;
    return placed;
  });
}

export function legendHeight(items: LegendItem[], width: number): number {
  return items.length === 0 ? 0 : arrange(items, width)[items.length - 1].y + 10;
}

export function Legend({ items, width }: { items: LegendItem[]; width: number }): ReactElement {
  const palette = usePalette();
  return (
    <g>
      {arrange(items, width).map(({ label, colour, mark = 'line', dash, x, y }, i) => (
        <g key={i} transform={`translate(${Math.round(x)} ${y})`}>
          {mark === 'line' && <line x2={19} stroke={palette[colour]} strokeWidth={2} strokeDasharray={dash} />}
          {mark === 'box' && <rect x={6} y={-5} width={12} height={10} fill={palette[colour]} />}
          {mark === 'dot' && <circle cx={14} r={3.5} fill={palette[colour]} />}
          {mark === 'ring' && <circle cx={14} r={4.5} fill="none" stroke={palette[colour]} strokeWidth={1.2} />}
          <text x={SWATCH} y={4}>
            {label}
          </text>
        </g>
      ))}
    </g>
  );
}
