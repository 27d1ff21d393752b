import { create } from 'zustand';
import { defaultSettings, type AllSettings, type Group } from '../../project/project';
import type { Settings } from '../../base/setting';

export const useSettings = create<AllSettings>(defaultSettings);

export function changeSettings<Name extends Group>(group: Name, change: Partial<AllSettings[Name]>): void {
  useSettings.setState((all) => ({ [group]: { ...all[group], ...change } }));
}

/** Whether two sets of values agree on all of `settings`. */
export function agreeOn(settings: Settings, a: Record<string, unknown>, b: Record<string, unknown>): boolean {
  return Object.entries(settings).every(([key, setting]) => setting.format(a[key]) === setting.format(b[key]));
}
