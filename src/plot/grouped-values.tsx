import { mean, quantile, scaleBand } from 'd3';
import type { ReactElement } from 'react';
import type { Size } from './kit/figure';
import type { LegendItem } from './kit/legend';
import { type Colour, usePalette } from './kit/palette';
import { Plot, dotsPath, frameOf, scaleOver, verticalAxis } from './kit/plot';
import { fitText } from './kit/text';

export interface ValueGroup {
  label: string;
  values: number[];
  colour: Colour;
  /** What a model predicts for the group's mean. It is drawn beside that mean, which then takes the median's place. */
  expected?: number;
  /** Written above the group. */
  note?: string;
}

interface Props {
  size: Size;
  groups: ValueGroup[];
  xLabel: string;
  yLabel: string;
  legend?: LegendItem[];
}

const GOLDEN_RATIO = 0.618_033_988_75;
const FEWEST_FOR_A_BOX = 5;

/** Every value as a dot, over its group's median and quartiles, with the group's size beneath. */
export function GroupedValues({ size, groups, xLabel, yLabel, legend }: Props): ReactElement {
  const palette = usePalette();
  const frame = frameOf(size, legend, { bottom: 52 });
  const x = scaleBand<number>([...groups.keys()], [frame.left, frame.right]);
  const y = scaleOver(
    groups.flatMap(({ values }) => values),
    [frame.bottom, frame.top + (groups.some(({ note }) => note) ? 12 : 0)],
  );
  const middleOf = (i: number): number => (x(i) ?? 0) + x.bandwidth() / 2;
  const half = Math.min(34, 0.36 * x.bandwidth());
  const radius = groups.some(({ values }) => values.length > 150) ? 1.6 : 2.5;
  const ticks = groups.map(({ label }, i) => ({ at: middleOf(i), text: fitText(label, x.bandwidth()) }));
  return (
    <Plot frame={frame} x={{ label: xLabel, ticks }} y={verticalAxis(y, yLabel)}>
      {groups.map(({ values, colour, expected, note }, i) => {
        const middle = middleOf(i);
        const [lower, median, upper] = [0.25, 0.5, 0.75].map((p) => y(quantile(values, p) ?? 0));
        const centre = expected === undefined ? median : y(mean(values) ?? 0);
        // Spread by rank, so that neighbours in value land far apart and no sample's order shows.
        const dots = values
          .toSorted((a, b) => a - b)
          .map((value, rank): [number, number] => [
            middle + 1.5 * half * (((rank * GOLDEN_RATIO + 0.5) % 1) - 0.5),
            y(value),
          ]);
        return (
          <g key={i}>
            {values.length >= FEWEST_FOR_A_BOX && (
              <rect
                x={middle - half}
                y={upper}
                width={2 * half}
                height={lower - upper}
                fill={palette.grid}
                stroke={palette.faint}
              />
            )}
            <path d={dotsPath(dots, radius)} fill={palette[colour]} fillOpacity={0.75} />
            {values.length > 0 && (
              <line
                x1={middle - half}
                x2={middle + half}
                y1={centre}
                y2={centre}
                stroke={palette.ink}
                strokeWidth={1.8}
              />
            )}
            {expected !== undefined && (
              <line
                x1={middle - 1.25 * half}
                x2={middle + 1.25 * half}
                y1={y(expected)}
                y2={y(expected)}
                stroke={palette.orange}
                strokeWidth={2}
                strokeDasharray="5 3"
              />
            )}
            {note && (
              <text x={middle} y={frame.top + 4} textAnchor="middle">
                {note}
              </text>
            )}
            <text x={middle} y={frame.bottom + 29} textAnchor="middle" fontSize={10} fill={palette.muted}>
              {x.bandwidth() > 38 ? `n = ${values.length.toLocaleString('en-US')}` : values.length}
            </text>
          </g>
        );
      })}
    </Plot>
  );
}
