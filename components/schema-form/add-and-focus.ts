import { flushSync } from 'react-dom';
import type { JsonPath } from '@/lib/json/value';
import { fieldName } from './control-attributes';

/** Adds a part to the form, and puts the cursor in it, or in its first field. */
export function addAndFocus(add: () => void, path: JsonPath): void {
  flushSync(add);
  const name = CSS.escape(fieldName(path));
  document.querySelector<HTMLElement>(`[aria-label="${name}"], [aria-label^="${name}."]`)?.focus();
}
