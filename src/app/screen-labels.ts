import { ANALYSES } from '../analyses';

/** By the screen's name, in the order of the top bar. */
export const SCREEN_LABELS: Record<string, string> = {
  study: 'Study',
  ...Object.fromEntries(ANALYSES.map(({ name, label }) => [name, label])),
  gene: 'Gene',
  save: 'Save',
};
