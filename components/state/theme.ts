import { THEME_KEY } from './boot-script';

/** Switching to the system's theme clears the choice, so that the page follows the system again. */
export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (dataset.theme || system) === 'dark' ? 'light' : 'dark';
  dataset.theme = next === system ? '' : next;
  localStorage.setItem(THEME_KEY, dataset.theme);
}
