import { useCallback, useMemo, useState, type ReactElement } from 'react';
import { counted, someOf } from '../../../base/words';
import { checkSummary, doubtedIn, remediesFor, samplesTable } from '../../../engine/checks/samples';
import { pick } from '../../../numerics/arrays/indices';
import type { WholeStudy } from '../../../study/study';
import { Notice } from '../../controls/notice';
import { DataTable } from '../../results/data-table';
import { useRequest } from '../../results/use-request';
import { isQuickToCheck, sampleChecksOf, type Checked } from '../../state/checks';
import { changeSettings } from '../../state/settings';

function Verdict({ study: { origin, settings, set }, check }: Checked): ReactElement {
  const names = useMemo(() => pick(origin.dataset.samples, origin.kept.samples), [origin]);
  const suspects = useMemo(() => samplesTable(check, names, doubtedIn(check)), [check, names]);
  const { drop, rePair } = remediesFor(check, names, settings, set?.name);
  const summary = (
    <>
      {set && <strong>{set.name}: </strong>}
      {checkSummary(check, names)}
    </>
  );
  if (!drop && check.shift === 0) return <p>{summary}</p>;
  return (
    <>
      <p className="caution">{summary}</p>
      {drop && (
        <p className="choices">
          {rePair && (
            <button type="button" onClick={() => changeSettings('study', rePair)}>
              Re-pair {counted(rePair.pairSamples.length - settings.pairSamples.length, 'sample')}
            </button>
          )}
          <button type="button" onClick={() => changeSettings('study', drop)}>
            Leave out {counted(suspects.rows.length, 'sample')}
          </button>
        </p>
      )}
      <DataTable
        title="Samples in doubt"
        table={suspects}
        size={suspects.rows.length}
        visibleRows={Math.min(6, suspects.rows.length)}
      />
    </>
  );
}

export function SampleCheckCard({ study }: { study: WholeStudy }): ReactElement {
  const [isAsked, setIsAsked] = useState(false);
  const isWanted = isAsked || isQuickToCheck(study);
  const request = useCallback(() => sampleChecksOf(study), [study]);
  const check = useRequest(isWanted ? request : undefined);
  const { pairSamples, dropSamples } = study.settings;
  return (
    <section className="card offer" aria-label="Swapped and duplicated samples">
      <div className="card-head">
        <h2>Swapped and duplicated samples</h2>
      </div>
      {pairSamples.length + dropSamples.length > 0 && (
        <p>
          {pairSamples.length > 0 && `Re-paired: ${someOf(pairSamples, 6)}. `}
          {dropSamples.length > 0 && `Left out: ${someOf(dropSamples, 6)}. `}
          <button
            type="button"
            className="link"
            onClick={() => changeSettings('study', { pairSamples: [], dropSamples: [] })}
          >
            Go back to the samples as given
          </button>
        </p>
      )}
      {check.state === 'done' && check.value.map((own) => <Verdict key={own.study.set?.name ?? ''} {...own} />)}
      {check.state === 'failed' && <Notice kind="error">{check.problem}</Notice>}
      {check.state === 'waiting' && (
        <button type="button" disabled={isWanted} onClick={() => setIsAsked(true)}>
          {isWanted ? 'Matching expression with genotypes…' : 'Check the samples'}
        </button>
      )}
    </section>
  );
}
