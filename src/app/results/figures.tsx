import { useDeferredValue, useEffect, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { explain } from '../../base/input-error';
import { sameItems } from '../../base/remembered';
import { Cancelled } from '../../engine/threads/thread';
import { FileLost } from '../../formats/files/source';
import type { Figure } from '../../plot/kit/figure';
import type { NetworkFigure } from '../../plot/network/figure';
import type { LocusFigure } from '../../plot/locus/figure';
import { hasPositions } from '../../study/genome/catalog';
import type { Study } from '../../study/study';
import { Notice } from '../controls/notice';
import { FigureCard } from './figure-card';
import { NetworkView } from './network-view';
import { RegionCard } from './region-card';
import type { FigureGroup, Later } from './shown';

function AnyFigure({ figure, tools }: { figure: Figure; tools?: ReactNode }): ReactElement {
  if ('plan' in figure) return <NetworkView figure={figure as NetworkFigure} />;
  if (!('region' in figure)) return <FigureCard figure={figure} tools={tools} />;
  const { region } = figure as LocusFigure;
  return <RegionCard key={region.gene} region={region} />;
}

interface Made {
  key: unknown[];
  figures?: Figure[];
  isFinished: boolean;
  problem?: string;
}

/** The figures so far. Until the first for a new key have come, those of the key before stay, as `isStale`. */
function useLater(group: Later | undefined): Omit<Made, 'key'> & { isStale: boolean } {
  const [asked, setAsked] = useState(group);
  if (asked !== group && !(asked && group && sameItems(asked.key, group.key))) setAsked(group);
  const [made, setMade] = useState<Made>();
  useEffect(() => {
    if (!asked) return undefined;
    const { key } = asked;
    let isCurrent = true;
    async function make(lists: AsyncIterable<Figure[]>): Promise<void> {
      let figures: Figure[] = [];
      for await (figures of lists) {
        if (!isCurrent) return;
        setMade({ key, figures, isFinished: false });
      }
      if (isCurrent) setMade({ key, figures, isFinished: true });
    }
    make(asked.make()).catch((error: unknown) => {
      if (!isCurrent || error instanceof Cancelled) return;
      // The top of the page asks for a file that is not at hand.
      setMade({ key, isFinished: true, problem: error instanceof FileLost ? '' : explain(error) });
    });
    return () => {
      isCurrent = false;
    };
  }, [asked]);
  return made && made.key === asked?.key
    ? { ...made, isStale: false }
    : { figures: made?.figures, isFinished: false, isStale: true };
}

interface Props {
  group: FigureGroup;
  /** Shown until they are all there. */
  waiting?: string;
  /** Shown if there are none. */
  empty?: ReactNode;
  /** Controls for the figures with these names. */
  tools?: Record<string, ReactNode>;
  isThreeAcross?: boolean;
  /** Takes the cell after the last figure. */
  filler?: ReactNode;
  /** Goes under the first row, such as a table that drives it. */
  afterFirstRow?: ReactNode;
}

export function Figures({ group, waiting, empty, tools, isThreeAcross, filler, afterFirstRow }: Props): ReactElement {
  const slow = useLater(Array.isArray(group) ? undefined : group);
  const {
    figures = [],
    isFinished,
    isStale,
    problem,
  } = Array.isArray(group) ? { figures: group, isFinished: true, isStale: false, problem: undefined } : slow;
  const grid = (some: Figure[], last?: ReactNode): ReactNode =>
    some.length > 0 && (
      <div className={isThreeAcross ? 'figure-grid three' : 'figure-grid'} aria-busy={isStale}>
        {some.map((figure) => (
          <AnyFigure key={figure.name} figure={figure} tools={tools?.[figure.name]} />
        ))}
        {last}
      </div>
    );
  const above = afterFirstRow ? (isThreeAcross ? 3 : 2) : 0;
  return (
    <>
      {grid(figures.slice(0, above))}
      {afterFirstRow}
      {grid(figures.slice(above), filler)}
      {problem && <Notice kind="error">{problem}</Notice>}
      {!isFinished && waiting && (
        <p className="muted" role="status">
          {waiting}
        </p>
      )}
      {isFinished && problem === undefined && figures.length === 0 && empty}
    </>
  );
}

/** A network is slow to lay out, so it follows a slider once the rest of the screen has. */
export function NetworkFigures<Of>({ shown, of }: { shown: Of; of: (shown: Of) => FigureGroup }): ReactElement {
  const settled = useDeferredValue(shown);
  const group = useMemo(() => of(settled), [of, settled]);
  return <Figures group={group} empty={<p className="empty card">There is nothing to draw at these cutoffs.</p>} />;
}

export function LocusFigures({ group, study }: { group: FigureGroup; study: Study }): ReactElement {
  const why = hasPositions(study.catalog.variants)
    ? study.cohort && 'There is no locus figure, since this gene was not tested there, or the variant has no position.'
    : 'With positions for the variants, this gene’s locus would be drawn here.';
  return <Figures group={group} waiting="Testing this gene again…" empty={why && <p className="help">{why}</p>} />;
}
