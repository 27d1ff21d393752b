// A whole study on one line: how many genes each locus has, and which distant loci act together.
import { max, scaleSqrt } from 'd3';
import type { ReactElement } from 'react';
import { counted } from '../base/words';
import { placeText } from '../engine/reporting/columns';
import { geneName, type Catalog } from '../study/genome/catalog';
import { Level } from './kit/dots';
import type { Figure, Size } from './kit/figure';
import { ChromosomeBands, genomeScale } from './kit/genome';
import { usePalette } from './kit/palette';
import { frameOf, Plot } from './kit/plot';
import { textWidth } from './kit/text';
import { LINK_STYLES } from './network/links';

const MOST_LABELS = 10;
const LABEL_HEIGHT = 13;

interface LocusMap {
  catalog: Catalog;
  /** The largest first, as are the arcs. */
  bars: { variant: number; genes: number }[];
  arcs: { a: number; b: number; kind: keyof typeof LINK_STYLES; genes: number[] }[];
  /** The bars to label, if not the largest. */
  named?: LocusMap['bars'];
  threshold?: number;
  onPick?: (variant: number) => void;
}

interface Label {
  text: string;
  x: number;
  y: number;
}

/** The first labels that cover no earlier one. */
function clearLabels(labels: Label[], width: number): Label[] {
  const kept: Label[] = [];
  for (const { text, x: wanted, y } of labels.slice(0, 3 * MOST_LABELS)) {
    const half = textWidth(text) / 2 + 3;
    const x = Math.max(half, Math.min(width - half, wanted));
    const isClear = kept.every(
      (other) => Math.abs(other.y - y) >= LABEL_HEIGHT || Math.abs(other.x - x) >= half + textWidth(other.text) / 2,
    );
    if (isClear && kept.length < MOST_LABELS && !Number.isNaN(x)) kept.push({ text, x, y });
  }
  return kept;
}

function Drawing({
  size,
  catalog,
  bars,
  arcs,
  named = bars,
  threshold = Infinity,
  onPick,
}: LocusMap & { size: Size }): ReactElement {
  const palette = usePalette();
  const frame = frameOf(
    size,
    [...new Set(arcs.map(({ kind }) => kind))].map((kind) => LINK_STYLES[kind]),
    { left: bars.length > 0 ? 56 : 16 },
  );
  const x = genomeScale(catalog, 'variants', [frame.left, frame.right]);
  const height = frame.bottom - frame.top - LABEL_HEIGHT;
  const y = scaleSqrt([0, max(bars, ({ genes }) => genes) ?? 1], [frame.bottom, frame.bottom - height]);
  const curves = arcs
    .map((arc) => {
      const [from, to] = [x.at(arc.a), x.at(arc.b)];
      return {
        ...arc,
        from,
        to,
        rise: height * (0.15 + 0.85 * Math.sqrt(Math.abs(to - from) / (frame.right - frame.left))),
      };
    })
    .filter(({ rise }) => !Number.isNaN(rise));
  const placed = bars.filter(({ variant }) => !Number.isNaN(x.at(variant)));
  const labels = clearLabels(
    [
      ...curves
        .filter(({ kind, genes }) => kind !== 'unlinked' && (genes.length > 1 || bars.length === 0))
        .map(({ from, to, rise, genes }) => ({
          text:
            genes.length > 4 ? counted(genes.length, 'gene') : genes.map((gene) => geneName(catalog, gene)).join(', '),
          x: (from + to) / 2,
          y: frame.bottom - rise - 5,
        })),
      ...named
        .filter(({ genes }) => genes > 2)
        .map(({ variant, genes }) => ({ text: placeText(catalog, variant), x: x.at(variant), y: y(genes) - 4 })),
    ],
    size.width,
  );
  const ticks =
    bars.length > 0
      ? y
          .ticks(4)
          .filter(Number.isInteger)
          .map((count) => ({ at: y(count), text: String(count) }))
      : [];
  return (
    <Plot frame={frame} x={x.axis} y={{ label: bars.length > 0 ? 'Genes (square-root scale)' : '', ticks }} isBare>
      <ChromosomeBands frame={frame} bands={x.bands} />
      {placed.map(({ variant, genes }) => (
        <rect
          key={variant}
          x={x.at(variant) - 1.5}
          y={y(genes)}
          width={3}
          height={frame.bottom - y(genes)}
          fill={palette.blue}
          cursor={onPick && 'pointer'}
          onClick={() => onPick?.(variant)}
        >
          <title>{`${placeText(catalog, variant)}, ${counted(genes, 'gene')}`}</title>
        </rect>
      ))}
      {threshold <= y.domain()[1] && <Level frame={frame} y={y(threshold)} colour="orange" />}
      {curves.toReversed().map(({ from, to, rise, kind, genes }, i) => (
        <path
          key={i}
          d={`M${from.toFixed(1)} ${frame.bottom}Q${((from + to) / 2).toFixed(1)} ${(frame.bottom - 2 * rise).toFixed(1)} ${to.toFixed(1)} ${frame.bottom}`}
          fill="none"
          stroke={palette[LINK_STYLES[kind].colour]}
          strokeDasharray={LINK_STYLES[kind].dash}
          strokeWidth={Math.min(6, 0.2 + genes.length)}
          strokeOpacity={0.85}
          pointerEvents="none"
        />
      ))}
      {labels.map(({ text, x: across, y: down }) => (
        <g
          key={`${across} ${down}`}
          transform={`translate(${across.toFixed(1)} ${down.toFixed(1)})`}
          pointerEvents="none"
        >
          <rect
            x={-textWidth(text) / 2 - 2}
            y={-10}
            width={textWidth(text) + 4}
            height={LABEL_HEIGHT}
            fill={palette.paper}
            fillOpacity={0.8}
          />
          <text textAnchor="middle">{text}</text>
        </g>
      ))}
    </Plot>
  );
}

export function locusMap(about: Omit<Figure, 'draw'>, map: LocusMap): Figure {
  return { height: 220, isWide: true, ...about, draw: (size) => <Drawing size={size} {...map} /> };
}
