import type { ReactElement } from 'react';
import { someOf } from '../../../base/words';
import { Notice, withoutFlags } from '../../controls/notice';
import { ProgressLine } from '../../controls/progress';
import { holds, isMatrix, isWholeStudy, needsAttention, replacedBy, type FileEntry } from '../../state/files';
import { cancelLoading, discardChanges, takeOffered } from '../../state/load';
import { hasItsFiles, useStudy } from '../../state/study';
import { useStorage } from '../../storage/database';
import { AskedFields } from './asked-fields';
import { ContextOffer, useContextOffer } from './context-offer';

const namesOf = (entries: FileEntry[]): string => someOf(entries.map(({ file }) => file.name));

function OfferedStudy({ offered }: { offered: FileEntry[] }): ReactElement {
  const entries = useStudy((state) => state.entries);
  const isSaved = useStorage(({ slot, status }) => slot !== undefined && status !== 'off' && status !== 'failed');
  const replaced = replacedBy(entries, offered);
  return (
    <section className="card question" role="group" aria-label="What the new genotypes and expression are">
      <div className="card-head">
        <h2>Do the new genotypes and expression correct this study, or start another?</h2>
        <button type="button" className="quiet" onClick={() => takeOffered()}>
          Don’t add them
        </button>
      </div>
      <ul className="offers">
        <li>
          <p>
            The new {namesOf(offered.filter(({ role }) => isMatrix(role)))}{' '}
            {replaced.length > 0 ? `take the place of the present ${namesOf(replaced)}` : 'join this study'}. The other
            files and the settings stay. So do the results, which are marked as out of date.
          </p>
          <button type="button" onClick={() => takeOffered('corrections')}>
            Correct this study
          </button>
        </li>
        <li>
          <p>
            The new files are another study, which starts with no other files, settings or results.{' '}
            {isSaved ? 'This one stays saved in this browser.' : <strong>This one is not saved, and is lost.</strong>}
          </p>
          <button type="button" onClick={() => takeOffered('new analysis')}>
            Start a new analysis
          </button>
        </li>
      </ul>
    </section>
  );
}

export function LoadStatus(): ReactElement | undefined {
  const state = useStudy();
  const { entries, study, activity, problem, offered } = state;
  const offer = useContextOffer(
    entries,
    !activity && (problem !== undefined || entries.some(({ isMisfit }) => isMisfit)),
  );
  if (activity) return <ProgressLine {...activity} onCancel={cancelLoading} />;
  if (offered) return <OfferedStudy offered={offered} />;

  if (offer) {
    return (
      <>
        <ContextOffer offer={offer} />
        {problem && (
          <details className="help">
            <summary>Why the files make no study as they are</summary>
            <p>{withoutFlags(problem)}</p>
          </details>
        )}
      </>
    );
  }

  const undo = { label: study ? 'Undo these changes' : 'Start over', onClick: discardChanges };
  const kept = study ? ' The study that was loaded is unchanged.' : '';
  if (problem) {
    return (
      <>
        <Notice kind="error" action={undo}>
          {problem}
          {kept}
        </Notice>
        <AskedFields message={problem} />
      </>
    );
  }
  const unsettled = entries.filter(needsAttention);
  if (unsettled.length > 0) {
    const isWithout = study !== undefined && hasItsFiles(state);
    const leaveOut = { label: `Remove ${unsettled.length > 1 ? 'them' : 'it'}`, onClick: discardChanges };
    return (
      <Notice kind="warning" action={isWithout ? leaveOut : undo}>
        {unsettled.some((entry) => entry.problem) &&
          'A file has a problem, shown below. Add it again, correct its role, or remove it. '}
        {unsettled.some(({ seemsToBe }) => seemsToBe) && 'A file could be meant in several ways. Say which, below. '}
        {isWithout ? `Until then, the study goes without ${namesOf(unsettled)}.` : kept.trim()}
      </Notice>
    );
  }
  const lacking = (['genotypes', 'expression'] as const).filter(
    (role) => !holds(entries, role) && (role === 'genotypes' || !holds(entries, 'traits')),
  );
  if (hasItsFiles(state) || isWholeStudy(entries)) return undefined;
  return (
    <Notice kind="info" action={undo}>
      The study still needs {lacking.join(' and ')}. Add the file, or correct a role below.{kept}
    </Notice>
  );
}
