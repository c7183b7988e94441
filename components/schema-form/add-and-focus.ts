import { flushSync } from 'react-dom';
import type { JsonPath } from '@/lib/json/value';
import { fieldName } from './control-attributes';

/** Runs `add`, then focuses the new field at `path`, or its first child field. */
export function addAndFocus(add: () => void, path: JsonPath): void {
  flushSync(add);
  const name = CSS.escape(fieldName(path));
  document.querySelector<HTMLElement>(`[aria-label="${name}"], [aria-label^="${name}."]`)?.focus();
}
