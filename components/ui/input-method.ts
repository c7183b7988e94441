/** The code of a key that an input method took. Safari ends the composition before the key's event. */
const TAKEN_KEY_CODE = 229;

/**
 * Hides the keys that an input method takes from every handler on the page, those of libraries too.
 * So Enter only confirms the composed text, and Escape only discards it.
 */
export function ignoreComposingKeys(): () => void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!event.isComposing && event.keyCode !== TAKEN_KEY_CODE) return;
    event.stopImmediatePropagation();
    // The input method has had the key already. The browser must not submit a form or close a dialog.
    if (event.key === 'Enter' || event.key === 'Escape') event.preventDefault();
  };
  addEventListener('keydown', onKeyDown, { capture: true });
  return () => {
    removeEventListener('keydown', onKeyDown, { capture: true });
  };
}
