import { scaleLinear } from 'd3';
import type { ReactElement } from 'react';
import { Dots, Level, type DotSeries } from '../kit/dots';
import { usePalette } from '../kit/palette';
import { Plot, verticalAxis, type Axis, type Frame } from '../kit/plot';
import { fitText, textWidth } from '../kit/text';

interface Props {
  frame: Frame;
  x: Axis;
  label: string;
  series: DotSeries[];
  /** By row. Either may be NaN. */
  across: (row: number) => number;
  logP: (row: number) => number;
  lead: number;
  leadName?: string;
  threshold?: { logP: number; label: string };
  /** Written in the top corner that is further from the lead. */
  note?: string;
  onPick?: (row: number) => void;
}

/** −log10 p along a chromosome, with the lead as a diamond. */
export function AssociationTrack(props: Props): ReactElement {
  const { frame, x, label, series, across, logP, lead, leadName, threshold, note, onPick } = props;
  const palette = usePalette();
  let highest = Math.max(2, threshold?.logP ?? 0);
  for (const { rows } of series) for (const row of rows) highest = Math.max(highest, logP(row) || 0);
  const y = scaleLinear([0, highest], [frame.bottom, frame.top + 16]);
  const [leadX, leadY] = [across(lead), y(logP(lead)) ?? NaN];
  const isLeadLeft = !(leadX > (frame.left + frame.right) / 2 + 1);
  const corner = { x: isLeadLeft ? frame.right : frame.left + 4, textAnchor: isLeadLeft ? 'end' : 'start' } as const;
  const name = fitText(leadName ?? '', 170);
  const [half, labelWidth] = [textWidth(name) / 2, Math.round(textWidth(threshold?.label ?? '', 10))];
  return (
    <Plot frame={frame} x={x} y={verticalAxis(y, label)} isBare>
      <line x1={frame.left} x2={frame.left} y1={frame.top + 6} y2={frame.bottom} stroke={palette.faint} />
      <Dots frame={frame} series={series} place={(row) => [across(row), y(logP(row)) ?? NaN]} onPick={onPick} />
      <g pointerEvents="none">
        {threshold && (
          <>
            <Level frame={frame} y={y(threshold.logP)} colour="muted" />
            <g
              transform={`translate(0 ${(y(threshold.logP) + (threshold.logP > 0.85 * highest ? 12 : -4)).toFixed(1)})`}
            >
              <rect
                x={corner.x - (isLeadLeft ? labelWidth : 0)}
                y={-9}
                width={labelWidth}
                height={11}
                fill={palette.paper}
                fillOpacity={0.85}
              />
              <text {...corner} fontSize={10} fill={palette.muted}>
                {threshold.label}
              </text>
            </g>
          </>
        )}
        {note && (
          <text {...corner} y={frame.top + 8} fontWeight="bold">
            {note}
          </text>
        )}
        {!Number.isNaN(leadX + leadY) && (
          <path d={`M${leadX.toFixed(1)} ${(leadY - 5).toFixed(1)}l5 5l-5 5l-5 -5z`} fill={palette.ink} />
        )}
        {name && !Number.isNaN(leadX) && (
          <>
            {leadY > frame.top + 22 && (
              <path
                d={`M${leadX.toFixed(1)} ${frame.top + 11}V${(leadY - 6).toFixed(1)}`}
                stroke={palette.muted}
                strokeWidth={0.6}
              />
            )}
            <text
              x={Math.max(frame.left + half + 4, Math.min(frame.right - half, leadX))}
              y={frame.top + 8}
              textAnchor="middle"
            >
              {name}
            </text>
          </>
        )}
      </g>
    </Plot>
  );
}
