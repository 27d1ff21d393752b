import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { explain } from '../../../base/input-error';
import { sizesText } from '../../../base/words';
import { Notice } from '../../controls/notice';
import { analysisNamed } from '../../../analyses';
import { enterSlot } from '../../storage/autosave';
import { useStorage, type Saved } from '../../storage/database';
import { erase, reopen, savedAnalyses } from '../../storage/saved';

function describe({ sizes, runs, jobs, savedAt }: Saved): string {
  const named = (of: object): string =>
    Object.keys(of)
      .map((name) => analysisNamed(name)?.label)
      .join(', ');
  const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return [when, sizesText(sizes), named(runs), named(jobs) && `unfinished: ${named(jobs)}`].filter(Boolean).join(' · ');
}

/** What this browser has kept, and the control that erases it. */
export function SavedAnalyses({ onlyIfAny }: { onlyIfAny?: boolean }): ReactNode {
  const { slot, status, revision } = useStorage();
  const [heads, setHeads] = useState<Saved[]>([]);
  const [problem, setProblem] = useState<string>();
  const fail = (error: unknown): void => setProblem(explain(error));
  useEffect(() => {
    // A browser that stores nothing has nothing to list, and autosave says so.
    const list = (): void => void savedAnalyses().then(setHeads, () => setHeads([]));
    list();
    addEventListener('focus', list);
    return () => removeEventListener('focus', list);
  }, [revision, status]);

  const eraser = (label: string, question: string, id?: string): ReactElement => (
    <button type="button" className={id && 'quiet'} onClick={() => confirm(question) && void erase(id).catch(fail)}>
      {label}
    </button>
  );
  if (onlyIfAny && heads.length === 0) return null;
  return (
    <section className="card">
      <div className="card-head">
        <h2>Saved in this browser</h2>
        {status === 'off' && (
          <button type="button" onClick={() => void enterSlot()}>
            Save here again
          </button>
        )}
        {eraser('Erase everything', 'Erase every analysis saved in this browser? Files on your disk are not touched.')}
      </div>
      {problem && <Notice kind="warning">{problem}</Notice>}
      <ul className="offers saved">
        {heads.map((head) => (
          <li key={head.id}>
            <p>
              <strong>{head.title}</strong>
              <br />
              <span className="muted">{describe(head)}</span>
            </p>
            {eraser('Erase', `Erase ${head.title} from this browser?`, head.id)}
            {head.id === slot?.id && !onlyIfAny ? (
              <span className="muted">Open now</span>
            ) : (
              <button type="button" className="primary" onClick={() => void reopen(head.id).catch(fail)}>
                Continue
              </button>
            )}
          </li>
        ))}
      </ul>
      <p className="help footnote">
        {heads.length === 0
          ? 'Nothing is stored.'
          : 'Work is saved as you go, genotypes included, on this computer only. On a shared computer, erase it when you finish.'}
      </p>
    </section>
  );
}
