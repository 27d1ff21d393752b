import { renderToStaticMarkup } from 'react-dom/server';
import { Canvas, type Figure, type Size } from './figure';

/** Control characters, which XML cannot hold even when escaped. */
const NOT_IN_XML = /[^\P{Cc}\t\n\r]|[\uFFFE\uFFFF]/gu;

/** A figure as a self-contained SVG, always on white. */
export function svgFile(figure: Figure, size: Size): string {
  return renderToStaticMarkup(<Canvas figure={figure} size={size} titled />).replace(NOT_IN_XML, '\uFFFD');
}
