import type { PointerEvent, ReactElement } from 'react';
import { usePalette } from './palette';
import type { Frame, Scale } from './plot';
import { fixed, textWidth } from './text';

export interface Cutoff {
  name: string;
  value: number;
  /** Makes the mark draggable. It hears values to the hundredth, and must keep them in range. */
  onChange?: (value: number) => void;
}

/** The pointer's place in a figure's own coordinates. */
export function pointerIn(event: { clientX: number; clientY: number; currentTarget: SVGGraphicsElement }): DOMPoint {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM()?.inverse());
}

export function CutoffMark({ frame, x, cutoff }: { frame: Frame; x: Scale; cutoff: Cutoff }): ReactElement {
  const palette = usePalette();
  const at = x(cutoff.value);
  const label = `${cutoff.name} = ${fixed(cutoff.value)}`;
  const width = textWidth(label) + 12;
  const labelAt = Math.max(frame.left, Math.min(frame.right - width, at - width / 2));
  const drag = (event: PointerEvent<SVGGElement>): void => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) {
      cutoff.onChange?.(Math.round(100 * x.invert(pointerIn(event).x)) / 100);
    }
  };
  return (
    <g
      className="cutoff-mark"
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
    >
      <rect x={at - 8} y={frame.top} width={16} height={frame.bottom - frame.top} fill="none" pointerEvents="all" />
      <line x1={at} x2={at} y1={frame.top} y2={frame.bottom} stroke={palette.ink} strokeWidth={1.5} />
      <rect x={labelAt} y={frame.top - 8} width={width} height={16} rx={3} fill={palette.ink} />
      <text x={labelAt + width / 2} y={frame.top + 4} textAnchor="middle" fill={palette.paper}>
        {label}
      </text>
    </g>
  );
}
