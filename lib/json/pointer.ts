import type { JsonPath } from './value';

export function toPointer(path: JsonPath): string {
  return path
    .map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('');
}

/** The steps of a JSON Pointer as a URI spells it: `#/$defs/Page%5BItem%5D`. */
export function pathOfFragment(fragment: string): string[] {
  return fragment
    .split('/')
    .slice(1)
    .map((step) => percentDecoded(step).replaceAll('~1', '/').replaceAll('~0', '~'));
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // Generators leave a bare % in names.
    return text;
  }
}
