import { type D3DragEvent, type D3ZoomEvent, drag, select, zoom, zoomIdentity } from 'd3';
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { Point, Viewport } from '../../plot/network/layout';

interface Props {
  viewport: Viewport;
  onViewport: (viewport: Viewport) => void;
  onMove: (node: string, to: Point) => void;
  onClick: (keys: { node?: string; link?: string }) => void;
  children: ReactNode;
}

function keyAt({ target }: Event, kind: 'node' | 'link'): string | undefined {
  return (target as Element).closest<SVGElement>(`[data-${kind}]`)?.dataset[kind];
}

/** Turns the pointer's gestures over a network into changes of view, moves of nodes, and clicks. */
export function NetworkSurface({ viewport, onViewport, onMove, onClick, children }: Props): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const { x, y, k } = viewport;
  const viewed = useEffectEvent(onViewport);
  const clicked = useEffectEvent((event: Event) => onClick({ node: keyAt(event, 'node'), link: keyAt(event, 'link') }));
  const moved = useEffectEvent((node: string, to: Point) => onMove(node, { x: (to.x - x) / k, y: (to.y - y) / k }));

  useEffect(() => {
    if (!ref.current) return;
    const surface = ref.current;
    const dragging = drag<HTMLDivElement, unknown, string>()
      .container(surface)
      .filter((event: Event) => keyAt(event, 'node') !== undefined)
      .subject(({ sourceEvent }) => keyAt(sourceEvent as Event, 'node') ?? '')
      .clickDistance(3)
      .on('drag', (event: D3DragEvent<HTMLDivElement, unknown, string>) => moved(event.subject, event));
    const zooming = zoom<HTMLDivElement, unknown>()
      .scaleExtent([0.02, 4])
      .clickDistance(3)
      .on('zoom', (event: D3ZoomEvent<HTMLDivElement, unknown>) => event.sourceEvent && viewed(event.transform));
    select(surface)
      .call(dragging)
      .call(zooming)
      .on('click', (event: Event) => clicked(event));
  }, []);

  useEffect(() => {
    // Where d3 keeps the view, so that the next gesture starts from what is shown.
    select(ref.current).property('__zoom', zoomIdentity.translate(x, y).scale(k));
  }, [x, y, k]);

  return (
    <div ref={ref} className="network">
      {children}
    </div>
  );
}
