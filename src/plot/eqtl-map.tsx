import type { ReactElement } from 'react';
import { counted, thousands } from '../base/words';
import { locationOfLocus } from '../engine/egenes/loci';
import type { Columns } from '../numerics/matrices/columns';
import { locationOf, variantId, type Catalog } from '../study/genome/catalog';
import { Dots, dotsLegend, Level, type DotSeries } from './kit/dots';
import type { Figure, Size } from './kit/figure';
import { ChromosomeBands, genomeScale } from './kit/genome';
import { usePalette } from './kit/palette';
import { frameOf, Plot } from './kit/plot';
import { fitText } from './kit/text';

export const MAP_HEIGHT = 460;
const HOTSPOT_HEIGHT = 56;
const LOCATION_COLOURS = { cis: 'orange', trans: 'blue', ambiguous: 'muted' } as const;

interface Eqtls {
  catalog: Catalog;
  /** Loci have `isCis`, which LD with a cis variant may set where the lead's own position is further off. */
  table: { variant: Float64Array; gene: Float64Array; isCis?: Float64Array };
  rows: Int32Array;
  /** Each variant's genes, if they have been counted with its proxies; and how many make a hotspot. */
  hotspots?: Columns<'variant' | 'genes'> & { threshold: number };
  selected?: number;
  onPick?: (row: number) => void;
}

function EqtlMap({
  size,
  catalog,
  table: { variant, gene, isCis },
  rows,
  hotspots,
  selected,
  onPick,
}: Eqtls & { size: Size }): ReactElement {
  const palette = usePalette();
  const locations = Array.from(rows, (row) =>
    isCis ? locationOfLocus(catalog, { variant, gene, isCis }, row) : locationOf(catalog, variant[row], gene[row]),
  );
  const series = Object.entries(LOCATION_COLOURS).map(([location, colour]): DotSeries => {
    const own = rows.filter((_, i) => locations[i] === location);
    return { label: `${location} (${thousands(own.length)})`, colour, rows: own };
  });
  const whole = frameOf(size, dotsLegend(series));
  const frame = { ...whole, top: whole.top + HOTSPOT_HEIGHT + 8 };
  const x = genomeScale(catalog, 'variants', [frame.left, frame.right], { isShared: true });
  const y = genomeScale(catalog, 'genes', [frame.bottom, frame.top], { isShared: true });

  const counts = new Map<number, number>();
  hotspots?.variant.forEach((own, row) => Number.isNaN(x.at(own)) || counts.set(own, hotspots.genes[row]));
  for (const row of hotspots ? [] : rows) {
    if (!Number.isNaN(x.at(variant[row]))) counts.set(variant[row], (counts.get(variant[row]) ?? 0) + 1);
  }
  const [hottest, most] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [-1, 0]);
  const base = whole.top + HOTSPOT_HEIGHT;
  const bars = new Set(
    [...counts].map(
      ([at, count]) => `M${x.at(at).toFixed(0)} ${base}v${(((12 - HOTSPOT_HEIGHT) * count) / most).toFixed(0)}`,
    ),
  );
  const isLeft = x.at(hottest) < size.width / 2;
  return (
    <Plot frame={frame} x={x.axis} y={y.axis}>
      <ChromosomeBands frame={frame} bands={x.bands} />
      <path d={[...bars].join('')} stroke={palette.muted} strokeWidth={1.6} />
      <line x1={frame.left} x2={frame.right} y1={base} y2={base} stroke={palette.faint} />
      <text x={frame.left - 6} y={base} textAnchor="end" fill={palette.muted}>
        0
      </text>
      <text x={frame.left - 6} y={whole.top + 16} textAnchor="end" fill={palette.muted}>
        {most}
      </text>
      {hotspots && hotspots.threshold <= most && (
        <Level frame={frame} y={base + ((12 - HOTSPOT_HEIGHT) * hotspots.threshold) / most} colour="orange" />
      )}
      {most > 1 && (
        <text x={x.at(hottest) + (isLeft ? -4 : 4)} y={whole.top + 7} textAnchor={isLeft ? 'start' : 'end'}>
          {`${fitText(variantId(catalog, hottest), 140)}: ${counted(most, 'gene')}`}
        </text>
      )}
      <Dots
        frame={frame}
        series={series}
        place={(row) => [x.at(variant[row]), y.at(gene[row])]}
        selected={selected}
        onPick={onPick}
      />
    </Plot>
  );
}

export function eqtlMap(eqtls: Eqtls): Figure {
  return {
    name: 'eqtl-map',
    title: 'Variant position against gene position',
    caption:
      'Local effects lie on the diagonal. A column of dots is a hotspot, and the bars count each variant’s genes. An eQTL with no position is counted but not drawn.',
    height: MAP_HEIGHT,
    isWide: true,
    draw: (size) => <EqtlMap size={size} {...eqtls} />,
  };
}
