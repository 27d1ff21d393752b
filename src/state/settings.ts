import { create } from 'zustand';
import { READ_SETTINGS } from '../formats/settings';
import { type Settings, type Values, defaults } from '../study/setting';
import { JOIN_SETTINGS, STUDY_SETTINGS } from '../study/settings';
import { METHODS } from './methods';

export const GROUPS = {
  study: { ...READ_SETTINGS, ...JOIN_SETTINGS, ...STUDY_SETTINGS },
  lasso: { ...METHODS.lasso.settings, ...METHODS.lasso.cutoffs },
};

export type Group = keyof typeof GROUPS;
export type AllSettings = { [Name in Group]: Values<(typeof GROUPS)[Name]> };

export function defaultSettings(): AllSettings {
  return Object.fromEntries(
    Object.entries<Settings>(GROUPS).map(([name, group]) => [name, defaults(group)]),
  ) as AllSettings;
}

export const useSettings = create<AllSettings>(defaultSettings);

export function changeSettings<Name extends Group>(group: Name, change: Partial<AllSettings[Name]>): void {
  useSettings.setState((all) => ({ [group]: { ...all[group], ...change } }));
}

/** Whether two sets of values agree on all of `settings`. */
export function agreeOn(settings: Settings, a: Record<string, unknown>, b: Record<string, unknown>): boolean {
  return Object.entries(settings).every(([key, setting]) => setting.format(a[key]) === setting.format(b[key]));
}
