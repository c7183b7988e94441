import { useLayoutEffect } from 'react';

/** Gives the focus back to where it was before, if the component is removed while it has the focus. */
export function useReturnFocus(): void {
  useLayoutEffect(() => {
    const opener = document.activeElement;
    return () => {
      // The component's elements are still in the page at this point.
      queueMicrotask(() => {
        if (opener instanceof HTMLElement && document.activeElement === document.body)
          opener.focus({ preventScroll: true });
      });
    };
  }, []);
}
