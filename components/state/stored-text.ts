import { useSyncExternalStore } from 'react';

const STORED = 'mcp-inspect:stored';

/** A text in the browser's storage, which follows changes that are made in any tab. */
export function useStoredText(key: string): string | null {
  return useSyncExternalStore(subscribe, () => localStorage.getItem(key));
}

export function storeText(key: string, text: string): void {
  localStorage.setItem(key, text);
  dispatchEvent(new Event(STORED));
}

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  for (const type of ['storage', STORED])
    addEventListener(type, onChange, { signal: listening.signal });
  return () => {
    listening.abort();
  };
}
