import type { ReactElement, ReactNode } from 'react';
import { analysisNamed } from '../analyses';
import { listOf } from '../base/words';
import { ALL_CONTEXTS, MEAN, TRAITS } from '../study/contexts/names';
import { AS_GENES, contextsText, labelOfSet } from '../study/contexts/summary';
import { joinedOf, type Study } from '../study/study';
import { isOfTraits } from '../study/traits/set';
import { ProgressLine } from './controls/progress';
import { chooseSet } from './state/contexts';
import { cancelLoading } from './state/load';
import { useOtherRuns } from './state/other-runs';
import { useSettings } from './state/settings';
import { useStudy } from './state/study';
import { goTo } from './state/view';

const EXPRESSION = 'expression';

function SetFields({ contexts, hasTraits }: { contexts: string[]; hasTraits: boolean }): ReactElement {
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
          value={isOfTraits(settings) ? TRAITS : (first ?? '')}
          onChange={({ target: { value } }) =>
            chooseSet({
              in: value || null,
              minus: (contexts.includes(value) && (value === second ? first : second)) || null,
            })
          }
        >
          <option value="">the {contexts.length > 0 ? labelOfSet(MEAN) : EXPRESSION}</option>
          {options(contexts)}
          {hasTraits && <option value={TRAITS}>the traits</option>}
        </select>
      </label>
      {first === undefined ? (
        <span className="muted">
          {isOfTraits(settings)
            ? AS_GENES
            : contexts.length > 0
              ? 'For a response, choose one context, and then another to subtract.'
              : 'Alternative eQTLs, fine-mapping and epistasis can take the traits too.'}
        </span>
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
    set
      ? [MEAN, TRAITS].includes(set.name) ||
        [settings.in, settings.minus].every((name) => !name || contexts?.includes(name))
      : contexts?.length === 0;
  const nameOf = ({ set }: Study): string => set?.name ?? EXPRESSION;
  const studies = new Map(runs.flatMap(({ run: { study } }) => (isOffered(study) ? [[nameOf(study), study]] : [])));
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
              runs.flatMap(({ method, run }) => (nameOf(run.study) === name && analysisNamed(method)?.label) || []),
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
  if (!study || screen === 'start') return null;
  const { name = EXPRESSION, contexts = [] } = study.set ?? {};
  const [analysis, joined] = [analysisNamed(screen), study.origin && joinedOf(study.origin)];
  const hasTraits = study.sizes.traits !== undefined;
  // With one matrix, the screens that take the traits beside it leave nothing to choose.
  if (contexts.length === 0 && (!hasTraits || joined?.catalog.genes.ids.length === 0 || analysis?.takesTraits)) {
    return null;
  }
  const isElsewhere = screen !== 'study';
  return (
    <section className="set-bar" aria-label="Contexts of the study">
      {analysis?.takesAllContexts && contexts.length > 0 ? (
        <span>
          This screen compares {contextsText(contexts)}. The others analyse{' '}
          {name === MEAN || name === ALL_CONTEXTS ? 'their mean' : name}.
        </span>
      ) : study.cohort ? (
        <SetFields contexts={contexts} hasTraits={hasTraits} />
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
