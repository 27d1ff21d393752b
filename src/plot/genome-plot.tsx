import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { indices } from '../numerics/arrays/indices';
import { chromosomeOf, type Catalog } from '../study/genome/catalog';
import { Curves } from './kit/curves';
import { Dots, dotsLegend, Level, type DotSeries, type Place } from './kit/dots';
import type { Size } from './kit/figure';
import { ChromosomeBands, genomeScale } from './kit/genome';
import { frameOf, Plot, verticalAxis } from './kit/plot';

interface Props {
  size: Size;
  catalog: Catalog;
  /** For each row: its variant, and its height. */
  variants: ArrayLike<number>;
  values: ArrayLike<number>;
  series: DotSeries[];
  /** The same rows in the shuffled control. */
  shuffled?: ArrayLike<number>;
  domain: [number, number];
  yLabel: string;
  cutoff?: { value: number; label: string };
  selected?: number;
  onPick?: (row: number) => void;
  /** Whether the axis spans just these variants, as for a gene's window. */
  isClose?: boolean;
  /** Whether a line along each chromosome takes the place of the dots. */
  isCurve?: boolean;
}

/** A value for each variant, along the genome. */
export function GenomePlot({
  size,
  catalog,
  variants,
  values,
  series,
  shuffled,
  domain,
  yLabel,
  cutoff,
  selected,
  onPick,
  isClose,
  isCurve,
}: Props): ReactElement {
  const control: DotSeries[] = shuffled
    ? [{ label: 'Shuffled samples', colour: 'gold', rows: indices(shuffled.length) }]
    : [];
  const frame = frameOf(size, [
    ...dotsLegend([...(isCurve ? [] : series), ...control]),
    ...(cutoff ? [{ label: cutoff.label, colour: 'ink' as const, dash: '4 3' }] : []),
  ]);
  const x = genomeScale(catalog, 'variants', [frame.left, frame.right], {
    within: isClose ? new Int32Array(variants).sort() : undefined,
  });
  const y = scaleLinear(domain, [frame.bottom, frame.top]);
  const place: Place = (row) => [x.at(variants[row]), y(values[row])];
  return (
    <Plot frame={frame} x={x.axis} y={verticalAxis(y, yLabel)}>
      <ChromosomeBands frame={frame} bands={x.bands} />
      {shuffled && (
        <g opacity={0.45}>
          <Dots frame={frame} series={control} place={(row) => [x.at(variants[row]), y(shuffled[row])]} />
        </g>
      )}
      {isCurve && (
        <Curves
          rows={indices(values.length)}
          chromosomeOf={(row) => chromosomeOf(catalog.variants, variants[row])}
          place={place}
        />
      )}
      <Dots frame={frame} series={series} place={place} areUnseen={isCurve} selected={selected} onPick={onPick} />
      {cutoff && cutoff.value >= domain[0] && <Level frame={frame} y={y(cutoff.value)} />}
    </Plot>
  );
}
