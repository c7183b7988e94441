import { percentDecoded } from '@/lib/text/escapes';
import type { JsonPath } from './value';

export function toPointer(path: JsonPath): string {
  return path
    .map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`)
    .join('');
}

export function pathOfPointer(pointer: string): string[] {
  return pointer.split('/').slice(1).map(unescaped);
}

/** Parses a JSON Pointer in its URI fragment form: `#/$defs/Page%5BItem%5D`. */
export function pathOfFragment(fragment: string): string[] {
  return fragment
    .split('/')
    .slice(1)
    .map((step) => unescaped(percentDecoded(step)));
}

function unescaped(step: string): string {
  return step.replaceAll('~1', '/').replaceAll('~0', '~');
}
