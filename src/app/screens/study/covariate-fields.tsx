import type { ReactElement } from 'react';
import { counted } from '../../../base/words';
import { Field } from '../../controls/setting-fields';
import { changeSettings, useSettings } from '../../state/settings';
import { isLabel, isWanted, levelsOf } from '../../../study/covariates/adjustment';
import type { Covariate } from '../../../study/load/dataset';
import { STUDY_SETTINGS } from '../../../study/settings';

const MOST_LEVELS_OFFERED = 20;

export function toggled(names: string[], name: string, isIn: boolean): string[] {
  return [...names.filter((other) => other !== name), ...(isIn ? [name] : [])];
}

/** The settings that name a covariate which the study no longer has, as boxes in which they can be cleared. */
export function StrandedFields({ covariates }: { covariates: Covariate[] }): ReactElement[] {
  const { ignoreCovariates, adjustFor, categorical, subset } = useSettings((all) => all.study);
  return Object.entries({ ignoreCovariates, adjustFor, categorical, subset: subset ? [subset.covariate] : [] })
    .filter(([, names]) => names.some((name) => !covariates.some((covariate) => covariate.name === name)))
    .map(([key]) => <Field key={key} group="study" name={key} />);
}

/** Leaves out every covariate that some sample lacks, in one click. */
export function IgnoreGapsButton({ covariates }: { covariates: Covariate[] }): ReactElement {
  const settings = useSettings((all) => all.study);
  const names = covariates.filter((one) => isWanted(one, settings) && one.cells.includes('')).map(({ name }) => name);
  return (
    <button
      type="button"
      title={names.join(', ')}
      onClick={() => changeSettings('study', { ignoreCovariates: [...settings.ignoreCovariates, ...names] })}
    >
      Leave out {counted(names.length, 'covariate')} with missing values
    </button>
  );
}

export function CovariateFields({ covariates }: { covariates: Covariate[] }): ReactElement {
  const { ignoreCovariates, adjustFor, categorical, subset } = useSettings((all) => all.study);
  const usable = covariates.filter((covariate) => !isLabel(covariate));
  const subsets = usable.flatMap((covariate) => {
    const levels = levelsOf(covariate);
    return levels.length > MOST_LEVELS_OFFERED ? [] : levels.map((value) => ({ covariate: covariate.name, value }));
  });
  if (usable.length === 0) {
    return <p className="help">Add a covariate file to adjust for sex, age or batch, or to take a subset.</p>;
  }
  return (
    <>
      <p className="help">Ticked ones are adjusted for. A batch written as a number should be a category.</p>
      <ul className="covariates">
        {usable
          .filter((own) => !own.asTrait || isWanted(own, { ignoreCovariates, adjustFor }))
          .map(({ name, cells, numeric, isOptional }) => (
            <li key={name}>
              <label title={name}>
                <input
                  type="checkbox"
                  checked={isWanted({ name, cells, numeric, isOptional }, { ignoreCovariates, adjustFor })}
                  onChange={({ target }) =>
                    changeSettings(
                      'study',
                      isOptional
                        ? { adjustFor: toggled(adjustFor, name, target.checked) }
                        : { ignoreCovariates: toggled(ignoreCovariates, name, !target.checked) },
                    )
                  }
                />
                {name}
              </label>
              <select
                aria-label={`Kind of ${name}`}
                disabled={!numeric}
                value={numeric && !categorical.includes(name) ? 'number' : 'category'}
                onChange={({ target }) =>
                  changeSettings('study', { categorical: toggled(categorical, name, target.value === 'category') })
                }
              >
                <option>number</option>
                <option>category</option>
              </select>
            </li>
          ))}
      </ul>
      <div className="field">
        <label htmlFor="subset">{STUDY_SETTINGS.subset.label}</label>
        <select
          id="subset"
          value={subsets.findIndex(({ covariate, value }) => covariate === subset?.covariate && value === subset.value)}
          onChange={({ target }) => changeSettings('study', { subset: subsets[Number(target.value)] ?? null })}
        >
          <option value={-1}>All samples</option>
          {subsets.map(({ covariate, value }, i) => (
            <option key={i} value={i}>
              {covariate} = {value}
            </option>
          ))}
        </select>
        <p className="help">Analyse only the samples with one value of a covariate.</p>
      </div>
    </>
  );
}
