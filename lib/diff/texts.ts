import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';

/** The old and the new wording of a text. A side is left out if it has no such text. */
export interface Texts {
  before?: string;
  after?: string;
}

export interface Finding extends Texts {
  breaking: boolean;
  message: string;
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

export function harmlessChange(
  key: string,
  before: Json | undefined,
  after: Json | undefined,
): Finding {
  return {
    breaking: false,
    message: describeChange(key, before, after),
    ...textsOf(before, after),
  };
}
