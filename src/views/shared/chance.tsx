import type { ReactElement, ReactNode } from 'react';
import type { MethodName } from '../../state/methods';
import { startControl, useRuns } from '../../state/runs';

/** What the shuffled control gives, in a sentence; or why that is not yet known. */
export function Chance({ name, children }: { name: MethodName; children?: ReactNode }): ReactElement {
  const isRunning = useRuns((runs) => runs[name].activity !== undefined);
  if (children) return <p className="chance">{children}</p>;
  if (isRunning) return <p className="chance muted">The same run on shuffled samples will show what chance gives.</p>;
  return (
    <p className="chance">
      The shuffled control did not finish, so what chance gives is unknown.{' '}
      <button type="button" className="link" onClick={() => void startControl(name)}>
        Run the control
      </button>
    </p>
  );
}
