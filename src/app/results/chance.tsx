import type { ReactElement, ReactNode } from 'react';
import { methodOf } from '../../engine/analysis';
import { Notice } from '../controls/notice';
import { startControl, useRuns } from '../state/runs';
import { setShowCandidates, useView } from '../state/view';
import type { Shown } from './shown';

/** What the shuffled control gives, in a sentence; or why that is not yet known. */
export function Chance({ shown, children }: { shown: Shown; children?: ReactNode }): ReactElement {
  const { analysis } = shown;
  const method = methodOf(analysis);
  const isRunning = useRuns((runs) => runs[method.name].activity !== undefined);
  if (shown.control) {
    return (
      <p className="chance">
        With the samples shuffled, chance gives <strong>{analysis.chance(shown, shown.control)}</strong>. {children}
      </p>
    );
  }
  if (isRunning) return <p className="chance muted">The same run on shuffled samples will show what chance gives.</p>;
  return (
    <p className="chance">
      No shuffled control has been run to its end, so what chance gives is unknown.{' '}
      {shown.study.cohort && (
        <button type="button" className="link" onClick={() => void startControl(method)}>
          Run the control
        </button>
      )}
    </p>
  );
}

/** Why nothing is supported, with the way to the candidates. */
export function NothingSupported({ candidates, children }: { candidates: number; children: ReactNode }): ReactElement {
  const isHidden = useView((view) => !view.showCandidates) && candidates > 0;
  return (
    <Notice
      kind="info"
      action={isHidden ? { label: 'Show them all', onClick: () => setShowCandidates(true) } : undefined}
    >
      {children}
    </Notice>
  );
}
