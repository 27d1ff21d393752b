import type { ReactElement, ReactNode } from 'react';
import type { MethodName } from '../../analyses/index';
import { startControl, useRuns } from '../state/runs';
import { setShowCandidates, useView } from '../state/view';
import { Notice } from '../controls/notice';

/** What the shuffled control gives, in a sentence; or why that is not yet known. */
export function Chance({ name, children }: { name: MethodName; children?: ReactNode }): ReactElement {
  const isRunning = useRuns((runs) => runs[name].activity !== undefined);
  const canRun = useRuns((runs) => runs[name].run?.loaded.individuals !== undefined);
  if (children) return <p className="chance">{children}</p>;
  if (isRunning) return <p className="chance muted">The same run on shuffled samples will show what chance gives.</p>;
  return (
    <p className="chance">
      No shuffled control has been run to its end, so what chance gives is unknown.{' '}
      {canRun && (
        <button type="button" className="link" onClick={() => void startControl(name)}>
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
      action={isHidden ? { label: 'Show the candidates', onClick: () => setShowCandidates(true) } : undefined}
    >
      {children}
    </Notice>
  );
}
