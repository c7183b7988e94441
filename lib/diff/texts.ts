import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';

/** The old and the new wording of a text. A side is left out if it has no such text. */
export interface Texts {
  before?: string;
  after?: string;
}

export function textsOf(before: Json | undefined, after: Json | undefined): Texts {
  return {
    ...(typeof before === 'string' && { before }),
    ...(typeof after === 'string' && { after }),
  };
}

export function verbFor(before: Json | undefined, after: Json | undefined): string {
  if (before === undefined) return msg`added`;
  return after === undefined ? msg`removed` : msg`changed`;
}

/** Such as `title changed`. */
export function describeChange(
  key: string,
  before: Json | undefined,
  after: Json | undefined,
): string {
  if (before === undefined) return msg`${key} added`;
  return after === undefined ? msg`${key} removed` : msg`${key} changed`;
}
