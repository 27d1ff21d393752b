import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { type Cutoff, CutoffMark } from '../../../plot/kit/cutoff-mark';
import type { Size } from '../../../plot/kit/figure';
import type { LegendItem } from '../../../plot/kit/legend';
import { usePalette } from '../../../plot/kit/palette';
import { Plot, axisOf, countScale, frameOf, pathThrough } from '../../../plot/kit/plot';

interface Props {
  size: Size;
  /** In equal bins across `domain`. */
  counts: number[];
  shuffled?: number[];
  domain: [number, number];
  xLabel: string;
  yLabel: string;
  cutoff: Cutoff;
  passing: 'below' | 'above';
}

/** The Lasso paper's figure 4. */
export function CutoffHistogram({
  size,
  counts,
  shuffled,
  domain,
  xLabel,
  yLabel,
  cutoff,
  passing,
}: Props): ReactElement {
  const palette = usePalette();
  const legend: LegendItem[] = [
    { label: 'Passing', colour: 'blue', mark: 'box' },
    { label: 'Not passing', colour: 'faint', mark: 'box' },
  ];
  const frame = frameOf(size, shuffled ? [...legend, { label: 'Shuffled samples', colour: 'orange' }] : legend);
  const x = scaleLinear(domain, [frame.left, frame.right]);
  const { y, axis } = countScale(Math.max(...counts, ...(shuffled ?? [])), frame, yLabel);
  const edge = (bin: number): number => frame.left + (bin * (frame.right - frame.left)) / counts.length;
  const passes = (bin: number): boolean => edge(bin + 0.5) < x(cutoff.value) === (passing === 'below');
  const steps = shuffled?.flatMap((count, bin): [number, number][] => [
    [edge(bin), y(count)],
    [edge(bin + 1), y(count)],
  ]);
  return (
    <Plot frame={frame} x={axisOf(x, xLabel)} y={axis}>
      {counts.map((count, bin) => (
        <rect
          key={bin}
          x={edge(bin) + 0.5}
          y={y(count)}
          width={edge(1) - edge(0) - 1}
          height={frame.bottom - y(count)}
          fill={passes(bin) ? palette.blue : palette.faint}
        />
      ))}
      {steps && <path d={pathThrough(steps)} fill="none" stroke={palette.orange} strokeWidth={1.8} />}
      <CutoffMark frame={frame} x={x} cutoff={cutoff} />
    </Plot>
  );
}
