import { type Command, Option } from 'commander';
import { type Settings, type Values, flagOf, parseNamed } from '../base/setting';

export function addSettings(command: Command, group: string, settings: Settings): Command {
  for (const [key, setting] of Object.entries(settings)) {
    const flag = flagOf(key);
    const shown = setting.placeholder ? setting.format(setting.default) : '';
    const help = shown ? `${setting.help} (default: ${shown})` : setting.help;
    const option = new Option(setting.placeholder ? `${flag} <${setting.placeholder}>` : flag, help).helpGroup(
      `${group}:`,
    );
    command.addOption(
      setting.placeholder ? option.argParser((text) => ({ value: parseNamed(setting, flag, text) })) : option,
    );
  }
  return command;
}

/** The values given on the command line, and the defaults of the rest. */
export function readSettings<S extends Settings>(command: Command, settings: S): Values<S> {
  const given = command.opts<Record<string, { value: unknown } | true | undefined>>();
  const valueOf = (key: string): unknown => {
    const option = given[key];
    if (option === undefined) return settings[key].default;
    return option === true ? true : option.value;
  };
  return Object.fromEntries(Object.keys(settings).map((key) => [key, valueOf(key)])) as Values<S>;
}
