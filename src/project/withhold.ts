// What a results-only project leaves out of a study, and how that study is recognised when its files come back.
import { group } from 'd3';
import { agreeOn, type AnyValues, type Setting, type Settings } from '../base/setting';
import { shortSha256 } from '../base/sha256';
import { thousands } from '../base/words';
import type { InputRecord } from '../formats/roles';
import { STUDY_SETTINGS, type StudySettings } from '../study/settings';
import { identitiesOf, recordOf, type Study } from '../study/study';

/** Stands in the place of a name that held a sample's. */
export const WITHHELD_NAME = '(name withheld)';

/** A shorter name, such as 7, turns up inside other words by chance, so it counts only as a whole word. */
const SHORTEST_NAME_IN_A_WORD = 3;

/** Tests text for the names of some studies' samples, in any letter case. */
export class SampleNames {
  private readonly names: Set<string>;

  constructor(studies: Study[]) {
    const given = studies.flatMap((study) => identitiesOf(study)?.sampleNames ?? []);
    this.names = new Set(given.map((name) => name.toLowerCase()).filter(Boolean));
  }

  areIn(text: string): boolean {
    const lower = text.toLowerCase();
    if (lower.split(/[^\p{L}\p{N}]+/u).some((word) => this.names.has(word))) return true;
    for (const name of this.names) if (name.length >= SHORTEST_NAME_IN_A_WORD && lower.includes(name)) return true;
    return false;
  }

  /** Whether a setting's value names a sample. A setting that does not say what it names is searched like any text. */
  areNamedBy(setting: Setting<unknown>, value: unknown): boolean {
    const text = setting.format(value);
    if (text === setting.format(setting.default) || setting.choices || typeof value === 'number') return false;
    if (setting.names === 'samples') return true;
    if (setting.names !== 'features') return setting.placeholder !== undefined && this.areIn(text);
    // The variant rs1001 says nothing of the sample S100, nor does chromosome 7 of the sample 7.
    return text.split(/[\s,;"]+/).some((word) => /\D/.test(word) && this.names.has(word.toLowerCase()));
  }

  mask(name: string): string {
    return this.areIn(name) ? WITHHELD_NAME : name;
  }
}

function keysToWithhold(settings: Settings, values: AnyValues, names: SampleNames): string[] {
  return Object.keys(settings).filter((key) => names.areNamedBy(settings[key], values[key]));
}

/** An analysis's settings. A single name is masked rather than cleared, so that its result is still described truly. */
export function publicValues(settings: Settings, values: AnyValues, names: SampleNames): AnyValues {
  const masked = keysToWithhold(settings, values, names).map((key) => [
    key,
    typeof values[key] === 'string' ? WITHHELD_NAME : settings[key].default,
  ]);
  return { ...values, ...(Object.fromEntries(masked) as AnyValues) };
}

/**
 * Several files of expression, of one context, become one record, since each may be one sample's counts, and its name, size and
 * checksum would then all point to that individual.
 */
export function pooledInputs(inputs: InputRecord[]): InputRecord[] {
  const ofExpression = inputs.filter(({ role }) => role === 'expression');
  const pools = [...group(ofExpression, ({ context }) => context).values()].filter(({ length }) => length > 1);
  const pooled = pools.map((pool): InputRecord => ({
    ...pool[0],
    name: `${thousands(pool.length)} files of expression`,
    bytes: pool.reduce((total, { bytes }) => total + bytes, 0),
    sha256: shortSha256(pool.map(({ sha256 }) => sha256).sort()),
  }));
  return [...inputs.filter((input) => !pools.some((pool) => pool.includes(input))), ...pooled];
}

/**
 * A hash of the values of these settings. It is keyed by the study's data, since a plain hash of a few short names
 * could be reversed by trying them all. `otherKey` serves a study whose data are not at hand.
 */
function digestOf(study: Study, keys: string[], otherKey = ''): string {
  const texts = keys.toSorted().map((key) => {
    const value = (study.settings as AnyValues)[key];
    const inOrder = Array.isArray(value) ? (value as string[]).toSorted() : value;
    return [key, (STUDY_SETTINGS as Settings)[key].format(inOrder)];
  });
  return shortSha256([identitiesOf(study)?.dataKey ?? otherKey, JSON.stringify(texts)]);
}

/** Lists what stays, so that a field added to Study later is left out until someone decides that it may stay. */
export function publicStudy(study: Study, names: SampleNames, otherKey: string): Study {
  const { inputs, simulated, catalog, sizes, adjustedFor, set, remedies } = study;
  const values: AnyValues = { ...study.settings };
  const keys = keysToWithhold(STUDY_SETTINGS, values, names);
  const counts = { ...study.withheld?.counts };
  for (const key of keys) {
    counts[key] = [values[key]].flat().length;
    values[key] = (STUDY_SETTINGS as Settings)[key].default;
  }
  return {
    inputs: pooledInputs(inputs.map((input) => ({ ...recordOf(input), name: names.mask(input.name) }))),
    simulated,
    settings: values as StudySettings,
    withheld: keys.length > 0 ? { counts, digest: digestOf(study, keys, otherKey) } : study.withheld,
    catalog,
    sizes,
    adjustedFor: adjustedFor.map((name) => names.mask(name)),
    set,
    remedies,
  };
}

/** The keys of the settings that a study was made with, but whose values it does not hold. */
export function withheldKeys({ withheld }: Study): (keyof StudySettings)[] {
  return (Object.keys(STUDY_SETTINGS) as (keyof StudySettings)[]).filter((key) => withheld?.counts[key]);
}

/** Whether two studies of the same files were made with the same settings, withheld ones included. Their phenotype sets may differ. */
export function haveSameSettings(a: Study, b: Study): boolean {
  const keys: string[] = [...new Set([a, b].flatMap(withheldKeys))];
  const others = Object.fromEntries(
    Object.entries(STUDY_SETTINGS).filter(([key]) => ![...keys, 'in', 'minus'].includes(key)),
  );
  if (!agreeOn(others, a.settings, b.settings)) return false;
  return keys.length === 0 || (a.withheld?.digest ?? digestOf(a, keys)) === (b.withheld?.digest ?? digestOf(b, keys));
}
