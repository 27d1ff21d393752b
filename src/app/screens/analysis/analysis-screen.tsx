import { useMemo, type ReactElement, type ReactNode } from 'react';
import { caveatOn, suitedTo } from '../../../analyses';
import { durationText } from '../../../base/words';
import { methodOf, setFor, titleOf, type Analysis } from '../../../engine/analysis';
import { GROUPS, type Run } from '../../../project/project';
import { withSetName } from '../../../study/contexts/summary';
import { isWhole } from '../../../study/study';
import { Notice } from '../../controls/notice';
import { ReferenceFiles, ReferenceStatus } from '../../controls/reference-files';
import { Fields } from '../../controls/setting-fields';
import { FilePrefix, ShownSet } from '../../results/download';
import { shownOf, type Screen, type Shown } from '../../results/shown';
import { useDensity } from '../../results/use-density';
import { screenDetails } from '../../state/details';
import { useWork } from '../../state/outcomes';
import { startRun, useRuns } from '../../state/runs';
import { changeSettings } from '../../state/settings';
import { useStudy } from '../../state/study';
import { goTo, selectIn, useView } from '../../state/view';
import { ExpectedTime } from './expected-time';
import { KindField } from './kind-field';
import { RunStatus } from './run-status';
import { StreamButton } from './stream-button';
import { StudySizes } from './study-sizes';

function DensityNotice({ analysis }: { analysis: Analysis }): ReactNode {
  const density = useDensity();
  const caveat = density && caveatOn(analysis, density);
  if (!density || !caveat) return null;
  const better = suitedTo(density);
  return (
    <Notice kind="warning" action={better && { label: `Go to ${better.label}`, onClick: () => goTo(better.name) }}>
      {caveat}
    </Notice>
  );
}

function ResultsOf({ screen: { analysis, Results }, run }: { screen: Screen; run: Run }): ReactElement {
  const [work, view] = [useWork(), useView()];
  const shown = useMemo(
    (): Shown => ({
      ...shownOf(analysis, run, work, view, screenDetails),
      pick: (picked) => selectIn(run.study.catalog, picked),
      changeCutoffs: (change) => changeSettings(analysis.name, change),
      openTab: (tab) => goTo(analysis.name, tab),
    }),
    [analysis, run, work, view],
  );
  return (
    <FilePrefix value={analysis.command ? `${analysis.name}-` : ''}>
      <ShownSet value={run.study.set}>
        <Results key={analysis.name} shown={shown} />
      </ShownSet>
    </FilePrefix>
  );
}

/** Settings and cutoffs at the side; progress and results in the middle. */
export function AnalysisScreen({ screen }: { screen: Screen }): ReactElement {
  const { analysis } = screen;
  const method = methodOf(analysis);
  const run = useRuns((runs) => runs[method.name].run);
  const shownRun = useRuns((runs) => runs[method.name].interim?.run) ?? run;
  const isRunning = useRuns((runs) => runs[method.name].activity?.isControl === false);
  const set = useStudy(({ study }) => (study && setFor(method, study.settings) ? undefined : study?.set));
  const canRun = useStudy(({ study, activity }) => isWhole(study) && !activity);
  return (
    <div className="with-sidebar">
      <aside aria-label="Settings">
        <form
          // A refused value must be seen, though its box is folded away.
          onInvalid={({ target }) => (target as Element).closest('details')?.setAttribute('open', '')}
          onSubmit={(event) => {
            event.preventDefault();
            void startRun(method);
          }}
        >
          <h1>{withSetName(titleOf(analysis, shownRun?.result), shownRun?.study.set ?? set)}</h1>
          {!method.takesAllContexts && <StudySizes />}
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
          <ExpectedTime method={method} />
          <KindField analysis={analysis} />
          <details open={!shownRun || Object.keys(method.cutoffs).length === 0}>
            <summary>Settings</summary>
            <Fields group={method.name} settings={method.settings} except={method.fixed} />
          </details>
        </form>
        {analysis.reference && <ReferenceFiles kind={analysis.reference} />}
        {analysis.needs && <Fields group={analysis.name} settings={GROUPS[analysis.name]} />}
        {shownRun && Object.keys(method.cutoffs).length > 0 && (
          <section>
            <h2>Cutoffs</h2>
            <Fields group={method.name} settings={method.cutoffs} />
          </section>
        )}
        {run && <StreamButton key={method.name} method={method} run={run} />}
      </aside>
      <main tabIndex={-1}>
        <RunStatus method={method} />
        {analysis.reference && <ReferenceStatus />}
        {analysis.suits?.caveat && <DensityNotice analysis={analysis} />}
        {shownRun ? (
          <ResultsOf screen={screen} run={shownRun} />
        ) : (
          <article className="about">
            <h2>{analysis.question}</h2>
            {screen.about}
          </article>
        )}
      </main>
    </div>
  );
}
