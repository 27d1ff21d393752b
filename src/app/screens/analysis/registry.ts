import * as screens from '../../../analyses/screens';
import type { Screen } from '../../results/shown';

/** The screen of each analysis, in their order. */
export const SCREENS: Screen[] = Object.values(screens)
  .flat()
  .sort((a, b) => a.analysis.place - b.analysis.place);
