import { type ScaleContinuousNumeric, extent, format, line, scaleLinear, scaleSymlog } from 'd3';
import { useContext, type ReactElement, type ReactNode } from 'react';
import type { Size } from './figure';
import { AxisLabels } from './labels';
import { Legend, type LegendItem, legendHeight } from './legend';
import { usePalette } from './palette';
import { fitText } from './text';

export type Scale = ScaleContinuousNumeric<number, number>;

/** Where the data go, inside the legend and the axes. */
export interface Frame extends Size {
  left: number;
  right: number;
  top: number;
  bottom: number;
  legend: LegendItem[];
}

export interface Tick {
  at: number;
  text: string;
}

export interface Axis {
  label: string;
  ticks: Tick[];
}

export function frameOf(
  size: Size,
  legend: LegendItem[] = [],
  margins: { left?: number; bottom?: number; right?: number } = {},
): Frame {
  const { left = 56, bottom = 38, right = 16 } = margins;
  return {
    ...size,
    legend,
    left,
    right: size.width - right,
    top: legendHeight(legend, size.width) + 10,
    bottom: size.height - bottom,
  };
}

/** A linear scale over the values, with a little room at each end. */
export function scaleOver(values: Iterable<number>, range: [number, number]): Scale {
  const [least = 0, most = 1] = extent(values);
  const room = 0.05 * (most - least || Math.abs(most) || 1);
  return scaleLinear([least - room, most + room], range);
}

export function axisOf(scale: Scale, label: string, spacing = 60): Axis {
  const [from, to] = scale.range();
  const count = Math.max(2, Math.floor(Math.abs(to - from) / spacing));
  const ticks = scale.ticks(count);
  const text = ticks.some((value) => Math.abs(value) >= 1e4) ? format('~s') : scale.tickFormat(count);
  return { label, ticks: ticks.map((value) => ({ at: scale(value), text: text(value) })) };
}

export function verticalAxis(scale: Scale, label: string): Axis {
  return axisOf(scale, label, 36);
}

/** For things that are counted from 1, such as fits or ranks. */
export function wholeAxis(scale: Scale, label: string): Axis {
  const ticks = scale
    .ticks(Math.max(2, Math.floor(Math.abs(scale.range()[1] - scale.range()[0]) / 55)))
    .filter(Number.isInteger);
  return { label, ticks: ticks.map((value) => ({ at: scale(value), text: format(',')(value) })) };
}

/** For counts that run from 0 to millions. */
export function countScale(largest: number, frame: Frame, label: string): { y: Scale; axis: Axis } {
  const decades = Math.max(1, Math.ceil(Math.log10(largest)));
  const y = scaleSymlog([0, 10 ** decades], [frame.bottom, frame.top]);
  const values = [0, ...Array.from({ length: decades + 1 }, (_, power) => 10 ** power)].filter(
    (value) => value !== 1 || decades < 5,
  );
  return {
    y,
    axis: {
      label: `${label} (log scale)`,
      ticks: values.map((value) => ({ at: y(value), text: format('~s')(value) })),
    },
  };
}

export function pathThrough(points: Iterable<[number, number]>): string {
  return line().digits(1)(points) ?? '';
}

/** Many dots as one path, which draws and exports far faster than an element for each. */
export function dotsPath(points: Iterable<[number, number]>, radius: number): string {
  const seen = new Set<number>();
  let path = '';
  for (const [x, y] of points) {
    const pixel = Math.round(2 * x) * 65_536 + Math.round(2 * y);
    if (seen.has(pixel)) continue;
    seen.add(pixel);
    path += `M${(x - radius).toFixed(1)} ${y.toFixed(1)}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  }
  return path;
}

interface PlotProps {
  frame: Frame;
  x: Axis;
  y: Axis;
  /** Without grid lines. */
  isBare?: boolean;
  children: ReactNode;
}

export function Plot({ frame, x, y, isBare, children }: PlotProps): ReactElement {
  const palette = usePalette();
  const edited = useContext(AxisLabels);
  const { left, right, top, bottom, width, height } = frame;
  return (
    <>
      <Legend items={frame.legend} width={width} />
      <g fill={palette.muted}>
        {y.ticks.map(({ at, text }, i) => (
          <g key={i} transform={`translate(${left} ${at.toFixed(1)})`}>
            {!isBare && <line x2={right - left} stroke={palette.grid} />}
            <text x={-6} y={4} textAnchor="end">
              {text}
            </text>
          </g>
        ))}
        {x.ticks.map(({ at, text }, i) => (
          <g key={i} transform={`translate(${at.toFixed(1)} ${bottom})`}>
            <line y2={4} stroke={palette.faint} />
            <text y={16} textAnchor="middle">
              {text}
            </text>
          </g>
        ))}
      </g>
      <line x1={left} x2={right} y1={bottom} y2={bottom} stroke={palette.faint} />
      {x.label && (
        <text x={(left + right) / 2} y={height - 6} textAnchor="middle" data-axis={x.label}>
          {fitText(edited(x.label), right - left + 20)}
        </text>
      )}
      {y.label && (
        <text
          transform={`translate(${Math.max(14, left - 42)} ${(top + bottom) / 2}) rotate(-90)`}
          textAnchor="middle"
          data-axis={y.label}
        >
          {fitText(edited(y.label), bottom - top + 30)}
        </text>
      )}
      {children}
    </>
  );
}
