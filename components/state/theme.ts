import { useSyncExternalStore } from 'react';
import { THEME_KEY } from './boot-script';

type Theme = 'light' | 'dark';

const DARK = '(prefers-color-scheme: dark)';

/** Switching to the system's theme clears the choice, so that the page follows the system again. */
export function toggleTheme(): void {
  const { dataset } = document.documentElement;
  const next = currentTheme() === 'dark' ? 'light' : 'dark';
  dataset.theme = next === systemTheme() ? '' : next;
  localStorage.setItem(THEME_KEY, dataset.theme);
}

export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, currentTheme);
}

function currentTheme(): Theme {
  return (document.documentElement.dataset.theme || systemTheme()) === 'dark' ? 'dark' : 'light';
}

function systemTheme(): Theme {
  return matchMedia(DARK).matches ? 'dark' : 'light';
}

function subscribe(onChange: () => void): () => void {
  const [system, observer] = [matchMedia(DARK), new MutationObserver(onChange)];
  system.addEventListener('change', onChange);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  return () => {
    system.removeEventListener('change', onChange);
    observer.disconnect();
  };
}
