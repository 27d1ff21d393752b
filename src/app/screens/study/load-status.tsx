import type { ReactElement } from 'react';
import { Notice } from '../../controls/notice';
import { ProgressLine } from '../../controls/progress';
import { holds } from '../../state/files';
import { cancelLoading, discardChanges } from '../../state/load';
import { useStudy } from '../../state/study';
import { AskedFields } from './asked-fields';

export function LoadStatus(): ReactElement | undefined {
  const { entries, studyEntries, study, activity, problem } = useStudy();
  if (activity) return <ProgressLine {...activity} onCancel={cancelLoading} />;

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
  if (entries === studyEntries || (entries.length === 0 && !study)) return undefined;
  if (entries.some(({ seemsToBe }) => seemsToBe)) {
    return (
      <Notice kind="warning" action={undo}>
        A file could be meant in several ways. Say which, below.{kept}
      </Notice>
    );
  }
  if (entries.some((entry) => entry.problem)) {
    return (
      <Notice kind="warning" action={undo}>
        A file has a problem, shown below. Add it again, correct its role, or remove it.{kept}
      </Notice>
    );
  }
  const lacking = (['genotypes', 'expression'] as const).filter((role) => !holds(entries, role));
  return (
    <Notice kind="info" action={undo}>
      The study still needs {lacking.join(' and ')}. Add the file, or correct a role below.{kept}
    </Notice>
  );
}
