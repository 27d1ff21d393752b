import { type ReactElement, useId } from 'react';
import { GROUPS, type AllSettings, type Group } from '../../project/project';
import { changeSettings, useSettings } from '../state/settings';
import type { Setting, Settings } from '../../base/setting';
import { SettingInput } from './setting-input';

/** The stops of a slider: evenly spaced, or a list. */
export type Stops = { step: number; min?: number; max?: number } | number[];

export const Q_STOPS = [
  1e-6, 1e-5, 1e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 0.25,
];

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

interface FieldProps<Name extends Group> {
  group: Name;
  name: keyof AllSettings[Name] & string;
  stops?: Stops;
  /** What an empty box means. */
  placeholder?: string;
}

/** The control for one setting, made from its declaration. */
export function Field<Name extends Group>({ group, name, stops, placeholder }: FieldProps<Name>): ReactElement {
  const id = useId();
  const setting = (GROUPS[group] as Settings)[name];
  const value = useSettings((all): unknown => all[group][name]);
  const onChange = (changed: unknown): void => changeSettings(group, { [name]: changed } as Partial<AllSettings[Name]>);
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
    if (!setting.choices) {
      return <SettingInput id={id} setting={setting} value={value} placeholder={placeholder} onChange={onChange} />;
    }
    return (
      <select
        id={id}
        value={setting.format(value)}
        aria-describedby={describedBy}
        onChange={({ target }) => onChange(setting.parse(target.value))}
      >
        {Object.entries(setting.choices).map(([choice, label]) => (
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
