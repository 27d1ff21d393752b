import { useId, type ReactElement } from 'react';
import type { Setting, Settings, Stops } from '../../base/setting';
import { GROUPS } from '../../project/project';
import { changeSettings, useSettings } from '../state/settings';
import { useStudy } from '../state/study';
import { ScopeField } from './scope-field';
import { SettingInput } from './setting-input';

interface SliderProps {
  setting: Setting<unknown>;
  stops: Stops;
  value: number;
  onChange: (value: number) => void;
}

function Slider({ setting, stops, value, onChange }: SliderProps): ReactElement {
  const common = { type: 'range', 'aria-label': `${setting.label} slider`, 'aria-valuetext': String(value) };
  if (!Array.isArray(stops)) {
    return (
      <input
        {...common}
        min={setting.range?.min}
        max={setting.range?.max}
        {...stops}
        value={value}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
    );
  }
  const stop = Math.max(
    0,
    stops.findLastIndex((candidate) => candidate <= value),
  );
  return (
    <input
      {...common}
      min={0}
      max={stops.length - 1}
      value={stop}
      onChange={({ target }) => onChange(stops[target.valueAsNumber])}
    />
  );
}

/** The control for one setting, made from its declaration. */
export function Field({ group, name }: { group: string; name: string }): ReactElement {
  const id = useId();
  const setting = GROUPS[group][name];
  const { stops } = setting;
  const value = useSettings((all): unknown => all[group][name]);
  const onChange = (changed: unknown): void => changeSettings(group, { [name]: changed });
  const isWithheld = useStudy(({ study }) => group === 'study' && study?.withheld?.counts[name] !== undefined);
  const covariates = useStudy(({ study }) => study?.origin?.dataset.covariates);
  const text = setting.format(value);
  // A covariate that has gone stays in the list, so that the setting shows what it holds.
  const names = [...new Set(['', ...(covariates ?? []).map((own) => own.name), text])];
  const choices = setting.isCovariate
    ? names.map((own) => [own, own || (covariates?.length ? 'Choose one' : 'The study has none')])
    : setting.choices && Object.entries({ ...setting.choices, [text]: setting.choices[text] ?? text });
  const describedBy = `${id}-help`;

  function control(): ReactElement {
    if (typeof value === 'boolean') {
      return (
        <input
          id={id}
          type="checkbox"
          checked={value}
          aria-describedby={describedBy}
          onChange={({ target }) => onChange(target.checked)}
        />
      );
    }
    if (!choices) {
      return (
        <SettingInput
          id={id}
          setting={setting}
          value={value}
          placeholder={isWithheld ? 'not kept' : setting.whenEmpty}
          onChange={onChange}
        />
      );
    }
    return (
      <select
        id={id}
        className={setting.isCovariate ? 'long' : undefined}
        value={text}
        aria-describedby={describedBy}
        onChange={({ target }) => onChange(setting.parse(target.value))}
      >
        {choices.map(([choice, label]) => (
          <option key={choice} value={choice}>
            {label}
          </option>
        ))}
      </select>
    );
  }

  return (
    <div className="field">
      <label htmlFor={id}>{setting.label}</label>
      {control()}
      {stops && <Slider setting={setting} stops={stops} value={value as number} onChange={onChange} />}
      <p id={describedBy} className="help">
        {setting.help}
      </p>
    </div>
  );
}

/** The controls for some of a group's settings, with the scope first. */
export function Fields({
  group,
  settings,
  except = [],
}: {
  group: string;
  settings: Settings;
  except?: string[];
}): ReactElement {
  const { scope, ...others } = settings;
  return (
    <>
      {scope && <ScopeField methods={[group]} />}
      {Object.keys(others)
        .filter((name) => !except.includes(name))
        .map((name) => (
          <Field key={name} group={group} name={name} />
        ))}
    </>
  );
}
