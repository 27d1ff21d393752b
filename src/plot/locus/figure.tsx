// The one figure of a locus: tracks for a GWAS, the eQTL, the PIPs and the genes, stacked on one axis.
import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { indicesWhere } from '../../numerics/arrays/indices';
import { geneName, hasPositions, variantId, type Locus } from '../../study/genome/catalog';
import { Dots, dotsLegend, type DotSeries } from '../kit/dots';
import type { Figure, Size } from '../kit/figure';
import { Legend } from '../kit/legend';
import { usePalette } from '../kit/palette';
import { axisOf, frameOf, Plot, type Axis, type Frame } from '../kit/plot';
import { LOG_P_LABEL } from '../kit/text';
import { LINK_STYLES } from '../network/links';
import { AssociationTrack } from './association-track';
import { GENE_TRACK_HEIGHT, GeneTrack } from './gene-track';
import { firstSpan, ldSeries, positionWithin, rowsWithin, setColour, type Pip, type Region } from './region';

const GENOME_WIDE = { logP: -Math.log10(5e-8), label: 'p = 5e-8' };
/** In pixels. The arcs and the genes keep their heights, and the other tracks share what is left in these proportions. */
const HEIGHTS = { trait: 135, arcs: 30, eqtl: 150, pips: 72, genes: GENE_TRACK_HEIGHT };
/** As a share of the span. An arc between two variants at one place would be a stub. */
const NARROWEST_ARC = 0.004;
const [GAP, AROUND] = [8, 64];

type Track = keyof typeof HEIGHTS;

/** A region, cut to the span that is shown. */
interface View extends Pick<Region, 'pips' | 'pairs'> {
  region: Region;
  span: Locus;
  rows: Int32Array;
  tracks: Track[];
}

function viewOf(region: Region, span: Locus): View {
  const { catalog, tests, trait } = region;
  const isShown = (variant: number): boolean => !Number.isNaN(positionWithin(catalog, span, variant));
  const rows = rowsWithin(region, span);
  const pips = region.pips.filter(({ variant }) => isShown(variant));
  const pairs = region.pairs.filter(
    ({ a, b }) =>
      Math.abs(positionWithin(catalog, span, a) - positionWithin(catalog, span, b)) >
      NARROWEST_ARC * (span.end - span.start),
  );
  const has = {
    trait: trait !== undefined && rows.some((row) => trait.logP(tests.variant[row]) >= 0),
    arcs: pairs.length > 0,
    eqtl: true,
    pips: pips.length > 0,
    genes: catalog.unit === 'bp' && hasPositions(catalog.landmarks),
  };
  return { region, span, rows, pips, pairs, tracks: (Object.keys(has) as Track[]).filter((track) => has[track]) };
}

/** Its rsID, from the GWAS where the study has another name for it. */
function leadName({ catalog, tests, lead, trait }: Region): string {
  const names = [variantId(catalog, tests.variant[lead]), trait?.idOf(tests.variant[lead])];
  return names.find((name) => /^rs\d+$/.test(name ?? '')) ?? variantId(catalog, tests.variant[lead]);
}

function framesOf(whole: Frame, tracks: Track[]): Partial<Record<Track, Frame>> {
  const isFixed = (track: Track): boolean => track === 'arcs' || track === 'genes';
  const total = (some: Track[]): number => some.reduce((sum, track) => sum + HEIGHTS[track], 0);
  const room = whole.bottom - whole.top - GAP * (tracks.length - 1) - total(tracks.filter(isFixed));
  const stretch = Math.max(0.2, room / total(tracks.filter((track) => !isFixed(track))));
  let next = whole.top;
  return Object.fromEntries(
    tracks.map((track) => {
      const [top, bottom] = [next, Math.round(next + HEIGHTS[track] * (isFixed(track) ? 1 : stretch))];
      next = bottom + GAP;
      return [track, { ...whole, legend: [], top, bottom }];
    }),
  );
}

function setSeries(pips: Pip[]): DotSeries[] {
  return [...new Set(pips.map(({ set }) => set))]
    .sort((a, b) => (a || Infinity) - (b || Infinity))
    .map((set) => ({
      label: set > 0 ? `Credible set ${set}` : '',
      colour: setColour(set),
      rows: indicesWhere(pips.length, (i) => pips[i].set === set),
    }));
}

function LocusPlot({
  size,
  view,
  onPick,
}: {
  size: Size;
  view: View;
  onPick?: (variant: number) => void;
}): ReactElement {
  const palette = usePalette();
  const { region, span, rows, pips, pairs, tracks } = view;
  const { catalog, gene, tests, lead, trait, threshold } = region;
  const [byLd, bySet] = [ldSeries(rows, lead, region.genotypesOf), setSeries(pips)];
  const whole = frameOf(size, [
    ...dotsLegend([...byLd, ...bySet.filter(({ label }) => label)]),
    ...[...new Set(pairs.map(({ kind }) => kind))].map((kind) => LINK_STYLES[kind]),
  ]);
  const frames = framesOf({ ...whole, top: whole.top - 6 }, tracks);
  const x = scaleLinear([span.start, span.end], [whole.left, whole.right]);
  const at = (variant: number): number => x(positionWithin(catalog, span, variant)) ?? NaN;
  const [unit, per] = catalog.unit === 'bp' ? ['Mb', 1e6] : ['cM', 1];
  const chromosome = `Chromosome ${catalog.chromosomes[span.chromosome]} (${unit})`;
  const along = axisOf(x.copy().domain([span.start / per, span.end / per]), chromosome, 80);
  const axisFor = (track: Track): Axis =>
    track === tracks.at(-1) ? along : { label: '', ticks: along.ticks.map((tick) => ({ ...tick, text: '' })) };
  const common = {
    series: byLd,
    lead,
    across: (row: number) => at(tests.variant[row]),
    onPick: onPick && ((row: number) => onPick(tests.variant[row])),
  };
  const { arcs, pips: ofPips } = frames;
  const up = scaleLinear([0, 1], [ofPips?.bottom ?? 0, (ofPips?.top ?? 0) + 6]);
  return (
    <>
      <Legend items={whole.legend} width={size.width} />
      {frames.trait && trait && (
        <AssociationTrack
          {...common}
          frame={frames.trait}
          x={axisFor('trait')}
          label={`GWAS, ${LOG_P_LABEL}`}
          logP={(row) => trait.logP(tests.variant[row])}
          threshold={GENOME_WIDE}
          leadName={leadName(region)}
          note={region.colocalisation}
        />
      )}
      {arcs &&
        pairs.map(({ a, b, kind }, i) => {
          const [from, to, foot] = [at(a).toFixed(1), at(b).toFixed(1), arcs.bottom + GAP];
          const top = foot - Math.min(1.5 * HEIGHTS.arcs, 14 + Math.abs(at(b) - at(a)) / 6);
          const { colour, dash } = LINK_STYLES[kind];
          const path = `M${from} ${foot}C${from} ${top} ${to} ${top} ${to} ${foot}`;
          return (
            <path key={i} d={path} fill="none" stroke={palette[colour]} strokeWidth={1.6} strokeDasharray={dash} />
          );
        })}
      {frames.eqtl && (
        <AssociationTrack
          {...common}
          frame={frames.eqtl}
          x={axisFor('eqtl')}
          label={`${region.testName ? 'Test' : 'eQTL'}, ${LOG_P_LABEL}`}
          logP={(row) => tests.logP[row]}
          leadName={frames.trait ? undefined : leadName(region)}
          threshold={threshold}
        />
      )}
      {ofPips && (
        <Plot
          frame={ofPips}
          x={axisFor('pips')}
          y={{ label: 'PIP', ticks: [0, 1].map((pip) => ({ at: up(pip), text: String(pip) })) }}
          isBare
        >
          <path
            d={`M${ofPips.left} ${up(1)}V${up(0)}${pips.map(({ variant, pip }) => `M${at(variant).toFixed(1)} ${up(0)}V${up(pip).toFixed(1)}`).join('')}`}
            stroke={palette.faint}
          />
          <Dots
            frame={ofPips}
            series={bySet}
            place={(i) => [at(pips[i].variant), up(pips[i].pip)]}
            onPick={onPick && ((i) => onPick(pips[i].variant))}
          />
        </Plot>
      )}
      {frames.genes && (
        <Plot frame={frames.genes} x={axisFor('genes')} y={{ label: 'Genes', ticks: [] }}>
          <GeneTrack catalog={catalog} gene={gene} span={span} x={x} frame={frames.genes} />
        </Plot>
      )}
    </>
  );
}

/** On screen it can be moved and zoomed. */
export interface LocusFigure extends Figure {
  region: Region;
}

export function locusFigure(
  region: Region,
  span: Locus = firstSpan(region),
  onPick?: (variant: number) => void,
): LocusFigure {
  const { catalog, gene, trait, testName, genotypesOf } = region;
  const view = viewOf(region, span);
  const captions: Record<Track, string> = {
    trait: `The top track is the GWAS in ${trait?.source}, at the variants that this study has too.`,
    arcs: 'An arc joins two variants that are a pair for this gene.',
    eqtl: `The diamond is the lead variant${genotypesOf ? ', and colours give LD with it in this study' : ''}.${region.threshold ? ' The threshold depends on how many variants the analysis tested for this gene.' : ''}`,
    pips: 'A variant’s PIP is the probability that it is a cause.',
    genes: catalog.landmarks.strands ? 'An arrowhead gives a gene’s direction.' : '',
  };
  const height = view.tracks.reduce((sum, track) => sum + HEIGHTS[track] + GAP, AROUND);
  return {
    region,
    name: 'region',
    title: `${geneName(catalog, gene)} around ${leadName(region)}${testName ? `: ${testName}` : ''}`,
    caption: view.tracks
      .map((track) => captions[track])
      .filter(Boolean)
      .join(' '),
    hint: 'Click a dot to make it the lead.',
    isWide: true,
    heightAt: () => height,
    draw: (size) => <LocusPlot size={size} view={view} onPick={onPick} />,
  };
}
