import { create } from 'zustand';
import type { AnyValues } from '../../base/setting';
import { defaultSettings, type AllSettings } from '../../project/project';

export const useSettings = create<AllSettings>(defaultSettings);

export function changeSettings(group: string, change: AnyValues): void {
  useSettings.setState((all) => ({ [group]: { ...all[group], ...change } }));
}
