import { create } from 'zustand';

export type Theme = 'light' | 'dark';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light');

export const useTheme = create<Theme>(systemTheme);

systemIsDark.addEventListener('change', () => useTheme.setState(systemTheme(), true));

export function toggleTheme(): void {
  useTheme.setState((theme) => (theme === 'dark' ? 'light' : 'dark'), true);
}
