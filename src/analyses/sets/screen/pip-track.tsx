import { extent, scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { rowAt } from '../../../numerics/matrices/columns';
import { indicesWhere } from '../../../numerics/arrays/indices';
import { Dots, dotsLegend, type DotSeries } from '../../../plot/kit/dots';
import type { Figure, Size } from '../../../plot/kit/figure';
import { usePalette } from '../../../plot/kit/palette';
import { axisOf, frameOf, Plot, verticalAxis } from '../../../plot/kit/plot';
import { setColour } from '../../../plot/locus/region';
import { firstLocus, geneName, type Catalog } from '../../../study/genome/catalog';
import { pipsOf, type SetsResult } from '../run';

const MARGIN = 0.08;

interface Track {
  variants: number[];
  pips: number[];
  series: DotSeries[];
  /** Where each variant lies along the axis, and what that is. */
  places: number[];
  axis: string;
  interval?: [number, number];
}

function PipTrack({
  size,
  track,
  selected,
  onPick,
}: {
  size: Size;
  track: Track;
  selected: number;
  onPick?: (variant: number) => void;
}): ReactElement {
  const palette = usePalette();
  const { variants, pips, series, places, interval } = track;
  const frame = frameOf(size, dotsLegend(series));
  const [from = 0, to = 1] = extent([...places, ...(interval ?? [])]);
  const margin = MARGIN * (to - from) || 1;
  const x = scaleLinear([from - margin, to + margin], [frame.left, frame.right]);
  const y = scaleLinear([0, 1.05], [frame.bottom, frame.top]);
  const row = variants.indexOf(selected);
  return (
    <Plot frame={frame} x={axisOf(x, track.axis, 80)} y={verticalAxis(y, 'PIP')}>
      {interval && (
        <rect
          x={x(interval[0])}
          y={frame.top}
          width={x(interval[1]) - x(interval[0])}
          height={frame.bottom - frame.top}
          fill={palette.gold}
          opacity={0.14}
        />
      )}
      <path
        d={places.map((place, i) => `M${x(place).toFixed(1)} ${frame.bottom}V${y(pips[i]).toFixed(1)}`).join('')}
        stroke={palette.faint}
      />
      <Dots
        frame={frame}
        series={series}
        place={(i) => [x(places[i]), y(pips[i])]}
        selected={row < 0 ? undefined : row}
        onPick={onPick && ((i) => onPick(variants[i]))}
      />
    </Plot>
  );
}

/** The PIPs on the chromosome of a set, which is a row of the result's sets. */
export function pipFigure(
  catalog: Catalog,
  result: SetsResult,
  row: number,
  selected: number,
  onPick?: (variant: number) => void,
): Figure {
  const { gene, lead, start, end } = rowAt(result.sets, row);
  const chromosome = firstLocus(catalog.variants, lead)?.chromosome;
  const dots = pipsOf(result, gene).filter(
    ({ variant }) => firstLocus(catalog.variants, variant)?.chromosome === chromosome,
  );
  const [unit, per] = catalog.unit === 'bp' ? ['Mb', 1e6] : ['cM', 1];
  const track: Track = {
    variants: dots.map(({ variant }) => variant),
    pips: dots.map(({ pip }) => pip),
    series: [...new Set(dots.map(({ set }) => set))].map((set) => ({
      label: set > 0 ? `Set ${set}` : 'In no set',
      colour: setColour(set),
      rows: indicesWhere(dots.length, (i) => dots[i].set === set),
    })),
    places: dots.map(({ variant }) =>
      chromosome === undefined ? variant + 1 : (firstLocus(catalog.variants, variant)?.start ?? NaN) / per,
    ),
    axis:
      chromosome === undefined ? 'Variants, in file order' : `Chromosome ${catalog.chromosomes[chromosome]} (${unit})`,
    interval: Number.isNaN(start) ? undefined : [start / per, end / per],
  };
  return {
    name: 'pip-track',
    title: `PIP track of ${geneName(catalog, gene)}`,
    caption: `The probability that each variant is a cause, if the causes are among the variants. Those in no set are drawn from 0.01 up.${track.interval ? ' The band is this set’s 1.5-LOD interval.' : ''}`,
    isWide: true,
    height: 190,
    draw: (size) => <PipTrack size={size} track={track} selected={selected} onPick={onPick} />,
  };
}
