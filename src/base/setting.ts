import Papa from 'papaparse';
import { InputError } from './input-error';
import { quoted } from './words';

/** One setting, declared once. Forms, command options and validation are all made from this. */
export interface Setting<Value> extends Described {
  default: Value;
  /** For work that was stored before this setting existed: the text that reproduces it, where the default does not. */
  whenAbsent?: string;
  /** What stands for the value in the command's help. A switch has none. */
  placeholder?: string;
  choices?: Record<string, string>;
  range?: Range;
  /** Throws an InputError that completes the sentence "<name> …". */
  parse(text: string): Value;
  format(value: Value): string;
}

export interface Range {
  min: number;
  max: number;
  whole?: boolean;
}

export type Settings = Record<string, Setting<unknown>>;
export type AnyValues = Record<string, unknown>;
export type Values<S extends Settings> = { [Key in keyof S]: S[Key]['default'] };

/** The stops of a slider: evenly spaced, or a list. */
export type Stops = { step: number; min?: number; max?: number } | number[];

interface Described {
  label: string;
  help: string;
  /** Gives it a slider. */
  stops?: Stops;
  /** Its value is the name of one of the study's covariates, which the explorer lists. */
  isCovariate?: boolean;
  /** What an empty box says. */
  whenEmpty?: string;
  /**
   * What its text names, which decides whether a results-only project keeps it. Samples are never kept. Features
   * (genes, variants and chromosomes) are kept unless one is a sample's name. Any other text is searched for those names.
   */
  names?: 'samples' | 'features';
}

export function rejection(allowed: string, text: string): InputError {
  return new InputError(`must be ${allowed}, not ${quoted(text)}`);
}

function parseInRange(text: string, { min, max, whole }: Range): number {
  const value = text.trim() === '' ? NaN : Number(text.replace('−', '-'));
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  throw rejection(`a ${whole ? 'whole ' : ''}number from ${min} to ${max}`, text);
}

export function numberSetting(about: Described & { default: number; range: Range }): Setting<number> {
  const placeholder = about.range.whole ? 'N' : 'X';
  return { ...about, placeholder, parse: (text) => parseInRange(text, about.range), format: String };
}

/** A setting that may be left empty. */
export function optional<Value>(setting: Omit<Setting<Value>, 'default'>): Setting<Value | null> {
  return {
    ...setting,
    default: null,
    parse: (text) => (text.trim() === '' ? null : setting.parse(text)),
    format: (value) => (value === null ? '' : setting.format(value)),
  };
}

export function optionalNumber(about: Described & { range: Range }): Setting<number | null> {
  return optional(numberSetting({ ...about, default: NaN }));
}

/** The name of something in the study, or nothing. */
export function nameSetting(about: Described & { placeholder: string }): Setting<string | null> {
  return optional<string>({ ...about, parse: (text) => text.trim(), format: String });
}

export function choiceSetting<Choice extends string>(
  about: Described & { choices: Record<Choice, string>; default: NoInfer<Choice> },
): Setting<Choice> {
  const names = Object.keys(about.choices) as Choice[];
  const parse = (text: string): Choice => {
    const choice = names.find((name) => name.toLowerCase() === text.trim().toLowerCase());
    if (choice === undefined) throw rejection(`one of ${names.join(', ')}`, text);
    return choice;
  };
  return { ...about, placeholder: names.join('|'), parse, format: String };
}

/** Names with commas between them; a name that holds a comma goes in double quotes. */
export function listSetting(about: Described): Setting<string[]> {
  const parse = (text: string): string[] =>
    Papa.parse<string[]>(text, { delimiter: ',' })
      .data.flat()
      .map((name) => name.trim())
      .filter(Boolean);
  return { ...about, default: [], placeholder: 'A,B', parse, format: (names) => Papa.unparse([names]) };
}

export function switchSetting(about: Described): Setting<boolean> {
  return { ...about, default: false, parse: (text) => text === 'true', format: String };
}

const BASES_IN: Record<string, number> = { '': 1, b: 1, bp: 1, k: 1e3, kb: 1e3, m: 1e6, mb: 1e6 };

/** "1000000", "1,000,000", "1e6" or "1 Mb"; NaN for anything else. */
export function parseBases(text: string): number {
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/,(?=\d{3}(\D|$))/g, '');
  const match = /^(\d+\.?\d*(?:e\+?\d+)?)\s*(bp?|[km]b?|)$/.exec(plain);
  const bases = match ? Math.round(Number(match[1]) * BASES_IN[match[2]]) : NaN;
  return Number.isSafeInteger(bases) ? bases : NaN;
}

export function defaults<S extends Settings>(settings: S): Values<S> {
  return Object.fromEntries(Object.entries(settings).map(([key, setting]) => [key, setting.default])) as Values<S>;
}

/** The values that belong to `settings`, out of a wider set. */
export function valuesFor<S extends Settings>(settings: S, values: Values<S>): Values<S> {
  return Object.fromEntries(Object.keys(settings).map((key) => [key, values[key]])) as Values<S>;
}

/** `minCarriers` is `--min-carriers`. */
export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** Parses a value, naming the setting as the user knows it if the value is refused. */
export function parseNamed<Value>(setting: Setting<Value>, name: string, text: string): Value {
  try {
    return setting.parse(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name} ${error.message}.`) : error;
  }
}

/** Whether two sets of values agree on all of `settings`. */
export function agreeOn(settings: Settings, a: AnyValues, b: AnyValues): boolean {
  return Object.entries(settings).every(([key, setting]) => setting.format(a[key]) === setting.format(b[key]));
}

/** A setting as a message names it. The explorer leaves out the flag, and shows the setting's control beside the message. */
export function mention<S extends Settings>(settings: S, key: keyof S & string): string {
  return `"${settings[key].label}" (${flagOf(key)})`;
}
