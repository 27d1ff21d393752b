import { createContext, useContext } from 'react';

/** Plain colours rather than CSS variables, so that an exported figure looks the same in any program. */
export interface Palette {
  paper: string;
  ink: string;
  muted: string;
  /** Marks that are only context. */
  faint: string;
  grid: string;
  blue: string;
  paleBlue: string;
  orange: string;
  paleOrange: string;
  green: string;
  purple: string;
  gold: string;
}

export type Colour = keyof Palette;

// The hues are Okabe and Ito's, which stay apart under the common kinds of colour blindness.
export const PALETTES: Record<'light' | 'dark', Palette> = {
  light: {
    paper: '#ffffff',
    ink: '#1b2430',
    muted: '#586474',
    faint: '#b4bdc9',
    grid: '#e8ecf1',
    blue: '#0072b2',
    paleBlue: '#cfe4f3',
    orange: '#c65100',
    paleOrange: '#fbe3cf',
    green: '#008a64',
    purple: '#b0568c',
    gold: '#d99500',
  },
  dark: {
    paper: '#181e27',
    ink: '#e4e9f0',
    muted: '#9eabbb',
    faint: '#566274',
    grid: '#272f3b',
    blue: '#56b4e9',
    paleBlue: '#1f3f57',
    orange: '#ff9447',
    paleOrange: '#4d3019',
    green: '#2fc59b',
    purple: '#dd95bd',
    gold: '#f0d042',
  },
};

export const SERIES: Colour[] = ['blue', 'orange', 'green', 'purple', 'gold', 'muted'];

export const PaletteContext = createContext(PALETTES.light);

export function usePalette(): Palette {
  return useContext(PaletteContext);
}
