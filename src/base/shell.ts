import { flagOf, type AnyValues, type Settings } from './setting';

/** For a POSIX shell. Inside single quotes, only a single quote means anything. */
export function quote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** The options that give these values, without those that have their defaults. */
export function optionsFor(settings: Settings, values: AnyValues): string[] {
  return Object.entries(settings).flatMap(([key, setting]) => {
    const text = setting.format(values[key]);
    if (text === setting.format(setting.default)) return [];
    return setting.placeholder ? `${flagOf(key)} ${quote(text)}` : flagOf(key);
  });
}
