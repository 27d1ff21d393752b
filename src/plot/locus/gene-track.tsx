// Gene models in lanes: a line for the gene, boxes for its exons, and an arrowhead at its 3′ end.
import type { ReactElement } from 'react';
import { thousands } from '../../base/words';
import { distanceBetween, geneName, lociOf, type Catalog, type Genes, type Locus } from '../../study/genome/catalog';
import { withoutVersion } from '../../study/genome/feature-ids';
import { LocusIndex } from '../../study/genome/locus-index';
import { usePalette } from '../kit/palette';
import type { Frame, Scale } from '../kit/plot';
import { fitText, textWidth } from '../kit/text';

const [LANES, LANE_HEIGHT, ARROW] = [3, 23, 5];
/** Past this many, as over a cross's wide interval, the few that could be named would be an arbitrary choice. */
const MOST_GENES_NAMED = 60;
export const GENE_TRACK_HEIGHT = LANES * LANE_HEIGHT + 4;

interface Model {
  label: string;
  locus: Locus;
  strand: number;
  exons: number[];
}

function modelsOf(genes: Genes, gene: number, span: Locus): Model[] {
  return lociOf(genes, gene)
    .filter((locus) => distanceBetween(locus, span) === 0)
    .map((locus) => ({
      label: genes.symbols[gene] || genes.ids[gene],
      locus,
      strand: genes.strands?.[gene] ?? 0,
      exons: genes.exons?.[gene] ?? [],
    }));
}

interface Props {
  catalog: Catalog;
  gene: number;
  span: Locus;
  x: Scale;
  frame: Frame;
}

/** The gene in question chooses its lane first. Those that find no room are counted. */
export function GeneTrack({ catalog, gene, span, x, frame }: Props): ReactElement {
  const palette = usePalette();
  const { genes, landmarks } = catalog;
  const own = modelsOf(genes, gene, span);
  const others = Array.from(new LocusIndex(landmarks).near(span, 0))
    .filter((other) => withoutVersion(landmarks.ids[other]) !== withoutVersion(genes.ids[gene]))
    .flatMap((other) => modelsOf(landmarks, other, span))
    .filter(({ label }) => label !== geneName(catalog, gene))
    .sort((a, b) => b.exons.length - a.exons.length);
  const at = (position: number): number => Math.max(frame.left, Math.min(frame.right, x(position)));
  const lanes = Array.from({ length: LANES }, (): [number, number][] => []);
  const unnamed = others.length > MOST_GENES_NAMED ? others.splice(0) : [];
  const drawn = [...own, ...others].flatMap(({ label, locus, strand, exons }, i) => {
    const [from, to] = [at(locus.start), at(locus.end)];
    const text = fitText(label, 110, 10);
    const half = textWidth(text, 10) / 2 + 4;
    const middle = Math.max(frame.left + half, Math.min(frame.right - half, (from + to) / 2));
    const room: [number, number] = [Math.min(from - ARROW, middle - half), Math.max(to + ARROW, middle + half)];
    const lane = lanes.findIndex((taken) => taken.every(([a, b]) => b < room[0] || a > room[1]));
    if (lane < 0) return [];
    lanes[lane].push(room);
    const y = frame.top + 6 + lane * LANE_HEIGHT;
    const box = (start: number, end: number, reach: number): string =>
      `M${start.toFixed(1)} ${y - reach}h${Math.max(1, end - start).toFixed(1)}v${2 * reach}H${start.toFixed(1)}z`;
    const boxes = exons.map((start, k) =>
      k % 2 === 0 && exons[k + 1] >= Math.max(span.start, locus.start) && start <= Math.min(span.end, locus.end)
        ? box(at(start), at(exons[k + 1]), 4)
        : '',
    );
    const arrow = strand
      ? `M${(strand > 0 ? to + 2 : from - 1).toFixed(1)} ${y - 3.5}l${strand * ARROW} 3.5l${-strand * ARROW} 3.5z`
      : '';
    return (
      <g key={i} fill={i < own.length ? palette.orange : palette.muted}>
        <path d={box(from, to, exons.length > 0 ? 0.6 : 2) + boxes.join('')} />
        {arrow && <path d={arrow} />}
        <text x={middle} y={y + 14} textAnchor="middle" fontSize={10}>
          {text}
        </text>
      </g>
    );
  });
  const hidden = own.length + others.length - drawn.length;
  return (
    <g>
      {drawn}
      {unnamed.length > 0 && (
        <>
          <path
            d={unnamed.map(({ locus }) => `M${at(locus.start).toFixed(1)} ${frame.top + LANE_HEIGHT + 8}v10`).join('')}
            stroke={palette.muted}
            strokeWidth={0.6}
          />
          <text
            x={(frame.left + frame.right) / 2}
            y={frame.top + LANE_HEIGHT + 31}
            textAnchor="middle"
            fontSize={10}
            fill={palette.muted}
          >
            {thousands(unnamed.length)} other genes
          </text>
        </>
      )}
      {hidden > 0 && (
        <text x={frame.right} y={frame.bottom + 31} textAnchor="end" fontSize={9} fill={palette.muted}>
          {hidden} {hidden === 1 ? 'gene' : 'genes'} omitted
        </text>
      )}
    </g>
  );
}
