import { interpolateLab, rgb } from 'd3';
import type { ReactElement } from 'react';
import { usePalette, type Palette } from './palette';
import type { Frame } from './plot';
import { textWidth } from './text';

const SHADES = 8;

/** From −1 (blue) through 0 (the paper) to 1 (orange). */
function shade(palette: Palette, value: number): string {
  return rgb(interpolateLab(palette.paper, value < 0 ? palette.blue : palette.orange)(Math.abs(value))).formatHex();
}

interface Props {
  frame: Pick<Frame, 'left' | 'right' | 'top' | 'bottom'>;
  rows: number;
  columns: number;
  /** From −1 to 1. */
  valueAt: (row: number, column: number) => number;
}

/** A heat map, as one path for each shade. */
export function Cells({ frame: { left, right, top, bottom }, rows, columns, valueAt }: Props): ReactElement {
  const palette = usePalette();
  const paths = new Map<number, string>();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const level = Math.round(SHADES * Math.max(-1, Math.min(1, valueAt(row, column))));
      if (level) paths.set(level, `${paths.get(level) ?? ''}M${column} ${row}h1v1h-1z`);
    }
  }
  return (
    <>
      <g
        transform={`translate(${left} ${top}) scale(${(right - left) / columns} ${(bottom - top) / rows})`}
        shapeRendering="crispEdges"
      >
        {[...paths].map(([level, path]) => (
          <path key={level} d={path} fill={shade(palette, level / SHADES)} />
        ))}
      </g>
      <rect x={left} y={top} width={right - left} height={bottom - top} fill="none" stroke={palette.faint} />
    </>
  );
}

/** The key to a heat map, with its left end at (x, y). */
export function ShadeKey({
  x,
  y,
  from,
  labels,
}: {
  x: number;
  y: number;
  from: -1 | 0;
  labels: [string, string];
}): ReactElement {
  const steps = SHADES * (1 - from) + 1;
  const left = x + textWidth(labels[0]) + 6;
  return (
    <g>
      <text x={x} y={y + 4}>
        {labels[0]}
      </text>
      <Cells
        frame={{ left, right: left + 80, top: y - 5, bottom: y + 5 }}
        rows={1}
        columns={steps}
        valueAt={(_, step) => from + step / SHADES}
      />
      <text x={left + 86} y={y + 4}>
        {labels[1]}
      </text>
    </g>
  );
}
