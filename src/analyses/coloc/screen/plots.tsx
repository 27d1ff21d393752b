import { max, scaleLinear } from 'd3';
import { Dots, dotsLegend, type DotSeries } from '../../../plot/kit/dots';
import type { Figure } from '../../../plot/kit/figure';
import { axisOf, frameOf, Plot, verticalAxis, type Scale } from '../../../plot/kit/plot';
import { LOG_P_LABEL } from '../../../plot/kit/text';

/** A gene's variants, with the −log10 p of each in both studies. */
export interface Comparison extends Record<'ofGene' | 'ofTrait', Float64Array> {
  gene: string;
  lead: number;
  series: DotSeries[];
}

const fromZero = (logPs: Float64Array, range: number[]): Scale =>
  scaleLinear([0, 1.05 * Math.max(2, max(logPs) ?? 0)], range);

export function comparisonFigure({ gene, lead, series, ofGene, ofTrait }: Comparison): Figure {
  return {
    name: 'gene-against-trait',
    title: `${gene} against the trait`,
    caption:
      'Each dot is a variant, and the ring marks the lead. With one shared cause, the dots rise together to the top right. With two causes, they part into two arms.',
    height: 280,
    draw(size) {
      const frame = frameOf(size, dotsLegend(series));
      const [x, y] = [fromZero(ofTrait, [frame.left + 6, frame.right]), fromZero(ofGene, [frame.bottom, frame.top])];
      return (
        <Plot frame={frame} x={axisOf(x, `GWAS, ${LOG_P_LABEL}`)} y={verticalAxis(y, `eQTL, ${LOG_P_LABEL}`)}>
          <Dots frame={frame} series={series} place={(i) => [x(ofTrait[i]) ?? NaN, y(ofGene[i])]} selected={lead} />
        </Plot>
      );
    },
  };
}
