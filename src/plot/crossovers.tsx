import { max, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { indicesWhere } from '../numerics/arrays/indices';
import type { CrossCheck } from '../study/cross/checks';
import { Dots, dotsLegend, type DotSeries } from './kit/dots';
import type { Figure, Size } from './kit/figure';
import { frameOf, Plot, scaleOver, wholeAxis } from './kit/plot';

function CrossoverPlot({ size, checks }: { size: Size; checks: CrossCheck[] }): ReactElement {
  const series: DotSeries[] = [
    { label: 'Outlier', colour: 'orange', rows: indicesWhere(checks.length, (i) => checks[i].isOutlier) },
    { label: 'Individual', colour: 'blue', rows: indicesWhere(checks.length, (i) => !checks[i].isOutlier) },
  ];
  const frame = frameOf(size, dotsLegend(series));
  const x = scaleOver(
    checks.map(({ crossovers }) => crossovers),
    [frame.left, frame.right],
  );
  const most = Math.max(4, max(checks, ({ errors }) => errors) ?? 0);
  const y = scaleLinear([-0.05 * most, 1.05 * most], [frame.bottom, frame.top]);
  return (
    <Plot frame={frame} x={wholeAxis(x, 'Crossovers')} y={wholeAxis(y, 'Likely genotyping errors')}>
      <Dots frame={frame} series={series} place={(i) => [x(checks[i].crossovers), y(checks[i].errors)]} />
    </Plot>
  );
}

export function crossoversFigure(checks: CrossCheck[]): Figure {
  return {
    name: 'crossovers',
    title: 'Crossovers and genotyping errors',
    caption:
      'A bad or mixed DNA sample has far too many of either. Later generations have more crossovers, and where markers are far apart, an error passes for two crossovers.',
    draw: (size) => <CrossoverPlot size={size} checks={checks} />,
  };
}
