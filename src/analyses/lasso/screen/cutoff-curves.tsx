import { extent, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { type Cutoff, CutoffMark } from '../../../plot/kit/cutoff-mark';
import type { Size } from '../../../plot/kit/figure';
import type { Colour } from '../../../plot/kit/palette';
import { usePalette } from '../../../plot/kit/palette';
import { Plot, axisOf, countScale, frameOf, pathThrough } from '../../../plot/kit/plot';

type Curve = { cutoff: number; candidates: number; supported: number }[];

interface Props {
  size: Size;
  real: Curve;
  shuffled?: Curve;
  xLabel: string;
  yLabel: string;
  cutoff: Cutoff;
}

/** The Lasso paper's figure 5, with what chance gives beside it. */
export function CutoffCurves({ size, real, shuffled, xLabel, yLabel, cutoff }: Props): ReactElement {
  const palette = usePalette();
  const linesOf = (
    curve: Curve | undefined,
    colour: Colour,
    suffix: string,
  ): { label: string; colour: Colour; dash?: string; counts: number[] }[] =>
    curve
      ? [
          { label: `Significant${suffix}`, colour, counts: curve.map(({ supported }) => supported) },
          { label: `All pairs${suffix}`, colour, dash: '4 3', counts: curve.map(({ candidates }) => candidates) },
        ]
      : [];
  const lines = [...linesOf(real, 'blue', ''), ...linesOf(shuffled, 'orange', ', shuffled')];
  const frame = frameOf(size, lines);
  const x = scaleLinear(extent(real, (point) => point.cutoff) as [number, number], [frame.left, frame.right]);
  const { y, axis } = countScale(Math.max(...lines.flatMap(({ counts }) => counts)), frame, yLabel);
  return (
    <Plot frame={frame} x={axisOf(x, xLabel)} y={axis}>
      {lines.toReversed().map(({ label, colour, dash, counts }) => (
        <path
          key={label}
          d={pathThrough(counts.map((count, i) => [x(real[i].cutoff), y(count)]))}
          fill="none"
          stroke={palette[colour]}
          strokeWidth={2}
          strokeDasharray={dash}
        />
      ))}
      <CutoffMark frame={frame} x={x} cutoff={cutoff} />
    </Plot>
  );
}
