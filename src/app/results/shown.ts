import type { ComponentType, ReactNode } from 'react';
import type { AnyValues } from '../../base/setting';
import type { Analysis, Outcome, OutcomeOf } from '../../engine/analysis';
import type { Figure } from '../../plot/kit/figure';
import type { Run, View } from '../../project/project';
import type { Study } from '../../study/study';
import { Details } from '../state/details';
import type { Example } from '../state/examples';
import { outcomeOf, type Work } from '../state/outcomes';
import { pickedIn, type Picked } from '../state/view';

/** An outcome as it is being looked at, on screen or in the report. */
export type Shown<Of extends Outcome<unknown, object> = Outcome> = Of & {
  analysis: Analysis;
  study: Study;
  control?: Of['result'];
  picked: Picked;
  showCandidates: boolean;
  tab?: string;
  /** For what other analyses have found. */
  work: Work;
  details: Details;
  /** On screen, these make a figure answer to the pointer. */
  pick?: (picked: Partial<Picked>) => void;
  changeCutoffs?(change: AnyValues): void;
  openTab?(tab: string): void;
};

export type ShownOf<A> = Shown<OutcomeOf<A>>;

/** Figures that take time. They are made again only when `key` changes, and each list that comes replaces the last. */
export interface Later {
  key: unknown[];
  make(): AsyncIterable<Figure[]>;
}

export type FigureGroup = Figure[] | Later;

export function later(key: unknown[], make: Later['make']): Later {
  return { key, make };
}

export async function figuresIn(group: FigureGroup): Promise<Figure[]> {
  if (Array.isArray(group)) return group;
  let last: Figure[] = [];
  for await (last of group.make());
  return last;
}

/** An analysis, as the explorer shows it. */
export interface Screen<Of = Shown> {
  analysis: Analysis;
  /** What it does, shown until it has been run. */
  about: ReactNode;
  /** All its figures, in groups. `Results` places the groups on screen, and the report has them all, in this order. */
  figures: Record<string, (shown: Of) => FigureGroup>;
  Results: ComponentType<{ shown: Of }>;
  examples?: Example[];
}

/** Checks a screen against its analysis's own types, and gives it the type that the shell knows. */
export function screenFor<A>(analysis: A, screen: Omit<Screen<ShownOf<A>>, 'analysis'>): Screen {
  return { ...screen, analysis } as unknown as Screen;
}

export function shownOf(analysis: Analysis, run: Run, work: Work, view: View, details: Details): Shown {
  return {
    ...outcomeOf(analysis, run, work),
    analysis,
    study: run.study,
    control: run.control,
    picked: pickedIn(run.study.catalog, view.selection),
    showCandidates: view.showCandidates,
    tab: view.tabs[analysis.name],
    work,
    details,
  };
}
