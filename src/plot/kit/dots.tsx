import type { ReactElement } from 'react';
import { pointerIn } from './cutoff-mark';
import type { LegendItem } from './legend';
import { usePalette, type Colour } from './palette';
import { dotsPath, type Frame } from './plot';

const PICKING_REACH = 14;

/** Rows of some table, drawn in one colour. */
export interface DotSeries {
  label: string;
  colour: Colour;
  rows: ArrayLike<number> & Iterable<number>;
}

export type Place = (row: number) => [number, number];

export function dotsLegend(series: DotSeries[]): LegendItem[] {
  return series.filter(({ rows }) => rows.length > 0).map(({ label, colour }) => ({ label, colour, mark: 'dot' }));
}

function* placed(rows: Iterable<number>, place: Place): Generator<[number, number]> {
  for (const row of rows) {
    const point = place(row);
    if (!Number.isNaN(point[0] + point[1])) yield point;
  }
}

interface Props {
  frame: Frame;
  /** The first is drawn on top. */
  series: DotSeries[];
  place: Place;
  selected?: number;
  onPick?: (row: number) => void;
  /** Set where a curve shows the rows, which can still be picked. */
  areUnseen?: boolean;
}

/** Any number of dots, of which a click picks the nearest. */
export function Dots({ frame, series, place, selected, onPick, areUnseen }: Props): ReactElement {
  const palette = usePalette();
  const count = series.reduce((total, { rows }) => total + rows.length, 0);
  const radius = count > 5000 ? 1.4 : count > 600 ? 2 : 2.8;
  function pick({ x, y }: DOMPoint): void {
    let [nearest, least] = [-1, PICKING_REACH];
    for (const row of series.flatMap(({ rows }) => [...rows])) {
      const [atX, atY] = place(row);
      const distance = Math.hypot(atX - x, atY - y);
      if (distance < least) [nearest, least] = [row, distance];
    }
    if (nearest >= 0) onPick?.(nearest);
  }
  return (
    <g className={onPick && 'clickable'} onClick={(event) => pick(pointerIn(event))}>
      <rect
        x={frame.left}
        y={frame.top - radius}
        width={frame.right - frame.left}
        height={frame.bottom - frame.top}
        fill="none"
        pointerEvents="all"
      />
      {!areUnseen &&
        series
          .toReversed()
          .map(({ label, colour, rows }) => (
            <path key={label} d={dotsPath(placed(rows, place), radius)} fill={palette[colour]} />
          ))}
      {selected !== undefined && (
        <path d={dotsPath(placed([selected], place), 6)} fill="none" stroke={palette.ink} strokeWidth={1.6} />
      )}
    </g>
  );
}

/** A dashed line across the plot. */
export function Level({ frame, y, colour = 'ink' }: { frame: Frame; y: number; colour?: Colour }): ReactElement {
  return (
    <line
      x1={frame.left}
      x2={frame.right}
      y1={y}
      y2={y}
      stroke={usePalette()[colour]}
      strokeDasharray="4 3"
      pointerEvents="none"
    />
  );
}
