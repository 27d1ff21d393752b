import type { ReactElement, ReactNode } from 'react';
import { analysisNamed } from '../analyses';
import { listOf } from '../base/words';
import { ALL_CONTEXTS, MEAN } from '../study/contexts/names';
import { contextsText, labelOfSet } from '../study/contexts/summary';
import type { Study } from '../study/study';
import { ProgressLine } from './controls/progress';
import { chooseSet } from './state/contexts';
import { cancelLoading } from './state/load';
import { useOtherRuns } from './state/other-runs';
import { useSettings } from './state/settings';
import { useStudy } from './state/study';
import { goTo } from './state/view';

function SetFields({ contexts }: { contexts: string[] }): ReactElement {
  const settings = useSettings(({ study }) => study);
  const named = (name: string | null): string | undefined =>
    contexts.find((own) => own.toLowerCase() === name?.toLowerCase());
  const [first, second] = [named(settings.in), named(settings.minus)];
  const options = (names: string[]): ReactNode => names.map((name) => <option key={name}>{name}</option>);
  return (
    <>
      <label>
        Analyse{' '}
        <select
          aria-label="Phenotype set"
          value={first ?? ''}
          onChange={({ target: { value } }) =>
            chooseSet({ in: value || null, minus: (value && (value === second ? first : second)) || null })
          }
        >
          <option value="">the {labelOfSet(MEAN)}</option>
          {options(contexts)}
        </select>
      </label>
      {first === undefined ? (
        <span className="muted">For a response, choose one context, and then another to subtract.</span>
      ) : (
        <label>
          minus{' '}
          <select
            aria-label="Context subtracted"
            value={second ?? ''}
            onChange={({ target }) => chooseSet({ in: first, minus: target.value || null })}
          >
            <option value="">nothing</option>
            {options(contexts.filter((name) => name !== first))}
          </select>
        </label>
      )}
    </>
  );
}

/** The other sets that have results, each a click away. */
function OtherResults(): ReactNode {
  const runs = useOtherRuns((state) => state.runs);
  const contexts = useStudy(({ study }) => study?.set?.contexts);
  const isOffered = ({ set, settings }: Study): boolean =>
    set !== undefined &&
    [settings.in, settings.minus].every((name) => set.name === MEAN || !name || contexts?.includes(name));
  const studies = new Map(
    runs.flatMap(({ run: { study } }) => (isOffered(study) ? [[study.set?.name ?? '', study]] : [])),
  );
  return (
    studies.size > 0 && (
      <span className="others">
        <span className="muted">Other results:</span>
        {Array.from(studies, ([name, { settings }]) => (
          <button
            key={name}
            type="button"
            className="link"
            title={listOf(
              runs.flatMap(({ method, run }) => (run.study.set?.name === name && analysisNamed(method)?.label) || []),
            )}
            onClick={() => chooseSet({ in: settings.in, minus: settings.minus })}
          >
            {name}
          </button>
        ))}
      </span>
    )
  );
}

/** The one place where the phenotype set is chosen, for every screen. */
export function SetBar({ screen }: { screen: string }): ReactNode {
  const { study, activity, problem } = useStudy();
  if (!study?.set || screen === 'start') return null;
  const { name, contexts } = study.set;
  const isElsewhere = screen !== 'study';
  return (
    <section className="set-bar" aria-label="Contexts of the study">
      {analysisNamed(screen)?.takesAllContexts ? (
        <span>
          This screen compares {contextsText(contexts)}. The others analyse{' '}
          {name === MEAN || name === ALL_CONTEXTS ? 'their mean' : name}.
        </span>
      ) : study.cohort ? (
        <SetFields contexts={contexts} />
      ) : (
        <span>
          Results for <strong>{labelOfSet(name)}</strong>
        </span>
      )}
      {isElsewhere && activity && <ProgressLine {...activity} onCancel={cancelLoading} />}
      {isElsewhere && problem && !activity && (
        <button type="button" className="link" onClick={() => goTo('study')}>
          That could not be done, so the results are still of {labelOfSet(name)}. See why
        </button>
      )}
      <OtherResults />
    </section>
  );
}
