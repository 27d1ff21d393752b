import type { Screen } from '../project/project';

/** In the order of the top bar. */
export const SCREEN_LABELS: Record<Exclude<Screen, 'start'>, string> = {
  study: 'Study',
  lasso: 'Pairs',
  sets: 'Sets',
  mrmr: 'mRMR',
  scan: 'Scan',
  compare: 'Compare',
  enrich: 'Enrichment',
  gene: 'Gene',
  save: 'Save',
};
