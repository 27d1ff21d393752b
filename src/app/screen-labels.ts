import { ANALYSES } from '../analyses';

/** By the screen's name, in the order of the top bar. */
export const SCREEN_LABELS: Record<string, string> = {
  study: 'Study',
  ...Object.fromEntries(ANALYSES.map(({ name, label }) => [name, label])),
  gene: 'Gene',
  variant: 'Variant',
  save: 'Save',
};

/** The screens that begin a step of the user's path. */
export const STEP_STARTS = [
  ...ANALYSES.filter(({ place }, i) => Math.floor(place) !== Math.floor(ANALYSES[i - 1]?.place)).map(
    ({ name }) => name,
  ),
  'gene',
  'save',
];
