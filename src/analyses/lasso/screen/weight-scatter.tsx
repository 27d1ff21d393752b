import { deviation, extent, mean } from 'd3';
import type { ReactElement } from 'react';
import type { Size } from '../../../plot/kit/figure';
import { usePalette } from '../../../plot/kit/palette';
import { Plot, axisOf, dotsPath, frameOf, pathThrough, scaleOver, verticalAxis } from '../../../plot/kit/plot';
import { fixed } from '../../../plot/kit/text';

interface Props {
  size: Size;
  a: { label: string; weights: Float64Array };
  b: { label: string; weights: Float64Array };
  weightR: number;
  genotypeR: number;
}

/** The Lasso paper's figure 7: one weight against the other, a point for each fit. */
export function WeightScatter({ size, a, b, weightR, genotypeR }: Props): ReactElement {
  const palette = usePalette();
  const frame = frameOf(size, [
    { label: `Weights: r = ${fixed(weightR, 3)}`, colour: 'ink' },
    { label: `A fit (genotypes: r = ${fixed(genotypeR, 3)})`, colour: 'blue', mark: 'dot' },
  ]);
  const slope = (weightR * (deviation(b.weights) ?? 0)) / (deviation(a.weights) ?? 1);
  const ends = (extent(a.weights) as [number, number]).map((at) => [
    at,
    (mean(b.weights) ?? 0) + slope * (at - (mean(a.weights) ?? 0)),
  ]);
  const x = scaleOver(a.weights, [frame.left, frame.right]);
  const y = scaleOver([...b.weights, ...ends.map(([, fitted]) => fitted)], [frame.bottom, frame.top]);
  return (
    <Plot frame={frame} x={axisOf(x, a.label)} y={verticalAxis(y, b.label)}>
      <path
        d={dotsPath(
          Array.from(a.weights, (weight, fit) => [x(weight), y(b.weights[fit])]),
          2.8,
        )}
        fill={palette.blue}
        fillOpacity={0.65}
      />
      <path d={pathThrough(ends.map(([at, fitted]) => [x(at), y(fitted)]))} stroke={palette.ink} strokeWidth={1.5} />
    </Plot>
  );
}
