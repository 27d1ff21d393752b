import type { ReactElement } from 'react';
import { setShowCandidates, useView } from '../state/view';
import { thousands } from '../../base/words';

export function CandidatesSwitch({ supported, candidates }: { supported: number; candidates: number }): ReactElement {
  const showCandidates = useView((view) => view.showCandidates);
  return (
    <div className="segments" role="group" aria-label="Findings shown">
      <button type="button" aria-pressed={!showCandidates} onClick={() => setShowCandidates(false)}>
        Significant ({thousands(supported)})
      </button>
      <button type="button" aria-pressed={showCandidates} onClick={() => setShowCandidates(true)}>
        All ({thousands(candidates)})
      </button>
    </div>
  );
}
