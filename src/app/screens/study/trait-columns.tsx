import type { ReactNode } from 'react';
import { counted, thousands } from '../../../base/words';
import { isLabel, isWanted } from '../../../study/covariates/adjustment';
import type { Covariate, Dataset } from '../../../study/load/dataset';
import { countedLevel } from '../../../study/traits/columns';
import { isTrait } from '../../../study/traits/set';
import { changeSettings, useSettings } from '../../state/settings';
import { toggled } from './covariate-fields';

type Use = 'trait' | 'covariate';

function describe(column: Covariate): string {
  const given = column.cells.filter(Boolean).length;
  const count = given < column.cells.length ? `${thousands(given)} values` : '';
  return [count, !column.numeric && column.asTrait !== 'never' && `${countedLevel(column)} is 1`]
    .filter(Boolean)
    .join(', ');
}

/** Each column of the tables of traits is a trait, a covariate or neither. */
export function TraitColumns({ traits }: Pick<Dataset, 'traits'>): ReactNode {
  const settings = useSettings((all) => all.study);
  const columns = traits?.covariates.filter(({ asTrait }) => asTrait) ?? [];
  if (columns.length === 0) return null;
  function choose({ name, asTrait, isOptional }: Covariate, use?: Use): void {
    const { ignoreTraits, addTraits, adjustFor, ignoreCovariates } = settings;
    changeSettings('study', {
      ignoreTraits: toggled(ignoreTraits, name, asTrait === 'usual' && use === undefined),
      addTraits: toggled(addTraits, name, asTrait === 'asked' && use === 'trait'),
      adjustFor: toggled(adjustFor, name, isOptional === true && use === 'covariate'),
      ignoreCovariates: toggled(ignoreCovariates, name, !isOptional && use !== 'covariate'),
    });
  }
  const box = (column: Covariate, use: Use, checked: boolean, disabled: boolean): ReactNode => (
    <label className={disabled ? 'muted' : undefined}>
      <input
        type="checkbox"
        aria-label={`${column.name} is a ${use}`}
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => choose(column, target.checked ? use : undefined)}
      />
      {use}
    </label>
  );
  return (
    <section className="card" aria-label="Traits">
      <div className="card-head">
        <h2>
          Traits{' '}
          <span className="muted">
            {columns.filter((column) => isTrait(column, settings)).length} of {counted(columns.length, 'column')}. A
            trait is mapped, and a covariate is adjusted for, in the traits and in the expression.
          </span>
        </h2>
      </div>
      <ul className="trait-columns">
        {columns.map((column) => (
          <li key={column.name}>
            <span title={column.name}>
              <strong>{column.name}</strong> <span className="muted">{describe(column)}</span>
            </span>
            {box(column, 'trait', isTrait(column, settings), column.asTrait === 'never')}
            {box(column, 'covariate', isWanted(column, settings), isLabel(column))}
          </li>
        ))}
      </ul>
    </section>
  );
}
