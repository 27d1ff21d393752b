import { create } from 'zustand';
import { attempt } from '../../base/attempt';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light');

const KEY = 'alteqtl-theme';

/** A browser that stores nothing throws. */
function chosenTheme(): Theme | undefined {
  const { value } = attempt(() => localStorage.getItem(KEY));
  return value === 'light' || value === 'dark' ? value : undefined;
}

export const useTheme = create<Theme>(() => chosenTheme() ?? systemTheme());

systemIsDark.addEventListener('change', () => useTheme.setState(chosenTheme() ?? systemTheme(), true));

export function toggleTheme(): void {
  useTheme.setState((theme) => (theme === 'dark' ? 'light' : 'dark'), true);
  attempt(() => localStorage.setItem(KEY, useTheme.getState()));
}
