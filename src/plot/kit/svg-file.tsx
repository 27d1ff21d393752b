import { renderToStaticMarkup } from 'react-dom/server';
import { Canvas, type Figure, type Size } from './figure';

/** Control characters, which XML cannot hold even when escaped. */
const NOT_IN_XML = /[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu;

/** The screen keeps each axis's first label, by which edits go. It may hold the very name that the user has replaced. */
const LABEL_BEFORE_EDITS = / data-axis="[^"]*"/g;

/** A figure as a self-contained SVG, always on white. */
export function svgFile(figure: Figure, size: Size): string {
  return renderToStaticMarkup(<Canvas figure={figure} size={size} titled />)
    .replace(LABEL_BEFORE_EDITS, '')
    .replace(NOT_IN_XML, '\uFFFD');
}
