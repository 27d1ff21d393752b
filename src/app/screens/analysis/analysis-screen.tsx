import type { ReactElement, ReactNode } from 'react';
import type { Run } from '../../../project/project';
import type { MethodName } from '../../../analyses/index';
import { cancelRun, carryOut, changeSince, startRun, useRuns, type RunState } from '../../state/runs';
import { useSettings } from '../../state/settings';
import { useStudy } from '../../state/study';
import { goTo } from '../../state/view';
import { Notice } from '../../controls/notice';
import { ProgressLine, durationText } from '../../controls/progress';
import { ReferenceStatus } from '../../controls/reference-files';
import { StudySizes } from './study-sizes';

function RunStatus({ name }: { name: MethodName }): ReactElement {
  const { activity, problem, run, job } = useRuns((runs) => runs[name]);
  const loaded = useStudy((state) => state.loaded);
  const change = useSettings((all) => run && changeSince(name, run, loaded, all[name]));
  const isPending = useStudy(
    ({ entries, loadedEntries, problem: unmet }) => entries !== loadedEntries || unmet !== undefined,
  );
  return (
    <>
      {activity && (
        <ProgressLine
          text={activity.isControl ? `Shuffled control: ${activity.stage.toLowerCase()}` : activity.stage}
          share={activity.done / activity.total}
          secondsLeft={activity.secondsLeft}
          onCancel={() => cancelRun(name)}
        />
      )}
      {problem && (
        <Notice kind="error" action={job && { label: 'Resume', onClick: () => void carryOut(name, job) }}>
          {problem}
        </Notice>
      )}
      {loaded && !loaded.individuals && !run && (
        <Notice kind="info">This project holds results only, so nothing new can be run on it.</Notice>
      )}
      {isPending && (
        <Notice kind="warning" action={{ label: 'See the study', onClick: () => goTo('study') }}>
          Your latest changes to the study have not taken effect. A run uses the study as it was before them.
        </Notice>
      )}
      {change && (!activity || activity.isControl) && (
        <Notice
          kind="warning"
          action={loaded?.individuals && { label: 'Run again', onClick: () => void startRun(name) }}
        >
          {change}
        </Notice>
      )}
    </>
  );
}

interface Props<Name extends MethodName> {
  name: Name;
  title: string;
  /** What the method does, shown until it has been run. */
  about: ReactNode;
  settings: ReactNode;
  cutoffs: ReactNode;
  /** In the sidebar, before and after a run. */
  more?: ReactNode;
  /** Above the results, before and after a run. */
  notice?: ReactNode;
  results: (run: Run<Name>) => ReactNode;
}

/** Settings and cutoffs at the side; progress and results in the middle. */
export function MethodScreen<Name extends MethodName>({
  name,
  title,
  about,
  settings,
  cutoffs,
  more,
  notice,
  results,
}: Props<Name>): ReactElement {
  const run = useRuns((runs) => (runs[name] as RunState<Name>).run);
  const isRunning = useRuns((runs) => runs[name].activity?.isControl === false);
  const canRun = useStudy(({ loaded, activity }) => loaded?.individuals !== undefined && !activity);
  return (
    <div className="with-sidebar">
      <aside aria-label="Settings">
        <form
          onSubmit={(event) => {
            event.preventDefault();
            void startRun(name);
          }}
        >
          <h1>{title}</h1>
          <StudySizes />
          <div className="run-row">
            <button
              type="submit"
              className="primary"
              disabled={!canRun}
              aria-disabled={isRunning}
              onClick={(event) => isRunning && event.preventDefault()}
            >
              Run
            </button>
            {run && (
              <span className="muted" data-seconds={run.seconds}>
                took {durationText(run.seconds)}
              </span>
            )}
          </div>
          <details open={!run}>
            <summary>Settings</summary>
            {settings}
          </details>
        </form>
        {more}
        {run && (
          <section>
            <h2>Cutoffs</h2>
            {cutoffs}
          </section>
        )}
      </aside>
      <main tabIndex={-1}>
        <RunStatus name={name} />
        {more && <ReferenceStatus />}
        {notice}
        {run ? results(run) : <article className="about">{about}</article>}
      </main>
    </div>
  );
}
