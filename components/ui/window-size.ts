import { useCallback, useSyncExternalStore } from 'react';

/** The same width as the `narrow` variant in `app/globals.css`. */
export function useIsNarrow(): boolean {
  return useMediaQuery('(width < 56rem)');
}

/** Whether the window is too small to give a form only half of the room, as on a laptop. */
export function useIsSmall(): boolean {
  return useMediaQuery('(width < 86rem) or (height < 50rem)');
}

function useMediaQuery(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const list = matchMedia(query);
      list.addEventListener('change', onChange);
      return () => {
        list.removeEventListener('change', onChange);
      };
    },
    [query],
  );
  return useSyncExternalStore(
    subscribe,
    () => matchMedia(query).matches,
    () => false,
  );
}
