import { scaleBand } from 'd3';
import type { ReactElement } from 'react';
import { percent } from '../../../base/words';
import { indices } from '../../../numerics/arrays/indices';
import { Cells, ShadeKey } from '../../../plot/kit/cells';
import type { Figure, Size } from '../../../plot/kit/figure';
import type { LegendItem } from '../../../plot/kit/legend';
import { usePalette } from '../../../plot/kit/palette';
import { axisOf, frameOf, Plot, scaleOver } from '../../../plot/kit/plot';
import { fitText, textWidth } from '../../../plot/kit/text';
import { CALLED_LFSR, sharingAt, type ContextsResult } from '../finish';
import { scaleText } from '../words';

const Z_95 = 1.96;
const WIDEST_NAME = 150;
const ROW_HEIGHT = 24;
const SMALLEST_CELL_WITH_TEXT = 30;

function namesWidth({ contexts }: ContextsResult): number {
  return Math.min(WIDEST_NAME, Math.max(...contexts.map(({ name }) => textWidth(name))));
}

interface ForestProps {
  result: ContextsResult;
  locus: number;
  /** Whether the shrunk effects are drawn too. */
  isJoint: boolean;
}

function Forest({ size, result, locus, isJoint }: ForestProps & { size: Size }): ReactElement {
  const palette = usePalette();
  const { contexts, effects } = result;
  const series = [
    { label: 'Estimate', colour: 'muted', centre: effects.effect, spread: effects.effectSe } as const,
    ...(isJoint
      ? [{ label: 'Shrunk', colour: 'blue', centre: effects.posterior, spread: effects.posteriorSd } as const]
      : []),
  ];
  const legend = series.map(({ label, colour }): LegendItem => ({ label, colour, mark: 'dot' }));
  const frame = frameOf(size, legend, { left: namesWidth(result) + 18, right: 62 });
  const rows = [...indices(contexts.length, locus * contexts.length)];
  const ends = series.flatMap(({ centre, spread }) =>
    rows.flatMap((at) => [centre[at] - Z_95 * spread[at], centre[at] + Z_95 * spread[at]]),
  );
  const [x, y] = [
    scaleOver([0, ...ends], [frame.left, frame.right]),
    scaleBand<number>(rows, [frame.top, frame.bottom]),
  ];
  const middleOf = (at: number): number => (y(at) ?? 0) + y.bandwidth() / 2;
  const ticks = rows.map((at, i) => ({ at: middleOf(at), text: fitText(contexts[i].name, WIDEST_NAME) }));
  return (
    <Plot frame={frame} x={axisOf(x, `Effect of one allele, in ${scaleText(result)}`)} y={{ label: '', ticks }}>
      <line x1={x(0)} x2={x(0)} y1={frame.top} y2={frame.bottom} stroke={palette.ink} strokeDasharray="4 3" />
      {rows.map((at) => (
        <g key={at} transform={`translate(0 ${middleOf(at).toFixed(1)})`}>
          <text x={frame.right + 8} y={4} fill={palette.muted}>
            {effects.samples[at] > 0 ? `n = ${effects.samples[at]}` : 'no data'}
          </text>
          {series.map(
            ({ label, colour, centre, spread }, i) =>
              !Number.isNaN(centre[at]) && (
                <g
                  key={label}
                  transform={`translate(0 ${isJoint ? 8 * i - 4 : 0})`}
                  stroke={palette[colour]}
                  strokeWidth={1.5}
                >
                  <line x1={x(centre[at] - Z_95 * spread[at])} x2={x(centre[at] + Z_95 * spread[at])} />
                  <circle
                    cx={x(centre[at])}
                    r={3}
                    fill={i > 0 && effects.lfsr[at] > CALLED_LFSR ? palette.paper : palette[colour]}
                  />
                </g>
              ),
          )}
        </g>
      ))}
    </Plot>
  );
}

export function forestFigure(name: string, props: ForestProps): Figure {
  const shrunk = props.isJoint
    ? `A shrunk effect borrows from the other contexts, and is hollow where its sign is in doubt (lfsr above ${CALLED_LFSR}).`
    : 'Effects are shrunk only for joint eGenes, and this gene is not one.';
  return {
    name: 'context-effects',
    title: `${name} in each context`,
    caption: `Bars are 95% intervals. ${shrunk} An interval that includes 0 does not show that the eQTL is absent there.`,
    height: Math.max(250, 80 + ROW_HEIGHT * props.result.contexts.length),
    draw: (size) => <Forest size={size} {...props} />,
  };
}

function Sharing({ size, result, fdr }: { size: Size; result: ContextsResult; fdr: number }): ReactElement {
  const palette = usePalette();
  const [{ contexts }, { shared }] = [result, sharingAt(result, fdr)];
  const [count, names] = [contexts.length, namesWidth(result)];
  const [left, top] = [names + 20, 30];
  const cell = Math.min(size.width - left - 16, size.height - top - 0.72 * names - 24) / count;
  const shareAt = (a: number, b: number): number => (a === b ? 1 : shared[a * count + b]);
  return (
    <>
      <ShadeKey x={left} y={12} from={0} labels={['None shared', 'All shared']} />
      <Cells
        frame={{ left, top, right: left + count * cell, bottom: top + count * cell }}
        rows={count}
        columns={count}
        valueAt={shareAt}
      />
      {contexts.map(({ name }, a) => (
        <g key={name} textAnchor="end">
          <text x={left - 6} y={top + (a + 0.5) * cell + 4}>
            {fitText(name, WIDEST_NAME)}
          </text>
          <text transform={`translate(${left + (a + 0.5) * cell + 4} ${top + count * cell + 12}) rotate(-45)`}>
            {fitText(name, WIDEST_NAME)}
          </text>
          {cell >= SMALLEST_CELL_WITH_TEXT &&
            contexts.map((_, b) => (
              <text
                key={b}
                x={left + (b + 0.5) * cell}
                y={top + (a + 0.5) * cell + 4}
                textAnchor="middle"
                fill={shareAt(a, b) > 0.7 ? palette.paper : palette.ink}
              >
                {Number.isNaN(shareAt(a, b)) ? '–' : percent(shareAt(a, b))}
              </text>
            ))}
        </g>
      ))}
    </>
  );
}

export function sharingFigure(result: ContextsResult, fdr: number): Figure {
  const count = result.contexts.length;
  return {
    name: 'context-sharing',
    title: 'Sharing between contexts',
    caption: `Of the loci with an effect in either of two contexts (lfsr ≤ ${CALLED_LFSR}), the share whose shrunk effects have one sign and are within a factor of two.`,
    height: Math.round(54 + 0.72 * namesWidth(result) + Math.max(160, count * Math.max(13, Math.min(40, 400 / count)))),
    isWide: count > 8,
    draw: (size) => <Sharing size={size} result={result} fdr={fdr} />,
  };
}
