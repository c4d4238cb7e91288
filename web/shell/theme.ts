export type Theme = 'light' | 'dark' | 'system';

const STORAGE_KEY = 'underwright.theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export function applyTheme(theme: Theme): void {
  const system = prefersDark.matches ? 'dark' : 'light';
  document.documentElement.dataset.theme = theme === 'system' ? system : theme;
}

export function chosenTheme(): Theme {
  const stored = localStorage.getItem(STORAGE_KEY);
  return stored === 'light' || stored === 'dark' ? stored : 'system';
}

export function chooseTheme(theme: Theme): void {
  localStorage.setItem(STORAGE_KEY, theme);
  applyTheme(theme);
}

export function followChosenTheme(): void {
  applyTheme(chosenTheme());
  prefersDark.addEventListener('change', () => applyTheme(chosenTheme()));
}
