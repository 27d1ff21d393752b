import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { Binned } from '../study/overview';
import type { Size } from './kit/figure';
import { usePalette } from './kit/palette';
import { Plot, axisOf, frameOf, verticalAxis } from './kit/plot';

export function Histogram({
  size,
  bins: { counts, domain },
  xLabel,
  yLabel,
}: {
  size: Size;
  bins: Binned;
  xLabel: string;
  yLabel: string;
}): ReactElement {
  const palette = usePalette();
  const frame = frameOf(size);
  const y = scaleLinear([0, Math.max(4, ...counts)], [frame.bottom, frame.top]).nice(4);
  const width = (frame.right - frame.left) / counts.length;
  return (
    <Plot frame={frame} x={axisOf(scaleLinear(domain, [frame.left, frame.right]), xLabel)} y={verticalAxis(y, yLabel)}>
      {counts.map((count, bin) => (
        <rect
          key={bin}
          x={frame.left + bin * width + 0.5}
          y={y(count)}
          width={width - 1}
          height={frame.bottom - y(count)}
          fill={palette.blue}
        />
      ))}
    </Plot>
  );
}
