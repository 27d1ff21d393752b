// The top bar, in which the screens are grouped by the user's question.
import { ANALYSES, analysisNamed } from '../analyses';

export interface ScreenLink {
  name: string;
  label: string;
  question: string;
  /** It is reached from another screen of its group. */
  isUnlisted?: boolean;
}

export interface ScreenGroup {
  label: string;
  screens: ScreenLink[];
}

/** By the whole number of an analysis's `place`. The two papers' methods are in no group, so that they stay in view. */
const GROUP_LABELS: Partial<Record<number, string>> = { 1: 'Find eQTLs', 3: 'Find causes', 4: 'Link to biology' };

const OF_ANALYSES = [...new Set(ANALYSES.map(({ place }) => Math.floor(place)))].flatMap(
  (step): (ScreenLink | ScreenGroup)[] => {
    const [label, screens] = [GROUP_LABELS[step], ANALYSES.filter(({ place }) => Math.floor(place) === step)];
    return label ? [{ label, screens }] : screens;
  },
);

export const TOP_BAR: (ScreenLink | ScreenGroup)[] = [
  { name: 'study', label: 'Study', question: 'How were the files read, and are the samples sound?' },
  { name: 'overview', label: 'Overview', question: 'What has been found so far?' },
  ...OF_ANALYSES,
  {
    label: 'Look up',
    screens: [
      { name: 'gene', label: 'Gene', question: 'What has every analysis found for one gene?' },
      { name: 'variant', label: 'Variant', question: 'Which genes does one variant affect?' },
    ],
  },
  { name: 'save', label: 'Save', question: 'The project, a page of figures, the methods text and a report' },
];

const MANUAL_PAGES: Partial<Record<string, string>> = {
  study: 'methods.html#preparing-a-study',
  overview: 'tutorial.html',
  gene: 'figures.html#the-locus-figure',
  variant: 'figures.html#the-locus-figure',
  save: 'saving.html',
};

/** The page of the manual that explains a screen, from the explorer's own address. */
export function manualFor(screen: string): string {
  const analysis = analysisNamed(screen);
  return `manual/${analysis ? `methods.html#${analysis.manual}` : (MANUAL_PAGES[screen] ?? 'index.html')}`;
}
