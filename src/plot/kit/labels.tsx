// The user's own words for a figure's title and axes.
import { createContext } from 'react';
import type { Figure } from './figure';

/** Gives the text to draw for an axis's label. */
export const AxisLabels = createContext((label: string): string => label);

/** By the text that they replace, so that an edit lasts for as long as that text would be drawn. */
export type LabelEdits = ReadonlyMap<string, string>;

export function withLabels(figure: Figure, edits?: LabelEdits): Figure {
  if (!edits?.size) return figure;
  const edited = (label: string): string => edits.get(label) ?? label;
  return {
    ...figure,
    title: edited(figure.title),
    draw: (size) => <AxisLabels value={edited}>{figure.draw(size)}</AxisLabels>,
  };
}
