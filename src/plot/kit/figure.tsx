import type { ReactElement, ReactNode } from 'react';
import { usePalette } from './palette';
import { FONT_FAMILY, FONT_SIZE, fitText } from './text';

export interface Size {
  width: number;
  height: number;
}

/** A figure, ready to be drawn at any size: on screen, in an export or in a test. */
export interface Figure {
  /** The start of its file's name. */
  name: string;
  title: string;
  /** How to read it. */
  caption: string;
  /** How to use it, on screen. */
  hint?: string;
  height?: number;
  /** In place of `height`, for a figure whose content fixes it at any width. */
  heightAt?(width: number): number;
  /** Across the whole row of a grid, or the whole of a page. */
  isWide?: boolean;
  /** Set where its content fixes its size in a file: the size nearest this width at which all of it can be read. */
  sizeAt?(width: number): Size;
  draw(size: Size): ReactNode;
}

export const USUAL_HEIGHT = 250;

export function heightOf(figure: Figure, width: number): number {
  return figure.heightAt?.(width) ?? figure.height ?? USUAL_HEIGHT;
}

/** The room that a file gives the figure's title. */
export function titleHeightOf({ title }: Figure): number {
  return title ? 30 : 0;
}

interface CanvasProps {
  figure: Figure;
  size: Size;
  /** A file carries its own title, above the figure. */
  titled?: boolean;
}

export function Canvas({ figure, size, titled }: CanvasProps): ReactElement {
  const palette = usePalette();
  const top = titled ? titleHeightOf(figure) : 0;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={size.width}
      height={size.height + top}
      viewBox={`0 0 ${size.width} ${size.height + top}`}
      fontFamily={FONT_FAMILY}
      fontSize={FONT_SIZE}
      fill={palette.ink}
      role="img"
      aria-label={figure.title || figure.name}
    >
      <rect width={size.width} height={size.height + top} fill={palette.paper} />
      <g transform={`translate(0 ${top})`}>{figure.draw(size)}</g>
      {top > 0 && (
        <>
          <rect width={size.width} height={top} fill={palette.paper} />
          <text x={10} y={19} fontSize={13} fontWeight="bold">
            {fitText(figure.title, (size.width - 20) / 1.08, 13)}
          </text>
        </>
      )}
    </svg>
  );
}

/** A figure's size in a report. */
export function pageSize(figure: Figure): Size {
  const width = figure.isWide ? 980 : 480;
  return figure.sizeAt?.(width) ?? { width, height: heightOf(figure, width) };
}
