import type { ReactElement } from 'react';
import { ANALYSES } from '../../../analyses';
import { attempt } from '../../../base/attempt';
import { sentencesIn, sizesText } from '../../../base/words';
import { chanceText, methodOf, titleOf, type Analysis } from '../../../engine/analysis';
import { withSetName } from '../../../study/contexts/summary';
import { isWhole, type Study } from '../../../study/study';
import { Notice, withoutFlags } from '../../controls/notice';
import { ProgressLine } from '../../controls/progress';
import { changeIn, outcomeOf, useWork, type Work } from '../../state/outcomes';
import { cancelRun, useRuns } from '../../state/runs';
import { useStudy } from '../../state/study';
import { stopAllRuns, useQueue } from '../../state/usual';
import { goTo, select } from '../../state/view';
import { RunUsual } from './run-usual';
import { StudyWarnings } from '../study/study-warnings';

/** With no selection, a screen opens on its leading finding. */
function open({ name }: Analysis): void {
  select({});
  goTo(name);
}

function Findings({ analysis, study, work }: { analysis: Analysis; study: Study; work: Work }): ReactElement | null {
  const run = work.runs[methodOf(analysis).name];
  if (!run) return null;
  const outcome = outcomeOf(analysis, run, work);
  const { value: summary, problem } = attempt(() => {
    analysis.check?.(outcome.catalog, outcome.values, outcome.references);
    return analysis.summary(outcome);
  });
  const [headline, ...rest] = sentencesIn(withoutFlags(summary ?? ''));
  if (problem) return <Notice kind="warning">{problem}</Notice>;
  const change = changeIn(analysis, study, work);
  return (
    <>
      <p className="finding">{headline}</p>
      <p className="muted">{rest.join(' ')}</p>
      {run.control && <p>{chanceText(analysis, outcome, run.control)}</p>}
      {change && (
        <p>
          <span className="badge">Out of date</span> {change}
        </p>
      )}
    </>
  );
}

function AnalysisCard({ analysis, study, work }: { analysis: Analysis; study: Study; work: Work }): ReactElement {
  const { name } = methodOf(analysis);
  const { run, activity, problem } = useRuns((runs) => runs[name]);
  const isWaiting = useQueue(({ waiting }) => waiting.includes(analysis));
  const title = withSetName(titleOf(analysis, run?.result), run?.study.set);
  return (
    <section className="card overview" aria-label={title}>
      <div className="card-head">
        <h2>
          {title} <span className="muted">{analysis.question}</span>
        </h2>
        <button type="button" aria-label={`Open ${title}`} onClick={() => open(analysis)}>
          Open →
        </button>
      </div>
      <div className="stack">
        <Findings analysis={analysis} study={study} work={work} />
        {activity && (
          <ProgressLine
            text={activity.isControl ? 'Running it again on shuffled samples' : activity.stage}
            share={activity.done / activity.total}
            secondsLeft={activity.secondsLeft}
            onCancel={() => cancelRun(name)}
          />
        )}
        {isWaiting && !activity && <p className="muted">This is waiting for its turn.</p>}
        {problem && <Notice kind="warning">{problem}</Notice>}
      </div>
    </section>
  );
}

export function OverviewScreen(): ReactElement | undefined {
  const [study, work, runs] = [useStudy((state) => state.study), useWork(), useRuns()];
  const waiting = useQueue((queue) => queue.waiting);
  if (!study) return undefined;
  const begun = ANALYSES.filter((analysis) => {
    const { run, activity, problem } = runs[methodOf(analysis).name];
    const lacksFile = analysis.needs && !work.referenceFiles.some(({ role }) => role === analysis.reference);
    return !lacksFile && ((run ?? activity ?? problem) !== undefined || waiting.includes(analysis));
  });
  const others = ANALYSES.filter((analysis) => !begun.includes(analysis) && !analysis.isUnlisted);
  const isRunning = Object.values(runs).some(({ activity }) => activity);
  return (
    <main className="page">
      <section className="headline ready">
        <h1>
          Overview <span className="muted">{sizesText(study.sizes)}</span>
        </h1>
        {isRunning && (
          <button type="button" onClick={stopAllRuns}>
            Stop all runs
          </button>
        )}
      </section>
      {isWhole(study) &&
        !isRunning &&
        (begun.every(
          ({ takesAllContexts, takesTraits }) => takesAllContexts ?? (takesTraits && study.sizes.genes > 0),
        ) ||
          begun.some((own) => changeIn(own, study, work))) && <RunUsual study={study} />}
      <StudyWarnings study={study} />
      {begun.map((analysis) => (
        <AnalysisCard key={analysis.name} analysis={analysis} study={study} work={work} />
      ))}
      {others.length > 0 && <h2>{begun.length > 0 ? 'Other questions you can ask' : 'Or choose a question'}</h2>}
      <div className="examples">
        {others.map((analysis) => (
          <button key={analysis.name} type="button" onClick={() => open(analysis)}>
            <strong>{analysis.title}</strong>
            <span>{analysis.question}</span>
          </button>
        ))}
      </div>
    </main>
  );
}
