import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { COMPARED, COMPARED_NAMES, methodsIn, type Overlap } from '../overlap';
import type { Judged } from '../tables';
import { once } from '../../../base/once';
import { thousands } from '../../../base/words';
import { pointerIn } from '../../../plot/kit/cutoff-mark';
import type { Figure, Size } from '../../../plot/kit/figure';
import { SERIES, usePalette } from '../../../plot/kit/palette';
import { axisOf, frameOf, pathThrough, Plot, verticalAxis } from '../../../plot/kit/plot';
import { fixed } from '../../../plot/kit/text';

/** Four ellipses that meet in all fifteen ways, in a box 100 wide and 76 high. */
const ELLIPSES = [
  { x: 35, y: 46, turn: 40, name: [7, 12] },
  { x: 45, y: 36, turn: 40, name: [28, 4] },
  { x: 55, y: 36, turn: -40, name: [72, 4] },
  { x: 65, y: 46, turn: -40, name: [93, 12] },
];
const RADII = { x: 36, y: 22.5 };
const BOX = { width: 100, height: 76 };
/** ANOVA and LOD often coincide, so their lines differ in dash as well. */
const DASHES = [undefined, undefined, '7 4', '2 3'];

function regionAt(x: number, y: number): number {
  return ELLIPSES.reduce((bits, ellipse, k) => {
    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((ellipse.turn * Math.PI) / 180));
    const [across, down] = [x - ellipse.x, y - ellipse.y];
    return (
      bits |
      (Number(Math.hypot((across * cos + down * sin) / RADII.x, (down * cos - across * sin) / RADII.y) <= 1) << k)
    );
  }, 0);
}

/** For each region, the point furthest inside it. */
const labelPlaces = once(() => {
  const places = new Map<number, { x: number; y: number; depth: number }>();
  for (let x = 0; x <= BOX.width; x++) {
    for (let y = 0; y <= BOX.height; y++) {
      const bits = regionAt(x, y);
      let depth = 0;
      const isInside = (turn: number): boolean =>
        regionAt(x + 1.6 * depth * Math.cos(turn), y + depth * Math.sin(turn)) === bits;
      while (bits > 0 && [0, 1, 2, 3, 4, 5, 6, 7].every((eighth) => isInside((eighth * Math.PI) / 4))) depth += 0.25;
      if (depth > (places.get(bits)?.depth ?? 0)) places.set(bits, { x, y, depth });
    }
  }
  return places;
});

interface VennProps {
  regions: number[];
  selected?: number;
  onPick?: (bits: number) => void;
}

export function regionName(bits: number): string {
  const names = methodsIn(bits).map((method) => COMPARED_NAMES[method]);
  return names.length === COMPARED.length ? 'All four' : `${names.join(' + ')} only`;
}

function Venn({ size, regions, selected, onPick }: VennProps & { size: Size }): ReactElement {
  const palette = usePalette();
  const k = Math.min(size.width / (BOX.width + 6), size.height / BOX.height);
  const at = (x: number, y: number): string => `translate(${(k * x).toFixed(1)} ${(k * y).toFixed(1)})`;
  return (
    <g
      transform={`translate(${((size.width - k * BOX.width) / 2).toFixed(1)} 0)`}
      textAnchor="middle"
      className={onPick && 'clickable'}
      onClick={(event) => onPick?.(regionAt(pointerIn(event).x / k, pointerIn(event).y / k))}
    >
      {ELLIPSES.map(({ x, y, turn, name }, i) => (
        <g key={i} fill={palette[SERIES[i]]}>
          <ellipse
            rx={k * RADII.x}
            ry={k * RADII.y}
            transform={`${at(x, y)} rotate(${turn})`}
            fillOpacity={0.11}
            stroke={palette[SERIES[i]]}
            strokeWidth={1.4}
          />
          <text transform={at(name[0], name[1] + 2)} fontSize={12} fontWeight="bold">
            {COMPARED_NAMES[COMPARED[i]]}
          </text>
        </g>
      ))}
      {[...labelPlaces()].map(([bits, { x, y }]) => (
        <g key={bits} data-region={bits} transform={at(x, y)}>
          <title>{regionName(bits)}</title>
          {bits === selected && <rect x={-22} y={-9} width={44} height={18} rx={3} fill={palette.ink} />}
          <text y={4} fill={bits === selected ? palette.paper : regions[bits] > 0 ? palette.ink : palette.muted}>
            {thousands(regions[bits])}
          </text>
        </g>
      ))}
    </g>
  );
}

/** The mRMR paper's figure 2. */
export function vennFigure({ regions }: Overlap, selected?: number, onPick?: VennProps['onPick']): Figure {
  return {
    name: 'venn',
    title: 'Overlap of the four methods',
    caption:
      'Pairs of a variant and a gene. LOD ≥ 3 controls no error rate, so with many genes most of what it finds alone is chance.',
    hint: 'Click a region to list its pairs.',
    height: 330,
    draw: (size) => <Venn size={size} regions={regions} selected={selected} onPick={onPick} />,
  };
}

function PrecisionRecall({ size, curves }: { size: Size; curves: Judged['curves'] }): ReactElement {
  const palette = usePalette();
  const lines = COMPARED.map((method, k) => ({
    label: `${COMPARED_NAMES[method]}: ${fixed(curves[method].area, 3)}`,
    colour: SERIES[k],
    dash: DASHES[k],
    ...curves[method],
  }));
  const frame = frameOf(size, lines);
  const x = scaleLinear([0, 1], [frame.left, frame.right]);
  const y = scaleLinear([0, 1], [frame.bottom, frame.top]);
  return (
    <Plot frame={frame} x={axisOf(x, 'Recall')} y={verticalAxis(y, 'Precision')}>
      {lines.map(({ colour, dash, points }) => {
        // Steps, since average precision is the area under them.
        const steps = points.flatMap(([recall, precision], i): [number, number][] => [
          [x(points[i - 1]?.[0] ?? 0), y(precision)],
          [x(recall), y(precision)],
        ]);
        return (
          <path
            key={colour}
            d={pathThrough(steps)}
            fill="none"
            stroke={palette[colour]}
            strokeWidth={1.6}
            strokeDasharray={dash}
          />
        );
      })}
    </Plot>
  );
}

/** The mRMR paper's figure 4. */
export function precisionFigure({ curves }: Judged): Figure {
  return {
    name: 'precision-recall',
    title: 'Precision against recall, with each AUPR',
    caption:
      'The pairs that each method ranks, whatever the cutoffs: mRMR’s ranked genes, and a scan’s strong tests. The others tie for last place.',
    height: 330,
    draw: (size) => <PrecisionRecall size={size} curves={curves} />,
  };
}
