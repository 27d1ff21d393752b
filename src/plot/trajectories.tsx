import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { Size } from './kit/figure';
import { type Colour, usePalette } from './kit/palette';
import { Plot, frameOf, pathThrough, scaleOver, verticalAxis, wholeAxis } from './kit/plot';

interface Props {
  size: Size;
  highlighted: { label: string; colour: Colour; weights: Float64Array }[];
  others: Float64Array[];
  othersLabel?: string;
}

/** The Lasso paper's figure 3: each variant's weight in each fit. */
export function Trajectories({ size, highlighted, others, othersLabel = 'Other variants' }: Props): ReactElement {
  const palette = usePalette();
  const all = [...highlighted.map(({ weights }) => weights), ...others];
  const frame = frameOf(
    size,
    others.length > 0 ? [...highlighted, { label: othersLabel, colour: 'faint' }] : highlighted,
  );
  const x = scaleLinear([1, all[0].length], [frame.left, frame.right]);
  const y = scaleOver(
    [0, ...all.flatMap((weights) => [Math.min(...weights), Math.max(...weights)])],
    [frame.bottom, frame.top],
  );
  const pathOf = (weights: Float64Array): string =>
    pathThrough(Array.from(weights, (weight, fit) => [x(fit + 1), y(weight)]));
  return (
    <Plot frame={frame} x={wholeAxis(x, 'Fit')} y={verticalAxis(y, 'Weight')}>
      <g fill="none" strokeLinejoin="round">
        <path d={others.map(pathOf).join('')} stroke={palette.faint} strokeWidth={0.8} />
        {highlighted.map(({ colour, weights }, i) => (
          <path key={i} d={pathOf(weights)} stroke={palette[colour]} strokeWidth={1.4} />
        ))}
      </g>
    </Plot>
  );
}
