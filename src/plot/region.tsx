import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import type { FoundPair } from '../engine/reporting/gene-findings';
import { indicesWhere } from '../numerics/arrays/indices';
import { correlation } from '../numerics/algebra/vectors';
import {
  distanceBetween,
  firstLocus,
  geneName,
  hasPositions,
  lociOf,
  variantId,
  type Catalog,
  type Locus,
} from '../study/genome/catalog';
import { LocusIndex } from '../study/genome/locus-index';
import { Dots, dotsLegend, type DotSeries } from './kit/dots';
import type { Figure, Size } from './kit/figure';
import type { LegendItem } from './kit/legend';
import { usePalette, type Colour } from './kit/palette';
import { axisOf, dotsPath, frameOf, Plot, verticalAxis, type Frame, type Scale } from './kit/plot';
import { fitText, LOG_P_LABEL, textWidth } from './kit/text';
import { LINK_STYLES } from './network/links';

const LINKAGE_BINS: [least: number, label: string, colour: Colour][] = [
  [0.8, 'r² ≥ 0.8', 'orange'],
  [0.5, '0.5 to 0.8', 'gold'],
  [0.2, '0.2 to 0.5', 'blue'],
  [0, 'under 0.2', 'faint'],
];
export const SET_COLOURS: Colour[] = ['ink', 'purple', 'green', 'blue'];
const GENE_LANES = 3;
const LANE_HEIGHT = 22;
const ARCS_HEIGHT = 34;
/** A region opens wide enough to hold this many variants on each side of its lead. */
const NEIGHBOURS_SHOWN = 8;
const LEAST_REACH = 250_000;

export interface Region {
  catalog: Catalog;
  /** For the linkage colours: the genotypes of a row of `tests` on the lead's chromosome. */
  genotypesOf?: (row: number) => Float64Array;
  gene: number;
  /** The gene's tests. */
  tests: { variant: Float64Array; logP: Float64Array };
  /** A row of `tests`, whose variant has a position. */
  lead: number;
  pairs: { a: number; b: number; kind: FoundPair['kind'] }[];
  sets: { number: number; members: number[] }[];
}

/** The stretch that a region opens on: its lead, its neighbours, and the gene's sets if they are near. */
export function firstSpan({ catalog, tests, lead, sets }: Region): Locus {
  const own = lociOf(catalog.variants, tests.variant[lead])[0];
  const offsets = (variants: Iterable<number>): Float64Array =>
    Float64Array.from(variants, (variant) => {
      const locus = firstLocus(catalog.variants, variant);
      return locus?.chromosome === own.chromosome ? locus.start - own.start : NaN;
    }).filter((offset) => !Number.isNaN(offset));
  const all = offsets(tests.variant).sort();
  const usual = Math.max(
    catalog.unit === 'bp' ? LEAST_REACH : 1,
    all.map(Math.abs).sort()[Math.min(all.length - 1, 2 * NEIGHBOURS_SHOWN)],
  );
  const reach = Math.max(
    usual,
    ...offsets(sets.flatMap(({ members }) => members))
      .map(Math.abs)
      .filter((distance) => distance < 8 * usual),
  );
  const [before, after] = [-all[0], all[all.length - 1]].map((furthest) => Math.min(reach, furthest) + 0.04 * reach);
  return { chromosome: own.chromosome, start: own.start - before, end: own.start + after };
}

/** Genes in lanes under the plot. The gene in question chooses first; one with no room is left out. */
function GeneTrack({
  catalog,
  gene,
  span,
  x,
  frame,
}: Pick<Region, 'catalog' | 'gene'> & { span: Locus; x: Scale; frame: Frame }): ReactElement {
  const palette = usePalette();
  const { landmarks } = catalog;
  const name = geneName(catalog, gene);
  const others = Array.from(new LocusIndex(landmarks).near(span, 0), (landmark) => ({
    label: landmarks.symbols[landmark] || landmarks.ids[landmark],
    locus: lociOf(landmarks, landmark)[0],
  }));
  const own = lociOf(catalog.genes, gene).filter((locus) => distanceBetween(locus, span) === 0);
  const lanes = Array.from({ length: GENE_LANES }, (): [number, number][] => []);
  const drawn = [
    ...own.map((locus) => ({ label: name, locus })),
    ...others.filter(({ label }) => label !== name),
  ].flatMap(({ label, locus }, i) => {
    const [from, to] = [Math.max(frame.left, x(locus.start)), Math.min(frame.right, x(locus.end))];
    const text = fitText(label, 110, 10);
    const half = textWidth(text, 10) / 2 + 4;
    const middle = Math.max(frame.left + half, Math.min(frame.right - half, (from + to) / 2));
    const room: [number, number] = [Math.min(from, middle - half), Math.max(to, middle + half)];
    const lane = lanes.findIndex((taken) => taken.every(([a, b]) => b < room[0] || a > room[1]));
    if (lane < 0) return [];
    lanes[lane].push(room);
    const top = frame.bottom + 28 + lane * LANE_HEIGHT;
    const fill = i < own.length ? palette.orange : palette.muted;
    return (
      <g key={i} fill={fill}>
        <rect x={from} y={top} width={Math.max(2, to - from)} height={4} />
        <text x={middle} y={top + 15} textAnchor="middle" fontSize={10}>
          {text}
        </text>
      </g>
    );
  });
  return <g>{drawn}</g>;
}

function RegionPlot({
  size,
  region,
  span,
  onPick,
}: {
  size: Size;
  region: Region;
  span: Locus;
  onPick?: (variant: number) => void;
}): ReactElement {
  const palette = usePalette();
  const { catalog, genotypesOf, tests, lead } = region;
  const { first, chromosome, start } = catalog.variants.loci;
  const positionOf = (variant: number): number => {
    const locus = first[variant];
    return locus < first[variant + 1] &&
      chromosome[locus] === span.chromosome &&
      start[locus] >= span.start &&
      start[locus] <= span.end
      ? start[locus]
      : NaN;
  };
  const shown = indicesWhere(tests.variant.length, (row) => !Number.isNaN(positionOf(tests.variant[row])));
  const leading = genotypesOf?.(lead);
  const bins = shown.map((row) => {
    const r = genotypesOf && leading ? correlation(leading, genotypesOf(row)) : 0;
    return LINKAGE_BINS.findIndex(([least]) => r * r >= least);
  });
  const series: DotSeries[] = genotypesOf
    ? LINKAGE_BINS.map(([, label, colour], bin) => ({ label, colour, rows: shown.filter((_, i) => bins[i] === bin) }))
    : [{ label: 'Variant', colour: 'blue', rows: shown }];
  const pairs = region.pairs.filter(({ a, b }) => !Number.isNaN(positionOf(a) + positionOf(b)));
  const sets = region.sets
    .map(({ number, members }) => ({
      label: `Set ${number}`,
      colour: SET_COLOURS[(number - 1) % SET_COLOURS.length],
      rows: shown.filter((row) => members.includes(tests.variant[row])),
    }))
    .filter(({ rows }) => rows.length > 0);
  const legend: LegendItem[] = [
    ...dotsLegend(series),
    ...sets.map(({ label, colour }) => ({ label, colour, mark: 'ring' as const })),
    ...[...new Set(pairs.map(({ kind }) => kind))].map((kind) => LINK_STYLES[kind]),
  ];

  const hasTrack = catalog.unit === 'bp' && hasPositions(catalog.landmarks);
  const whole = frameOf(size, legend, { bottom: 38 + (hasTrack ? GENE_LANES * LANE_HEIGHT + 4 : 0) });
  const frame = { ...whole, top: whole.top + (pairs.length > 0 ? ARCS_HEIGHT : 6) };
  const [unit, per] = catalog.unit === 'bp' ? ['Mb', 1e6] : ['cM', 1];
  const x = scaleLinear([span.start, span.end], [frame.left, frame.right]);
  const y = scaleLinear(
    [0, 1.08 * shown.reduce((most, row) => Math.max(most, tests.logP[row]), 2)],
    [frame.bottom, frame.top],
  );
  const place = (row: number): [number, number] => [x(positionOf(tests.variant[row])) ?? NaN, y(tests.logP[row])];
  const [leadX, leadY] = place(lead);
  const isLeft = leadX < size.width / 2;
  return (
    <Plot
      frame={frame}
      x={axisOf(
        x.copy().domain([span.start / per, span.end / per]),
        `Chromosome ${catalog.chromosomes[span.chromosome]} (${unit})`,
        80,
      )}
      y={verticalAxis(y, LOG_P_LABEL)}
    >
      {pairs.map(({ a, b, kind }, i) => {
        const [from, to] = [x(positionOf(a)), x(positionOf(b))];
        const top = frame.top - Math.min(1.3 * ARCS_HEIGHT, 14 + Math.abs(to - from) / 6);
        return (
          <path
            key={i}
            d={`M${from.toFixed(1)} ${frame.top}C${from.toFixed(1)} ${top} ${to.toFixed(1)} ${top} ${to.toFixed(1)} ${frame.top}`}
            fill="none"
            stroke={palette[LINK_STYLES[kind].colour]}
            strokeWidth={1.6}
            strokeDasharray={LINK_STYLES[kind].dash}
          />
        );
      })}
      <Dots frame={frame} series={series} place={place} onPick={onPick && ((row) => onPick(tests.variant[row]))} />
      <g pointerEvents="none">
        {sets.map(({ label, colour, rows }) => (
          <path
            key={label}
            d={dotsPath(Array.from(rows, place), 4.5)}
            fill="none"
            stroke={palette[colour]}
            strokeWidth={1.2}
          />
        ))}
        {!Number.isNaN(leadX) && (
          <>
            <path d={`M${leadX} ${leadY - 6}l6 6l-6 6l-6 -6z`} fill={palette.ink} />
            <text x={leadX + (isLeft ? 6 : -6)} y={leadY - 9} textAnchor={isLeft ? 'start' : 'end'}>
              {fitText(variantId(catalog, tests.variant[lead]), 160)}
            </text>
          </>
        )}
      </g>
      {hasTrack && <GeneTrack catalog={catalog} gene={region.gene} span={span} x={x} frame={frame} />}
    </Plot>
  );
}

/** On screen it can be moved and zoomed. */
export interface RegionFigure extends Figure {
  region: Region;
}

export function regionFigure(
  region: Region,
  span: Locus = firstSpan(region),
  onPick?: (variant: number) => void,
): RegionFigure {
  return {
    region,
    name: 'region',
    title: `Region of ${geneName(region.catalog, region.gene)}’s eQTL`,
    caption:
      'Colour is linkage to the lead variant, the diamond. Arcs join the gene’s alternative pairs and rings mark its sets, once those have been run. Genes lie beneath.',
    hint: 'Click a dot to make it the lead.',
    isWide: true,
    height: 350,
    draw: (size) => <RegionPlot size={size} region={region} span={span} onPick={onPick} />,
  };
}
