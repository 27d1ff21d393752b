import { useId, type ReactElement } from 'react';
import { commandOf } from '../../../analyses';
import { settingsOf, type Analysis } from '../../../engine/analysis';
import { useRuns } from '../../state/runs';
import { changeSettings, useSettings } from '../../state/settings';
import { goTo } from '../../state/view';

/** Moves between the kinds of a command's result. One that has not been run takes the settings of the one that is left. */
export function KindField({ analysis }: { analysis: Analysis }): ReactElement | undefined {
  const id = useId();
  const command = commandOf(analysis);
  if (!command.otherKinds) return undefined;
  function change(name: string): void {
    const shared = Object.keys(settingsOf(command)).filter((key) => !command.fixed?.includes(key));
    const values = useSettings.getState()[analysis.name];
    const { run, job } = useRuns.getState()[name];
    if (!run && !job) changeSettings(name, Object.fromEntries(shared.map((key) => [key, values[key]])));
    goTo(name);
  }
  return (
    <div className="field">
      <label htmlFor={id}>Model</label>
      <select id={id} className="long" value={analysis.name} onChange={({ target }) => change(target.value)}>
        {[command, ...command.otherKinds].map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </div>
  );
}
