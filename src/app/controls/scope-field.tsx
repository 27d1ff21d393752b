import { useId, type ReactElement } from 'react';
import type { Setting } from '../../base/setting';
import { basesText } from '../../base/words';
import { DEFAULT_WINDOW } from '../../study/genome/scope';
import { ANALYSIS_SETTINGS, type Scope } from '../../study/settings';
import { changeSettings, useSettings } from '../state/settings';
import { SettingInput } from './setting-input';

const SETTING: Setting<Scope | null> = {
  ...ANALYSIS_SETTINGS.scope,
  format: (scope) => (typeof scope === 'number' ? basesText(scope) : ''),
};

/** Shows the scope of the first of `methods`, and sets that of all. */
export function ScopeField({ methods }: { methods: string[] }): ReactElement {
  const id = useId();
  const scope = useSettings((all) => all[methods[0]].scope as Scope | null);
  const onChange = (changed: Scope | null): void =>
    methods.forEach((method) => changeSettings(method, { scope: changed }));
  return (
    <div className="field">
      <label htmlFor={`${id}-kind`}>Variants tested</label>
      <select
        id={`${id}-kind`}
        value={typeof scope === 'number' ? 'window' : (scope ?? '')}
        aria-describedby={`${id}-help`}
        onChange={({ target }) => onChange(target.value === 'window' ? DEFAULT_WINDOW : SETTING.parse(target.value))}
      >
        <option value="">Automatic</option>
        <option value="all">All variants</option>
        <option value="chromosome">Its chromosome</option>
        <option value="window">Cis window</option>
      </select>
      {typeof scope === 'number' && (
        <>
          <label htmlFor={id} className="own-line">
            On each side
          </label>
          <SettingInput id={id} setting={SETTING} value={scope} onChange={onChange} />
        </>
      )}
      <p id={`${id}-help`} className="help">
        The variants that a gene is tested against. Automatic takes all, or 1 Mb on each side: for a scan above a
        billion tests, and for the Lasso and fine-mapping above 5,000 variants.
      </p>
    </div>
  );
}
