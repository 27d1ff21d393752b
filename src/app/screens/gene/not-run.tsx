import type { ReactElement } from 'react';
import type { Analysis } from '../../../engine/analysis';
import { goTo } from '../../state/view';

/** The last line of a list of findings. */
export function NotRun({ analyses }: { analyses: Analysis[] }): ReactElement | undefined {
  const listed = [...new Set(analyses)].filter(({ isUnlisted }) => !isUnlisted);
  if (listed.length === 0) return undefined;
  return (
    <div>
      <dt className="muted">Not run</dt>
      <dd>
        <p className="items">
          {listed.map(({ name, title }) => (
            <button key={name} type="button" className="link" onClick={() => goTo(name)}>
              {title}
            </button>
          ))}
        </p>
      </dd>
    </div>
  );
}
